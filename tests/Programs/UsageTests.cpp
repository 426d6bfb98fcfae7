#include "Process.h"

#include <Troupe/Object/Class.h>

#include <gtest/gtest.h>

#include <fstream>

namespace Troupe::Testing
{
using testing::IsNotSubstring;
using testing::IsSubstring;

TEST(Usage, EveryProgramPrintsHelpAndVersion)
{
    for (const std::string Program : {"troupe-server", "troupe-client", "troupe-bots", "troupe-ticket", "vault-server"})
    {
        FProcess Help(Program, {"--help"});
        EXPECT_EQ(Help.Wait(), 0);
        EXPECT_PRED_FORMAT2(IsSubstring, "Usage: " + Program, Help.GetOutput());
        FProcess Version(Program, {"--version"});
        EXPECT_EQ(Version.Wait(), 0);
        EXPECT_TRUE(Version.GetOutput().starts_with("Troupe "));
    }
}

TEST(Usage, ServerRefusesBadFlags)
{
    for (const std::string Rate : {"nan", "inf", "-1", "0", "1001", "30x", "1e999", ""})
    {
        ExpectFailure("troupe-server", {"--tick-rate", Rate}, 2, "--tick-rate");
    }
    for (const std::string Address : {"7777", "::1:7777", "127.0.0.1:65536", "127.0.0.1:", ":1"})
    {
        ExpectFailure("troupe-server", {"--listen", Address}, 2, "--listen");
        ExpectFailure("troupe-server", {"--ws", Address}, 2, "--ws");
    }
    ExpectFailure("troupe-server", {"--ws-origins", "example.com"}, 2, "--ws-origins");
    ExpectFailure("troupe-server", {"--threads", "1.5"}, 2, "whole number");
    ExpectFailure("troupe-server", {"--max-connections", "4294967297"}, 2, "--max-connections");
    ExpectFailure("troupe-server", {"--duration"}, 2, "--duration");
    ExpectFailure("troupe-server", {"--auth-public-key", ""}, 2, "empty");
    ExpectFailure("troupe-server", {"--key", "key.pem"}, 2, "--cert");
    ExpectFailure("troupe-server", {"--game", "chess"}, 2, "crowd");
    ExpectFailure("troupe-server", {"--what\n\x1b[2J"}, 2, R"(--what\n\u001b[2J)");
    ExpectFailure("vault-server", {"--game", "crowd"}, 2, "--game");
}

TEST(Usage, ServerRefusesBadDefaults)
{
    ExpectFailure("troupe-server", {"--set", "Population"}, 2, "Class.Property=VALUE");
    ExpectFailure("troupe-server", {"--set", "Nothing.Population=1"}, 2, "Nothing");
    ExpectFailure("troupe-server", {"--set", "CrowdMode.Size=1"}, 2, "Size");
    ExpectFailure("troupe-server", {"--set", "CrowdMode.Population=many"}, 2, "many");
    ExpectFailure("troupe-server", {"--game", "crowd", "--set", "CrowdMode.Population=-5"}, 2, "at least 1");
}

TEST(Usage, ClientsRefuseBadFlags)
{
    ExpectFailure("troupe-client", {"--duration", "-1"}, 2, "--duration");
    ExpectFailure("troupe-client", {"--name", std::string(65, 'x')}, 2, "--name");
    ExpectFailure("troupe-client", {"--fingerprint", "abc"}, 2, "--fingerprint");
    ExpectFailure("troupe-client", {"--call", "ServerTake=[1]"}, 2, "Target.Function");
    ExpectFailure("troupe-client", {"--call", "Chest.ServerTake=[1"}, 2, "--call");
    ExpectFailure("troupe-client", {"--call", "Chest.ServerTake=1"}, 2, "array");
    ExpectFailure("troupe-client", {"--replay", "a", "--record", "b"}, 2, "--replay");
    ExpectFailure("troupe-bots", {"--count", "0"}, 2, "--count");
    ExpectFailure("troupe-bots", {"--loss", "101"}, 2, "--loss");
    ExpectFailure("troupe-bots", {"--rtt", "NaN"}, 2, "--rtt");
    ExpectFailure("troupe-bots", {"--seed", "-1"}, 2, "--seed");
    ExpectFailure("troupe-ticket", {"--name", "Ada"}, 2, "--key");
}

TEST(Usage, AFileThatCannotBeUsedIsNamed)
{
    ExpectFailure("troupe-server", {"--listen", "127.0.0.1:0", "--report", "no/such.json"}, 1, "no/such.json");
    ExpectFailure("troupe-server", {"--listen", "127.0.0.1:0", "--cert", "no.pem"}, 1, "no.pem");
    ExpectFailure("troupe-client", {"--replay", "no.replay"}, 1, "no.replay");
    ExpectFailure("troupe-ticket", {"--key", "no.pem", "--name", "Ada"}, 1, "no.pem");
}

TEST(Usage, ABrowserPortInUseNamesItsFlag)
{
    const FServerProcess First("vault-server", {"--ws", "127.0.0.1:0"});
    const std::string Url = ExtractAfter(First.GetLog(), "play in a browser at http://");

    ExpectFailure("vault-server", {"--listen", "127.0.0.1:0", "--ws", Url.substr(0, Url.size() - 1)}, 1,
                  "in use (give --ws another address, or off)");
}

TEST(Usage, AWildcardBrowserPortIsLoggedAsAnAddressToOpen)
{
    const FServerProcess Server("vault-server", {"--ws", "0.0.0.0:0"});

    EXPECT_TRUE(ExtractAfter(Server.GetLog(), "play in a browser at ").starts_with("http://127.0.0.1:"));
}

TEST(AddGame, LinksClassesThatNothingRefersTo)
{
    EXPECT_NE(FindClass("AChest"), nullptr);
    EXPECT_NE(FindClass("UVaultBot"), nullptr);
}

TEST(AddGame, AnOutsideProjectGetsOnlyItsOwnProgramsAndWarnings)
{
    std::filesystem::create_directory(GetScratchPath("outside"));
    std::ofstream(GetScratchPath("outside/CMakeLists.txt"))
        << "cmake_minimum_required(VERSION 3.25)\n"
           "project(Outside LANGUAGES CXX)\n"
           "add_subdirectory([[" TROUPE_SOURCE "]] troupe)\n"
           "add_subdirectory([[" TROUPE_SOURCE "/examples/vault]] vault)\n";

    FProcess CMake(TROUPE_CMAKE, {"-S", "outside", "-B", "outside/build", "-G", "Ninja"});

    ASSERT_EQ(CMake.Wait(), 0) << CMake.GetLog();
    const std::string Rules = ReadFile(GetScratchPath("outside/build/build.ninja"));
    EXPECT_PRED_FORMAT2(IsSubstring, "build vault/vault-server:", Rules);
    for (const char* Unwanted : {"-Werror", "troupe-server", "Crowd", "Tests"})
    {
        EXPECT_PRED_FORMAT2(IsNotSubstring, Unwanted, Rules);
    }
}
}
