#include "Reflect.h"

#include <algorithm>
#include <random>

namespace Troupe::HeaderTool
{
namespace
{
struct FMistake
{
    std::string Code;
    std::string Message;
};

/// Each mistake must give one error, on `Line`, and no files.
void ExpectErrors(FTextFile (*Wrap)(const std::string&), int Line, std::initializer_list<FMistake> Mistakes)
{
    for (const FMistake& Mistake : Mistakes)
    {
        SCOPED_TRACE(Mistake.Code.substr(0, 200));
        const std::vector Headers = {Wrap(Mistake.Code)};
        const std::string Errors = ErrorsOf(Headers);
        EXPECT_TRUE(Holds(Errors, "/game/Chest.h:" + std::to_string(Line) + ": error: "));
        EXPECT_TRUE(Holds(Errors, Mistake.Message));
        EXPECT_EQ(std::ranges::count(Errors, '\n'), 1) << Errors;
        EXPECT_TRUE(Generate(Headers).Files.empty());
    }
}

FTextFile PropertySaying(const std::string& Specifiers)
{
    return ChestWith("UPROPERTY(" + Specifiers + ") float Gold;");
}

FTextFile FunctionSaying(const std::string& Specifiers)
{
    return ChestWith("UFUNCTION(" + Specifiers + ") void Take();");
}

std::string Repeat(const std::string& Text, int Count)
{
    std::string Result;
    while (Count-- > 0)
    {
        Result += Text;
    }
    return Result;
}

TEST(Diagnostics, RefuseBadStates)
{
    ExpectErrors(ChestWith, 3,
                 {
                     {"USTATE()", "USTATE starts with the state's name"},
                     {"USTATE(Parent = Idle)", "USTATE starts with the state's name"},
                     {"USTATE(None)", "a state cannot be named None"},
                     {"USTATE(idle)", "starts with a capital letter"},
                     {"USTATE(Half_Open)", "with no '_'"},
                     {"USTATE(Idle, Atuo)", "did you mean 'Auto'?"},
                     {"USTATE(Idle) USTATE(IDLE)", "IDLE clashes with Idle"},
                     {"USTATE(Idle, Auto) USTATE(Open, Auto)", "Idle is already the Auto state of AChest"},
                     {"USTATE(Idle, Parent = Idle)", "its own parent"},
                     {"USTATE(Ajar, Parent = Open) USTATE(Open)", "USTATE(Open) must come before its child Ajar"},
                     {"USTATE(Idle) void Idel_Take();", "Idel_Take names no state of AChest; did you mean Idle_Take?"},
                     {"USTATE(Idle) void Closing_Tick(float);", "would never be called: add USTATE(Closing) to AChest"},
                     {"void Open_BeginState();", "add USTATE(Open)"},
                     {"USTATE(Idle) static void Idle_Tick(float);", "a plain member function"},
                     {"UFUNCTION(Stateful) void Take() {}", "put your code in Take_Implementation"},
                     {"UFUNCTION(Stateful) static void Take();", "Stateful function Take cannot be static"},
                 });
    ExpectErrors(ChestWith, 5,
                 {{"USTATE(Idle)\n#if A\nvoid Idle_Tick(float);\n#endif", "the same #if as USTATE(Idle)"}});
    ExpectErrors(LootWith, 3, {{"USTATE(Idle)", "directly inside the UCLASS of an actor"}});
}

TEST(Diagnostics, LeaveAloneWhatIsNoOverride)
{
    EXPECT_EQ(ErrorsOf({ChestWith("USTATE(Idle) USTATE(Run) void Server_Fire(); void Gun_Fire(); void OnRep_Tick(); "
                                  "int X = Idel_Count(); AChest() : Idel_Y(1) {} void F() { Idel_Tick(); }")}),
              "");
}

TEST(Diagnostics, RefuseBadInterfaces)
{
    const std::string Reflected = "UINTERFACE() class ULid : public UInterface { GENERATED_BODY() }; ";
    const auto With = [&](const std::string& Members)
    { return Reflected + "class ILid { GENERATED_BODY() " + Members + " };"; };
    ExpectErrors(Chest, 2,
                 {
                     {Reflected + "class ILid;", "ULid needs a class ILid below it"},
                     {Reflected + "class ILid {};", "ILid needs GENERATED_BODY()"},
                     {"UINTERFACE() class ILid : public UInterface {};", "a UINTERFACE marks the U class"},
                     {"UINTERFACE() class ULid {};", "must derive from UInterface or another UINTERFACE"},
                     {With("UPROPERTY() int Gold;"), "an interface has only functions"},
                     {With("UFUNCTION(Server, Reliable) void Open();"), "cannot be an RPC, Stateful or an event"},
                 });
}

TEST(Diagnostics, RefuseBadPropertySpecifiers)
{
    ExpectErrors(PropertySaying, 3,
                 {
                     {"Replicatd", "unknown UPROPERTY specifier 'Replicatd'; did you mean 'Replicated'?"},
                     {"Zzzzzzzzzzzz", "specifier 'Zzzzzzzzzzzz'\n"},
                     {"Replicated Transient", "expected ',' or '=' after 'Replicated'"},
                     {"Category=\"Loot\" Replicated", "expected ',' before 'Replicated'"},
                     {"Category=Loot Replicated", "expected ',' before 'Replicated'"},
                     {"meta=(A) Replicated", "expected ',' before 'Replicated'"},
                     {"meta=(Replicated)", "would do nothing inside meta"},
                     {"meta=A", "needs a list in parentheses"},
                     {"5", "expected a specifier"},
                     {"Category=", "expected a value"},
                     {"Replicated=false", "Replicated takes no value"},
                     {"ReplicatedUsing", "ReplicatedUsing needs a value"},
                     {"ReplicatedUsing=&AChest::OnRep", "the bare name of a member function"},
                     {"Replicated, replicated", "Replicated is given twice"},
                     {"Category=A, meta=(category=B)", "category is given twice"},
                     {"EditAnywhere, VisibleAnywhere", "VisibleAnywhere contradicts EditAnywhere"},
                     {"Transient, SaveGame", "SaveGame contradicts Transient"},
                     {"BlueprintReadOnly, BlueprintReadWrite", "contradicts"},
                     {"NotReplicated", "for a struct's members"},
                     {"Condition=OwnerOnly", "Condition needs Replicated"},
                     {"Replicated, Condition=Owner", "one of None, InitialOnly, OwnerOnly"},
                     {"Quantize=0", "a step above zero"},
                     {"Quantize=-0.5f", "a step above zero"},
                     {"Config", "does not support Config"},
                 });
}

TEST(Diagnostics, RefuseBadFunctionSpecifiers)
{
    ExpectErrors(FunctionSaying, 3,
                 {
                     {"Server", "must say Reliable or Unreliable"},
                     {"Reliable", "need Server, Client or NetMulticast"},
                     {"Server, Client, Reliable", "Client contradicts Server"},
                     {"Server, Reliable, Unreliable", "Unreliable contradicts Reliable"},
                     {"Client, Reliable, WithValidation", "only for Server RPCs"},
                     {"Server, Reliable, BlueprintPure", "cannot be BlueprintPure"},
                     {"Exec", "does not support Exec yet"},
                     {"BlueprintNativeEvent, Server, Reliable", "Server contradicts BlueprintNativeEvent"},
                     {"BlueprintImplementableEvent, Stateful", "an event cannot be Stateful"},
                 });
}

TEST(Diagnostics, RefuseMembersThatCannotBeProperties)
{
    ExpectErrors(ChestWith, 3,
                 {
                     {"UPROPERTY() int32 A, B;", "marks one member"},
                     {"UPROPERTY() int32 A{1}, B{2};", "marks one member"},
                     {"UPROPERTY() bool A = X < Y, B = X > Y;", "marks one member"},
                     {"UPROPERTY() uint8 bA : 1, bB : 1;", "marks one member"},
                     {"UPROPERTY() static int32 A;", "cannot be static"},
                     {"UPROPERTY() const int32 A = 1;", "cannot be const"},
                     {"UPROPERTY() AActor* const A;", "cannot be const"},
                     {"UPROPERTY() int32& A;", "cannot be a reference"},
                     {"UPROPERTY() int32 A[4];", "use TArray"},
                     {"UPROPERTY() uint8 A : 2;", "width must be 1"},
                     {"UPROPERTY() int32 A = 1", "expected ';'"},
                     {"UPROPERTY() void F();", "a function takes UFUNCTION"},
                     {"UPROPERTY() using FInt = int32;", "followed by a member variable"},
                     {"UPROPERTY()", "followed by a member variable"},
                     {"UPROPERTY int32 A;", "needs parentheses"},
                     {"UPROPERTY() int32 Gold; UPROPERTY() int32 gold;", "gold clashes with Gold on line 3"},
                     {"UPROPERTY(\n#if A\nReplicated\n#endif\n) int32 A;", "an #if splits this UPROPERTY"},
                 });
}

TEST(Diagnostics, RefuseFunctionsThatCannotBeReflected)
{
    ExpectErrors(ChestWith, 3,
                 {
                     {"UFUNCTION(Server, Reliable) int32 F();", "must return void"},
                     {"UFUNCTION(Server, Reliable) void* F();", "must return void"},
                     {"UFUNCTION(Server, Reliable) static void F();", "cannot be static"},
                     {"UFUNCTION(Server, Reliable) void F() {}", "put your code in F_Implementation"},
                     {"UFUNCTION(Server, Reliable) virtual void F() = 0;", "put your code in F_Implementation"},
                     {"UFUNCTION(Server, Reliable) void F() override;", "override F_Implementation"},
                     {"UFUNCTION() void F(); UFUNCTION() void F(int32);", "F clashes with F"},
                     {"UFUNCTION() template <class T> void F();", "template"},
                     {"template <class T> UFUNCTION() void F();", "template"},
                     {"UFUNCTION() bool operator==(int32);", "operator"},
                     {"UFUNCTION() AChest();", "with a return type"},
                     {"UFUNCTION() int32 A;", "member function"},
                     {"UFUNCTION() void F(int32 A[2]);", "C array"},
                     {"UFUNCTION() void F(int32 A, ...);", "'...'"},
                 });
}

TEST(Diagnostics, RefuseWhatOnlyClassesCanDoInAStruct)
{
    ExpectErrors(LootWith, 3,
                 {
                     {"UPROPERTY(ReplicatedUsing=F) int32 A;", "ReplicatedUsing is not for a struct's member"},
                     {"UPROPERTY(ReplicatedIf=F) int32 A;", "ReplicatedIf is not for a struct's member"},
                     {"UPROPERTY(Replicated, Condition=Never) int32 A;", "Condition is not for a struct's member"},
                     {"UPROPERTY(Replicated, NotReplicated) int32 A;", "contradicts"},
                     {"UFUNCTION() void F();", "directly inside a UCLASS"},
                 });
}

TEST(Diagnostics, RefuseBadTypes)
{
    ExpectErrors(Chest, 2,
                 {
                     {"UCLASS() class Chest : public AActor { GENERATED_BODY() };", "wrong prefix"},
                     {"UCLASS() class Apple : public AActor { GENERATED_BODY() };", "wrong prefix"},
                     {"USTRUCT() struct ULoot { GENERATED_BODY() };", "starts with F"},
                     {"UENUM() enum class Color {};", "starts with E"},
                     {"UCLASS() class AChest : public AActor { UPROPERTY() int32 A; };", "needs GENERATED_BODY()"},
                     {"USTRUCT() struct FLoot { GENERATED_BODY() GENERATED_BODY() };", "exactly one"},
                     {"UCLASS() class AChest { GENERATED_BODY() };", "must derive from"},
                     {"UCLASS() class AChest : AActor { GENERATED_BODY() };", "must be public"},
                     {"UCLASS() class AChest;", "followed by a definition"},
                     {"UCLASS() enum EColor {};", "followed by a class"},
                     {"UENUM() struct FLoot {};", "followed by an enum"},
                     {"UENUM() enum EColor { COLORS(X) };", "written out"},
                     {"USTRUCT() template <class T> struct FLoot { GENERATED_BODY() };", "template"},
                     {"template <class T> USTRUCT() struct FLoot { GENERATED_BODY() };", "template"},
                     {"USTRUCT() struct FOuter::FLoot { GENERATED_BODY() };", "qualified name"},
                     {"namespace { UENUM() enum EColor {}; }", "unnamed namespace"},
                     {"UCLASS() class AChest : public AActor { GENERATED_UCLASS_BODY() };", "use GENERATED_BODY"},
                 });
}

TEST(Diagnostics, LeaveNoMarkerUnread)
{
    ExpectErrors(Chest, 2,
                 {
                     {"UPROPERTY() int32 A;", "UPROPERTY must be directly inside"},
                     {"struct FPlain { UPROPERTY() int32 A; };", "UPROPERTY must be directly inside"},
                     {"class AChest : public AActor { GENERATED_BODY() };", "GENERATED_BODY must be directly inside"},
                     {"struct FPlain { UENUM() enum EColor {}; };", "cannot be nested"},
                     {"#define GOLD UPROPERTY() int32 Gold;", "cannot be part of a #define"},
                     {"UDELEGATE() DECLARE_DELEGATE(FOpened);", "not supported"},
                 });
    ExpectErrors(ChestWith, 3,
                 {
                     {"struct FPlain { UPROPERTY() int32 A; };", "directly inside"},
                     {"WRAP(UPROPERTY() int32 A;)", "directly inside"},
                     {"UENUM() enum EColor {};", "cannot be nested"},
                 });
}

TEST(Diagnostics, RefuseBrokenText)
{
    ExpectErrors(Chest, 2,
                 {
                     {"/* UENUM()", "comment is never closed"},
                     {"auto Text = R\"x(a)\";", "raw string is never closed"},
                     {"#if A", "has no #endif"},
                     {"#else", "has no #if"},
                     {"UENUM() enum\u00A0EColor {};", "non-breaking space"},
                     {"UENUM() enum EColor {", "'{' is never closed"},
                     {"UENUM(\n} enum EColor {};", "'(' is closed by the '}' on line 3"},
                     {"UENUM() enum EColor {}; }", "closes nothing"},
                 });
    EXPECT_TRUE(Holds(ErrorsOf({{"Chest.h", std::string("\xFF\xFE#\0i\0", 6)}}), "save it as UTF-8"));
}

TEST(Diagnostics, RequireTheGeneratedHeaderLast)
{
    const std::string Enum = "UENUM() enum EColor {};\n";
    for (const std::string& Text : {Enum, Enum + "#include \"Chest.generated.h\""})
    {
        EXPECT_TRUE(Holds(ErrorsOf({{"Chest.h", Text}}), "Chest.h:1: error: add #include \"Chest.generated.h\""));
    }
    ExpectErrors(Chest, 2, {{"#include <vector>\n" + Enum, "must be the last include"}});
}

TEST(Diagnostics, RefuseNamesThatClashAcrossHeaders)
{
    const FTextFile Other = {"/game/Other.h",
                             "#include \"Other.generated.h\"\nnamespace A { UENUM() enum EColor {}; }"};
    EXPECT_TRUE(Holds(ErrorsOf({Chest("UENUM() enum EColor {};"), Other}),
                      "/game/Other.h:2: error: EColor is already defined at /game/Chest.h:2"));
    EXPECT_TRUE(
        Holds(ErrorsOf({Chest(""), {"/game/Old/Chest.hpp", ""}}), "/game/Chest.h also needs Chest.generated.h"));
}

TEST(Diagnostics, ReportSeveralMistakesButNotThousands)
{
    EXPECT_EQ(std::ranges::count(ErrorsOf({ChestWith(Repeat("UPROPERTY(Bad) int32 A;", 3))}), '\n'), 3);
    EXPECT_EQ(std::ranges::count(ErrorsOf({ChestWith(Repeat("UPROPERTY(Bad) int32 A;", 3000))}), '\n'), 20);
}

TEST(Diagnostics, KeepControlCharactersFromTheTerminal)
{
    EXPECT_TRUE(Holds(ErrorsOf({PropertySaying("\"\x1B[2J\\n\"")}), "'?[2J?'"));
    EXPECT_TRUE(Holds(ErrorsOf({{"a\n#error.h", ""}}), "a?#error.h:1: error: no #include can name"));
}

TEST(Limits, AnyDepthOfUnmarkedCodeIsFine)
{
    constexpr int Depth = 50'000;
    EXPECT_EQ(
        ErrorsOf({ChestWith("UPROPERTY() " + Repeat("T<", Depth) + Repeat(">", Depth) + " A" + Repeat("{(", Depth) +
                            Repeat(")}", Depth) + ";\n" + Repeat("#if A\n", Depth) + Repeat("#endif\n", Depth))}),
        "");
}

TEST(Limits, AbsurdHeadersAreRefused)
{
    const std::string Enum = "UENUM() enum EColor {};";
    ExpectErrors(
        Chest, 1,
        {
            {std::string(MaxHeaderBytes, ' '), "larger than 4 MiB"},
            {Repeat("UENUM ", 10'001), "more than 10000 markers"},
            {"UENUM() enum E" + std::string(1 << 20, 'X') + "{" + Repeat("A,", 100) + "};", "more than 32 MiB"},
        });
    ExpectErrors(Chest, 2, {{Repeat("namespace A {", 1000) + Enum + Repeat("}", 1000), "too many namespaces"}});
    ExpectErrors(Chest, 302, {{Repeat("#if A\n", 300) + Enum + Repeat("\n#endif", 300), "more than 256 conditions"}});
}

TEST(Limits, DamagedHeadersGiveFilesOrErrorsButNeverBoth)
{
    const FTextFile Sound = ChestWith("/** Tip */ UPROPERTY(Replicated, meta=(A=R\"(b)\")) TMap<A, B> X = {};\n#if A\n"
                                      "UFUNCTION(Server, Reliable) void F(int32 A = '1') const;\n#endif");
    ASSERT_EQ(ErrorsOf({Sound}), "");
    std::mt19937 Random(1);
    for (int Round = 0; Round < 3000; ++Round)
    {
        FTextFile File = Sound;
        const std::size_t Place = Random() % File.Text.size();
        const std::size_t Length = Random() % 8;
        File.Text.replace(Place, Length, Sound.Text, Random() % Sound.Text.size(), Round % 8);
        const FGenerated Result = Generate({&File, 1});
        ASSERT_NE(Result.Files.empty(), Result.Errors.empty()) << File.Text;
    }
}
}
}
