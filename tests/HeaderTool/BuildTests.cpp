#include "Reflect.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <sys/wait.h>

namespace Troupe::HeaderTool
{
namespace
{
namespace fs = std::filesystem;

const std::string Tool = "'" TROUPE_HEADER_TOOL "'";

/// Runs the tool, the compiler and CMake as a game's build does, in a folder with an awkward name.
class Build : public testing::Test
{
protected:
    void SetUp() override
    {
        std::string Name = testing::TempDir() + "troupe jeu é XXXXXX";
        ASSERT_NE(mkdtemp(Name.data()), nullptr);
        Folder = Name;
    }

    void TearDown() override { fs::remove_all(Folder); }

    void Write(const std::string& Name, const std::string& Text) const { std::ofstream(Folder / Name) << Text; }

    /// Returns the exit status, and leaves what was printed in Output.
    int Shell(const std::string& Command)
    {
        const int Status = std::system(("cd '" + Folder.string() + "' && (" + Command + ") >output 2>&1").c_str());
        Output = (std::ostringstream() << std::ifstream(Folder / "output").rdbuf()).str();
        return WEXITSTATUS(Status);
    }

    void Reflect(const FTextFile& Header)
    {
        Write("Chest.h", Header.Text);
        ASSERT_EQ(Shell(Tool + " out Chest.h"), 0) << Output;
    }

    int Compile(const std::string& File)
    {
        return Shell("'" TROUPE_COMPILER "' -std=c++20 -fsyntax-only -Iout -I'" TROUPE_SHARED
                     "/Core/Public' -I'" TROUPE_SHARED "/Object/Public' -x c++ " +
                     File);
    }

    /// Whether one line of the output is an error at that line of Chest.h, and holds `Message`.
    testing::AssertionResult Blames(int Line, const std::string& Message) const
    {
        const std::string Place = (fs::canonical(Folder) / "Chest.h:").string() + std::to_string(Line) + ":";
        std::istringstream Lines(Output);
        for (std::string Text; std::getline(Lines, Text);)
        {
            if (Text.starts_with(Place) && Holds(Text, "error") && Holds(Text, Message))
            {
                return testing::AssertionSuccess();
            }
        }
        return testing::AssertionFailure() << Output;
    }

    fs::path Folder;
    std::string Output;
};

TEST_F(Build, ToolRewritesOnlyFilesThatChanged)
{
    Reflect(LootWith("UPROPERTY() int Gold;"));
    const fs::path Header = Folder / "out/Chest.generated.h";
    const fs::path Source = Folder / "out/Chest.generated.cpp";
    const fs::file_time_type Earlier = fs::last_write_time(Header) - std::chrono::hours(1);
    fs::last_write_time(Header, Earlier);
    fs::last_write_time(Source, Earlier);

    Reflect(LootWith("UPROPERTY(Transient) int Gold;"));
    EXPECT_TRUE(fs::last_write_time(Header) == Earlier);
    EXPECT_TRUE(fs::last_write_time(Source) != Earlier);
}

TEST_F(Build, ToolReportsAMistakeAndWritesNothing)
{
    Write("Chest.h", LootWith("UPROPERTY(Transeint) int Gold;").Text);
    EXPECT_EQ(Shell(Tool + " out Chest.h"), 1);
    EXPECT_TRUE(Blames(3, "did you mean 'Transient'?"));
    EXPECT_FALSE(fs::exists(Folder / "out"));
}

TEST_F(Build, ToolExplainsBadArguments)
{
    EXPECT_EQ(Shell(Tool + " out"), 2);
    EXPECT_TRUE(Holds(Output, "Usage:"));
    EXPECT_EQ(Shell(Tool + " --help"), 0);
    EXPECT_EQ(Shell(Tool + " out Missing.h"), 1);
    EXPECT_TRUE(Holds(Output, "cannot read Missing.h: No such file"));
    EXPECT_EQ(Shell(Tool + " out ."), 1);
    EXPECT_TRUE(Holds(Output, "Is a directory"));
    Write("Huge.h", "");
    fs::resize_file(Folder / "Huge.h", std::uintmax_t{1} << 30);
    EXPECT_EQ(Shell(Tool + " out Huge.h"), 1);
    EXPECT_TRUE(Holds(Output, "larger than 4 MiB"));
}

TEST_F(Build, CompilerRefusesMarkersThatTheToolDidNotSee)
{
    Reflect(LootWith("UPROPERTY() int Gold;"));
    ASSERT_EQ(Compile("Chest.h"), 0) << Output;

    // The second is on the line of the header's own UPROPERTY.
    for (const std::string Text : {"#include <Troupe/Object/Macros.h>\n", "#include \"Chest.h\"\n\n"})
    {
        Write("Other.cpp", Text + "struct FOther { UPROPERTY(Replicated) int Silver; };");
        EXPECT_NE(Compile("Other.cpp"), 0);
        EXPECT_TRUE(Holds(Output, "the header tool did not see this marker"));
    }
}

TEST_F(Build, CompilerBlamesMistakesInStatesOnTheirLines)
{
    Reflect({"", R"(#include <Troupe/Object/Interface.h>
#include "Chest.generated.h"
UCLASS() class AActor : public UObject { GENERATED_BODY() public:
    UFUNCTION(Stateful) void Take(int32 Amount);
    UFUNCTION() void Look();
    USTATE(Shut) };
UCLASS() class AChest : public AActor { GENERATED_BODY()
    USTATE(Open, Parent = Shot)
    void Open_Take(float Amount);
    void Open_Look();
    void Open_Tick();
    void Open_EndState(int32 Next);
    void Shut_Take(int32 Amount);
    USTATE(Locked, Replace) };
UINTERFACE() class ULid : public UObject { GENERATED_BODY() }; class ILid { GENERATED_BODY() };
)"});
    EXPECT_NE(Compile("out/Chest.generated.cpp"), 0);
    EXPECT_TRUE(Blames(8, "AChest has no state Shot to be the parent of Open"));
    EXPECT_TRUE(Blames(9, "AChest::Open_Take must take and return the same as Take"));
    EXPECT_TRUE(Blames(10, "AChest::Open_Look overrides nothing"));
    EXPECT_TRUE(Blames(11, "must return void and take a float"));
    EXPECT_TRUE(Blames(12, "take an FName or nothing"));
    EXPECT_TRUE(Blames(13, "Shut_Take would never be called: add USTATE(Shut)"));
    EXPECT_TRUE(Blames(14, "AChest inherits no state Locked to replace"));
    EXPECT_TRUE(Blames(15, "ULid must derive from UInterface"));
}

TEST_F(Build, CompilerRefusesAMarkerHiddenInAMacro)
{
    Write("Other.cpp", "#define SILVER UPROPERTY(Replicated) int Silver;\n#include \"Chest.h\"");
    Reflect(LootWith("UPROPERTY() int Gold;\nSILVER"));
    EXPECT_NE(Compile("Other.cpp"), 0);
    EXPECT_TRUE(Holds(Output, "the header tool did not see this marker"));

    Reflect(LootWith("UPROPERTY() int Gold; SILVER"));
    EXPECT_NE(Compile("Other.cpp"), 0);
    EXPECT_TRUE(Holds(Output, "TroupeSaw"));
}

TEST_F(Build, CompilerBlamesTheUsersLines)
{
    Reflect({"Chest.h", R"(#include <Troupe/Object/Object.h>
        #include "Chest.generated.h"
        #define EARLY
        USTRUCT() struct FLoot { GENERATED_BODY() };
        UCLASS() class AChest : public UObject, public FLoot { GENERATED_BODY()
            UPROPERTY() char* Text;
            UPROPERTY(Replicated) int32 Gold;
            UFUNCTION() void Take(void* Thing);
        #ifdef EARLY
            UPROPERTY() int32 Lost;
        #endif
        };
        UENUM() enum class EColor { Red,
        #ifdef EARLY
            Green,
        #endif
        };
        #ifdef EARLY
        USTRUCT() struct FLost { GENERATED_BODY() };
        #endif
        #undef EARLY
    )"});
    EXPECT_NE(Compile("out/Chest.generated.cpp"), 0);
    EXPECT_TRUE(Blames(5, "AChest does not derive from AActor"));
    EXPECT_TRUE(Blames(5, "FLoot is reflected, and only the first base may be"));
    EXPECT_TRUE(Blames(6, "UPROPERTY AChest::Text has a type that Troupe cannot reflect"));
    EXPECT_TRUE(Blames(7, "neither an actor nor a component"));
    EXPECT_TRUE(Blames(8, "UFUNCTION AChest::Take takes or returns a type"));
    EXPECT_TRUE(Blames(10, "the #if around Lost gives another answer"));
    EXPECT_TRUE(Blames(15, "the #if around Green gives another answer"));
    EXPECT_TRUE(Blames(19, "the #if around FLost gives another answer"));
}

TEST_F(Build, NinjaRecompilesNothingWhenTheOutputIsTheSame)
{
    const auto Declare = [&](const std::string& Headers)
    {
        Write("CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.25)\nproject(Game CXX)\n"
              "include(\"" TROUPE_SHARED "/../cmake/TroupeReflect.cmake\")\n"
              "add_executable(troupe-header-tool IMPORTED)\n"
              "set_property(TARGET troupe-header-tool PROPERTY IMPORTED_LOCATION \"" TROUPE_HEADER_TOOL "\")\n"
              "add_library(Game STATIC)\ntroupe_reflect(Game HEADERS " +
                  Headers + ")\n");
    };
    const std::string CMake = "'" TROUPE_CMAKE "'";
    Declare("Chest.h Old.h");
    Write("Chest.h", "");
    Write("Old.h", "");
    ASSERT_EQ(Shell(CMake + " -G Ninja -B out -DCMAKE_CXX_COMPILER='" TROUPE_COMPILER "' && ninja -C out"), 0)
        << Output;
    EXPECT_TRUE(Holds(Output, "Building CXX"));

    Write("Chest.h", "int Gold();");
    ASSERT_EQ(Shell("ninja -C out"), 0) << Output;
    EXPECT_TRUE(Holds(Output, "Reflecting"));
    EXPECT_FALSE(Holds(Output, "Building CXX"));
    ASSERT_EQ(Shell("ninja -C out"), 0) << Output;
    EXPECT_TRUE(Holds(Output, "no work to do"));

    ASSERT_TRUE(fs::exists(Folder / "out/Game.generated/Old.generated.h"));
    Declare("Chest.h");
    ASSERT_EQ(Shell(CMake + " out"), 0) << Output;
    EXPECT_FALSE(fs::exists(Folder / "out/Game.generated/Old.generated.h"));
}
}
}
