#include "Reflect.h"

namespace Troupe::HeaderTool
{
namespace
{
std::string HeaderFor(const FTextFile& File)
{
    return Generate({&File, 1}).Files.at(0).Text;
}

std::string SourceFor(const FTextFile& File)
{
    return Generate({&File, 1}).Files.at(1).Text;
}

TEST(Emitter, DescribesAPropertyOnItsOwnLine)
{
    const std::string Source =
        SourceFor(ChestWith("UPROPERTY(Transient, ReplicatedUsing=OnRep, ReplicatedIf=IsAlly,\n"
                            "Category=Loot, Quantize=1.0 / 64, Condition=SkipOwner) float Gold;"));
    EXPECT_TRUE(Holds(Source, "#line 4 \"/game/Chest.h\"\nstatic_assert(::Troupe::Internal::IsPropertyType<"));
    EXPECT_TRUE(Holds(Source, "IsReplicableType<decltype(AChest::Gold)>"));
    EXPECT_TRUE(Holds(Source,
                      "Property<&AChest::Gold>({.Name = \"Gold\", .Flags = ::EPropertyFlags::Replicated | "
                      "::EPropertyFlags::Transient, .Condition = ::COND_SkipOwner, .Quantize = 1.0 / 64, "
                      ".Metadata = {{\"Category\", \"Loot\"}}}).Notify<&AChest::OnRep>().Rule<&AChest::IsAlly>();"));
}

TEST(Emitter, AsksNothingAboutReplicationOfAnUnsentProperty)
{
    EXPECT_FALSE(Holds(SourceFor(ChestWith("UPROPERTY() UObject* Thing;")), "IsReplicable"));
}

TEST(Emitter, SplitsAnRpcIntoSenderImplementationAndValidation)
{
    const FTextFile File =
        ChestWith("UFUNCTION(Server, Unreliable, WithValidation) void Take(int32 Amount = 1) const;");
    EXPECT_TRUE(Holds(HeaderFor(File), "virtual void Take_Implementation(int32 Amount) const; "
                                       "virtual bool Take_Validate(int32 Amount) const;"));
    EXPECT_TRUE(Holds(SourceFor(File),
                      "Function<&AChest::Take_Implementation>({.Name = \"Take\", .Flags = "
                      "::EFunctionFlags::Server, .Parameters = {\"Amount\"}}).Validate<&AChest::Take_Validate>();"));
    EXPECT_TRUE(Holds(SourceFor(File), "auto AChest::Take(int32 TroupeArg0) const -> void {"));
}

TEST(Emitter, LeavesOutThePartsOfAnRpcThatTheClassDeclares)
{
    const std::string Header = HeaderFor(ChestWith("UFUNCTION(Server, Reliable, WithValidation) void Take();\n"
                                                   "void Take_Implementation() { Take_Validate(); }"));
    EXPECT_FALSE(Holds(Header, "Take_Implementation"));
    EXPECT_TRUE(Holds(Header, "virtual bool Take_Validate();"));
}

TEST(Emitter, ReplaysEveryBranchThatLeadsToAMember)
{
    EXPECT_TRUE(Holds(SourceFor(ChestWith("#ifdef A // why\n#elif B /* why */ > \\\n1\nUPROPERTY() int32 X;\n#endif")),
                      "#if !(defined(A))\n#if B > 1\n"));
}

TEST(Emitter, KeepsAnyCommentInsideOneValidLiteral)
{
    EXPECT_TRUE(Holds(SourceFor(ChestWith("// \"a\\b\" ?\?/ \x01 金 \xE9\n// \xED\xA0\x80\nUPROPERTY() int32 X;")),
                      R"("\"a\\b\" ?\?/ \001 金 \uFFFD\n\uFFFD\uFFFD\uFFFD")"));
}

TEST(Emitter, IncludesOnlyTheHeadersThatMarkedMembersMention)
{
    const auto Defining = [](const std::string& Stem) -> FTextFile
    {
        return {"/game/" + Stem + ".h", "#include \"" + Stem + ".generated.h\"\nUCLASS() class A" + Stem +
                                            " : public AActor { GENERATED_BODY() };"};
    };
    const std::vector Headers = {
        ChestWith("UPROPERTY() TArray<class AKey*> Keys; UFUNCTION() void F(class ALid*); class ARat* Plain;"),
        Defining("Key"), Defining("Lid"), Defining("Rat")};
    const std::string Source = Generate(Headers).Files.at(1).Text;
    EXPECT_TRUE(Holds(Source, "#include \"/game/Key.h\"\n#include \"/game/Lid.h\"\n"));
    EXPECT_FALSE(Holds(Source, "Rat.h"));
}

TEST(Emitter, WritesBothFilesForAHeaderWithNoMarkers)
{
    const std::vector<FTextFile> Headers = {{"/game/Plain.v2.hpp", "int32 Add(int32 A, int32 B);"}};
    const FGenerated Result = Generate(Headers);
    ASSERT_EQ(Result.Files.size(), 2U);
    EXPECT_EQ(Result.Files[0].Path, "Plain.v2.generated.h");
    EXPECT_EQ(Result.Files[1].Path, "Plain.v2.generated.cpp");
}

TEST(Emitter, WritesTheSameHeaderInEveryCheckout)
{
    const FTextFile File = ChestWith("UPROPERTY() int32 Gold;");
    EXPECT_EQ(HeaderFor(File), HeaderFor({"/elsewhere/Chest.h", File.Text}));
}
}
}
