#include "Parser.h"
#include "Reflect.h"

namespace Troupe::HeaderTool
{
namespace
{
using FNames = std::vector<std::string>;

FHeader Parse(const FTextFile& File)
{
    std::vector<FDiagnostic> Errors;
    FHeader Header = ParseHeader(File, Errors);
    for (const FDiagnostic& Error : Errors)
    {
        ADD_FAILURE() << Error.ToString();
    }
    return Header;
}

FType TypeOf(const FTextFile& File)
{
    return Parse(File).Types.at(0);
}

FNames NamesOf(const auto& Declarations)
{
    FNames Names;
    for (const FDeclaration& Declaration : Declarations)
    {
        Names.push_back(Declaration.Name);
    }
    return Names;
}

FNames PropertiesOf(const std::string& Members)
{
    return NamesOf(TypeOf(ChestWith(Members)).Properties);
}

FSpecifiers SpecifiersOf(const std::string& Marker)
{
    return TypeOf(ChestWith(Marker + " float Gold;")).Properties.at(0).Specifiers;
}

TEST(Parser, IgnoresMarkersInCommentsAndLiterals)
{
    EXPECT_EQ(PropertiesOf(R"code(
        // UPROPERTY() int32 A; \
        UPROPERTY() int32 ContinuedComment;
        /* UPROPERTY() int32 B; } */
        const char* Text = "UPROPERTY() \" int32 C; } //";
        const char* Raw = u8R"x(UPROPERTY() )" int32 D;
        })x";
        char Quote = '"', Brace = '}', Slash = '\\', Tick = '\''; wchar_t Wide = L'{';
        int32 Big = 1'000; UPROPERTY() int32 Real = 0xFF'FF;
        int32 MY_UPROPERTY;)code"),
              FNames{"Real"});
}

TEST(Parser, StepsOverBodiesAndNestedTypes)
{
    EXPECT_EQ(PropertiesOf(R"(
        AChest() : Gold{1}, Items(2, [] { return 3; }()) { if (Gold < 2) { ++Gold; } }
        struct FPlain { private: int32 Hidden; } Plain;
        template <typename T = int32, bool B = (1 > 2)> T Get() const { return {}; }
        bool operator<(const AChest&) const;
        UPROPERTY() int32 Gold;
        bool operator>(const AChest&) const;
        UPROPERTY() int32 Silver;)"),
              (FNames{"Gold", "Silver"}));
}

TEST(Parser, FindsTheNameWhateverTheTypeAndInitialiser)
{
    for (const char* Declaration : {
             "TMap<FName, TArray<int32>> X = TMap<FName, TArray<int32>>{{A, {1, 2}}};",
             "class AFoo* X = nullptr;",
             "const AFoo *X{};",
             "TArray<const class AFoo*> X;",
             "::Game::FLoot X{.A = 1, .B = 2};",
             "unsigned long long X = 1ull << 40;",
             "bool X = A < B;",
             "bool X = A < B && C >= D;",
             "int32 X = [](int32 A, int32 B) { return A < B; }(1, 2);",
             "int32 X = Sum<1, 2, 3>;",
             "decltype(Other) X;",
             "[[deprecated(\"no\")]] alignas(8) mutable int32 X [[maybe_unused]] = 1;",
             "UE_DEPRECATED(5.1, \"no\") int32 X;",
             "; int32 X;",
             "uint8 X : 1 = true;",
             "int32 X =\n#if A\n1;\n#else\n2;\n#endif",
         })
    {
        EXPECT_EQ(PropertiesOf(std::string("UPROPERTY() ") + Declaration), FNames{"X"}) << Declaration;
    }
}

TEST(Parser, CountsLinesAlikeWithAnyLineEndingOrByteOrderMark)
{
    for (const std::string Ending : {"\n", "\r\n", "\r"})
    {
        std::string Text = "\xEF\xBB\xBF";
        for (const char* Line : {"#include \\", "\"Chest.generated.h\"", "USTRUCT() struct FLoot { GENERATED_BODY()",
                                 "/// Größe", "UPROPERTY(", ") int32 \\ ", "金;", "};"})
        {
            Text += Line + Ending;
        }
        const FProperty Property = TypeOf({"Chest.h", Text}).Properties.at(0);
        EXPECT_EQ(Property.Name, "金");
        EXPECT_EQ(Property.MarkerLine, 5);
        EXPECT_EQ(Property.Line, 7);
        EXPECT_EQ(Property.Specifiers.Metadata.at(0).second, "Größe");
    }
}

TEST(Parser, ReadsDecoratedClassHeads)
{
    const FType Type = TypeOf(Chest("UCLASS() class [[nodiscard]] alignas(16) MYGAME_API AChest final\n"
                                    ": public Game::TBase<A, B>, private virtual IOpenable { int32 X;\n"
                                    "protected: GENERATED_BODY(); };"));
    EXPECT_EQ(Type.Name, "AChest");
    EXPECT_EQ(Type.Bases, (FNames{"Game::TBase<A, B>", "IOpenable"}));
    EXPECT_EQ(Type.Body.Access, "protected");
}

TEST(Parser, TracksNamespaces)
{
    const FHeader Header = Parse(Chest("using namespace std; namespace Fs = std::filesystem; namespace { int X; }\n"
                                       "namespace A::inline B { inline namespace C { extern \"C++\" {\n"
                                       "UENUM() enum EIn {}; } } } UENUM() enum EOut {};"));
    EXPECT_EQ(Header.Types.at(0).Namespaces, (FNames{"namespace A::inline B", "inline namespace C"}));
    EXPECT_EQ(Header.Types.at(1).Namespaces, FNames{});
}

TEST(Parser, ReadsEnumerators)
{
    const FType Type = TypeOf(Chest("UENUM() enum class EColor : uint8 { Red UMETA(DisplayName=\"a, b\", Hidden),\n"
                                    "Green [[deprecated]] = Max<1, 2>, Blue = 1 << 2 UMETA(Hidden),\n"
                                    "#if A\nCyan\n#else\nPink\n#endif\n};"));
    EXPECT_EQ(NamesOf(Type.Enumerators), (FNames{"Red", "Green", "Blue", "Cyan", "Pink"}));
}

TEST(Parser, NamesAnOldStyleEnumAfterItsNamespace)
{
    const FType Type = TypeOf(Chest("UENUM() namespace EColor { enum Type { Red, }; }"));
    EXPECT_EQ(Type.Name, "EColor");
    EXPECT_EQ(Type.EnumType, "EColor::Type");
}

TEST(Parser, TellsParameterNamesFromTypes)
{
    const FType Type = TypeOf(ChestWith("UFUNCTION() virtual auto F(int32, const FVector, unsigned int, Game::FLoot,\n"
                                        "class AFoo* Foo, UPARAM(ref) TMap<A, B>& Map = Make<A, B>(1, 2),\n"
                                        "bool bLess = X < Y, bool bMore = X > Y) const -> int32 { return 1; }\n"
                                        "UFUNCTION() static void AI(void);"));
    FNames Parameters;
    for (const FParameter& Parameter : Type.Functions.at(0).Parameters)
    {
        Parameters.push_back(Parameter.Type + "|" + Parameter.Name);
    }
    EXPECT_EQ(Parameters, (FNames{"int32|Arg0", "const FVector|Arg1", "unsigned int|Arg2", "Game::FLoot|Arg3",
                                  "class AFoo*|Foo", "TMap<A, B>&|Map", "bool|bLess", "bool|bMore"}));
    EXPECT_EQ(Type.Functions.at(1).Name, "AI");
    EXPECT_TRUE(Type.Functions.at(1).Parameters.empty());
}

TEST(Parser, SkipsTextThatIsNeverCompiled)
{
    EXPECT_EQ(PropertiesOf("#if 0\nit's { prose\n#if X\nUPROPERTY(Bad)\n#endif\n#include <late>\n"
                           "#elif 1\nUPROPERTY() int32 A;\n#else\nUPROPERTY() int32 B;\n#endif"),
              FNames{"A"});
}

TEST(Parser, CopesWithABraceOpenedInEachBranch)
{
    EXPECT_EQ(PropertiesOf("#if A\nvoid F() {\n#else\nvoid F(int32) {\n#endif\n}\nUPROPERTY() int32 X;"), FNames{"X"});
}

TEST(Parser, TreatsAnIncludeGuardAsNoCondition)
{
    for (const std::string Guard : {"#ifndef G", "#if !defined(G)", "#if ! defined G", "#ifndef G\n#pragma once"})
    {
        EXPECT_EQ(TypeOf(Chest(Guard + "\n#define G\nUENUM() enum EColor {};\n#endif")).Condition, 0) << Guard;
    }
    EXPECT_NE(TypeOf(Chest("#ifndef G\n#define H\nUENUM() enum EColor {};\n#endif")).Condition, 0);
}

TEST(Parser, AllowsOneNameInSeveralBranches)
{
    EXPECT_EQ(PropertiesOf("#if A\nUPROPERTY() float X;\n#else\nUPROPERTY() double X;\n#endif"), (FNames{"X", "X"}));
    EXPECT_EQ(ErrorsOf({Chest("#if A\nUENUM() enum EColor {};\n#else\nUENUM() enum EColor {};\n#endif")}), "");
}

TEST(Parser, AllowsAnIncludeBelowTheLastMarker)
{
    EXPECT_EQ(ErrorsOf({Chest("UENUM() enum EColor {};\n#include \"Chest.inl\"")}), "");
}

TEST(Specifiers, IgnoreCaseAndQuotes)
{
    const FSpecifiers Specifiers = SpecifiersOf(
        R"(UPROPERTY(editanywhere, REPLICATEDUSING = "OnRep", condition="cond_owneronly", Quantize="0.5",))");
    EXPECT_EQ(Specifiers.Flags, (FNames{"Replicated", "EditAnywhere"}));
    EXPECT_EQ(Specifiers.ReplicatedUsing, "OnRep");
    EXPECT_EQ(Specifiers.Condition, "COND_OwnerOnly");
    EXPECT_EQ(Specifiers.Quantize, "0.5");
}

TEST(Specifiers, CollectMetadata)
{
    const decltype(FSpecifiers::Metadata) Expected = {{"Category", "Loot|Gold"},
                                                      {"AdvancedDisplay", "true"},
                                                      {"ClampMin", "-1.5"},
                                                      {"Say", "a\"b, c"},
                                                      {"Raw", "\\n"}};
    EXPECT_EQ(SpecifiersOf(R"x(UPROPERTY(category=Loot|Gold, AdvancedDisplay,
                                         Meta=(ClampMin=-1.5, Say="a\"b" ", c", Raw=R"(\n)")))x")
                  .Metadata,
              Expected);
}

TEST(Specifiers, TakeTheToolTipFromTheCommentDirectlyAbove)
{
    const auto ToolTipOf = [](const std::string& Marker)
    {
        const auto Metadata = SpecifiersOf(Marker).Metadata;
        return Metadata.empty() ? "" : Metadata.back().second;
    };
    EXPECT_EQ(ToolTipOf("/// One\n  /// two.\nUPROPERTY()"), "One\ntwo.");
    EXPECT_EQ(ToolTipOf("// Section\n\n/**\n * One\n *\n * two.\n */\nUPROPERTY()"), "One\n\ntwo.");
    EXPECT_EQ(ToolTipOf("/** One **/ UPROPERTY()"), "One");
    EXPECT_EQ(ToolTipOf("/// One\nUPROPERTY(meta=(Tooltip=\"Two\"))"), "Two");
    EXPECT_EQ(ToolTipOf("int32 Other; // About Other\nUPROPERTY()"), "");
    EXPECT_EQ(ToolTipOf("// Section\n\nUPROPERTY()"), "");
}
}
}
