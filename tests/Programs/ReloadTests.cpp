#include "HttpClient.h"
#include "Process.h"

#include <gmock/gmock.h>

#include <fstream>

namespace Troupe::Testing
{
namespace
{
using testing::HasSubstr;

/// A server that was started through a link, which a deployment then points elsewhere. Ada has said hello.
class Reloading : public testing::Test
{
protected:
    Reloading()
    {
        Deploy(TROUPE_BIN "/echo-server");
        Server.emplace(Link, FArguments{"--admin", "127.0.0.1:0", "--admin-token", "sesame"});
        Ada.emplace("troupe-client",
                    Server->Connect({"--name", "Ada", "--watch", "--call", R"(EchoController.ServerSay=["hello"])"}));
        Ada->WaitFor(R"("LastSaid":"hello")");
    }

    void Deploy(const std::filesystem::path& Binary) const
    {
        std::filesystem::remove(Link);
        std::filesystem::create_symlink(Binary, Link);
    }

    void DeployText(const std::string& Text) const
    {
        std::filesystem::remove(Link);
        std::ofstream(Link) << Text;
        std::filesystem::permissions(Link, std::filesystem::perms::owner_all);
    }

    FHttpResponse Post(const std::string& Token = "sesame")
    {
        return Fetch(FHostAndPort::Parse(ExtractAfter(Server->GetLog(), "admin port at http://")),
                     {"POST", "/api/reload", "Bearer " + Token}, std::chrono::seconds(100));
    }

    /// As Ada's client has seen her controller arrive, each time.
    std::vector<FValue> GetControllers() const
    {
        std::vector<FValue> Lines = Ada->GetJsonLines();
        std::erase_if(Lines, [](const FValue& Line)
                      { return Line["event"] != "spawn" || Line["class"] != "AEchoController"; });
        return Lines;
    }

    const std::string Link = GetScratchPath(testing::UnitTest::GetInstance()->current_test_info()->name());
    std::optional<FServerProcess> Server;
    std::optional<FProcess> Ada;
};

TEST_F(Reloading, OnSighupKeepsThePlayerWhoThenSeesTheNewBinarysProperty)
{
    Deploy(TROUPE_BIN "/echo-next-server");
    Server->Send(SIGHUP);
    Ada->WaitFor(R"("Volume":11)");

    const std::vector<FValue> Controllers = GetControllers();
    ASSERT_EQ(Controllers.size(), 2U);
    EXPECT_EQ(Controllers[1]["id"], Controllers[0]["id"]);
    EXPECT_EQ(Controllers[1]["properties"]["LastSaid"], "hello");

    Deploy(TROUPE_BIN "/echo-server");
    EXPECT_EQ(Post().Status, 200);
    WaitUntil("the second reload",
              [&] { return Server->GetLog().find("reloading") != Server->GetLog().rfind("reloading"); });
    EXPECT_EQ(Server->Finish()["reloads"], 2);
}

TEST_F(Reloading, IntoABrokenBinaryLeavesTheOldOneServing)
{
    const auto ExpectRefusal = [&](const std::string& Cause)
    {
        const FHttpResponse Response = Post();
        EXPECT_EQ(Response.Status, 422);
        EXPECT_THAT(Response.Body, HasSubstr(Cause));
    };
    EXPECT_EQ(Post("guess").Status, 401);
    std::filesystem::remove(Link);
    ExpectRefusal("No such file");
    DeployText(ReadFile(TROUPE_BIN "/echo-server").substr(0, 4000));
    ExpectRefusal("it has crashed");
    DeployText("#!/bin/sh\necho no library >&2; exit 3");
    ExpectRefusal("status 3, after saying: no library");
    DeployText("#!/bin/sh\n");
    ExpectRefusal("it is no server that can take over");
    Deploy(TROUPE_BIN "/vault-server");
    ExpectRefusal("cannot take over the running game");

    EXPECT_EQ(GetControllers().size(), 1U);
    EXPECT_EQ(Server->Finish()["connections"], 1);
}

TEST_F(Reloading, FollowsEachBuildThatSucceedsWhileSourcesAreWatched)
{
    std::filesystem::create_directories(Link + "-sources");
    FProcess Watcher(TROUPE_SOURCE "/loadtest/watch.sh", {std::to_string(Server->GetId()), Link + "-sources", "grep",
                                                          "-q", "sound", Link + "-sources/Game.cpp"});
    Watcher.WaitFor("watching");
    std::ofstream(Link + "-sources/Game.cpp") << "faulty";
    Watcher.WaitFor("the build has failed");
    EXPECT_THAT(Server->GetLog(), testing::Not(HasSubstr("trying out")));

    std::ofstream(Link + "-sources/Game.cpp") << "sound";
    Server->WaitFor("took over");
    EXPECT_EQ(Server->Stop(), 0);
    EXPECT_EQ(Watcher.Wait(), 0);
}

TEST(ReloadingWithNewSettings, KeepsTheDataFolderAndRefusesAReportThatCannotBeWritten)
{
    std::ofstream(GetScratchPath("reload.toml")) << "data = 'reload-data'";
    FProcess Server("echo-server", {"--listen", "127.0.0.1:0", "--config", "reload.toml"});
    Server.WaitFor("listening on");

    std::ofstream(GetScratchPath("reload.toml")) << "report = 'missing/report.json'";
    Server.Send(SIGHUP);
    Server.WaitFor("this binary serves on");
    std::ofstream(GetScratchPath("reload.toml")) << "data = 'reload.toml/data'";
    Server.Send(SIGHUP);
    Server.WaitFor("took over");
    EXPECT_EQ(Server.Stop(), 0);
}

TEST(BlueprintFlags, LoadAFolderThatIsWatchedAndPrintItsAnnotations)
{
    const std::filesystem::path Folder = GetScratchPath("Blueprints");
    std::filesystem::create_directories(Folder);
    const std::string Spider = "Blueprint('AMonster') Property('Eyes', 'int32', { 'Replicated' }) ";
    std::ofstream(Folder / "Spider.lua") << Spider;
    FServerProcess Server("troupe-server", {"--level", "Marsh", "--set", "Spider.Eyes=8", "--set",
                                            "Spider.bAlwaysRelevant=true", "--blueprints", Folder});
    FProcess Client("troupe-client", Server.Connect({"--watch"}));
    Client.WaitFor(R"("Eyes":8)");

    std::ofstream(Folder / "Spider.lua") << Spider << "Property('Web', 'bool', { 'Replicated', Default = true })";
    Client.WaitFor(R"("Web":true)");

    FProcess Annotator("troupe-server", {"--blueprints", Folder, "--annotations"});
    EXPECT_EQ(Annotator.Wait(), 0);
    EXPECT_THAT(Annotator.GetOutput(), HasSubstr("---@class ASpider : AMonster\n---@field Eyes integer\n"));

    std::ofstream(Folder / "Spider.lua") << "\n)";
    ExpectFailure("troupe-server", {"--blueprints", Folder}, 1, "Spider.lua:2: ");
    ExpectFailure("troupe-server", {"--blueprints", "Missing"}, 1, "cannot list the Blueprints in Missing");
}
}
}
