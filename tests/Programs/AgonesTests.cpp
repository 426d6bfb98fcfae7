#include "HttpServer.h"
#include "Process.h"

#include <gmock/gmock.h>

#include <atomic>
#include <mutex>
#include <thread>

namespace Troupe::Testing
{
namespace
{
/// Stands in for the sidecar, as Agones' "REST Game Server Client API" describes it: each call is a POST of {}.
class Agones : public testing::Test
{
protected:
    ~Agones() override { bHanging = false; }

    void Listen() { Sidecar.emplace(Address, std::bind_front(&Agones::Answer, this)); }

    FHttpResponse Answer(const FHttpRequest& Request)
    {
        EXPECT_EQ(Request.Method + Request.Body, "POST{}");
        EXPECT_THAT(Request.Path, testing::AnyOf("/ready", "/health", "/shutdown"));
        const bool bRefused = Request.Path == "/ready" && ReadysToRefuse-- > 0;
        if (!bRefused)
        {
            const std::scoped_lock Lock(Mutex);
            Calls.push_back(Request.Path);
        }
        WaitUntil("the test to end", [this] { return !bHanging; });
        return bRefused ? FHttpResponse::Error(503, "not yet") : FHttpResponse::Json(FValue::Object({}));
    }

    ptrdiff_t Count(const char* Path)
    {
        const std::scoped_lock Lock(Mutex);
        return std::ranges::count(Calls, Path);
    }

    void WaitForAnother(const char* Path)
    {
        WaitUntil(Path, [&, Before = Count(Path)] { return Count(Path) > Before; });
    }

    std::atomic<int32> ReadysToRefuse = 0;
    std::atomic<bool> bHanging = false;
    std::mutex Mutex;
    FArguments Calls;
    std::optional<FHttpServer> Sidecar{std::in_place, FHostAndPort{"127.0.0.1", 0},
                                       std::bind_front(&Agones::Answer, this)};
    const FHostAndPort Address = Sidecar->GetAddress();
    const FVariables Variables{{"AGONES_SDK_HTTP_PORT", std::to_string(Address.Port)}};
};
}

TEST_F(Agones, HearsReadyOnceThenHealthThenShutdownThoughItStartsLate)
{
    Sidecar.reset();
    ReadysToRefuse = 2;
    FServerProcess Server;
    Server.WaitFor("has not taken /ready yet: cannot connect");

    Listen();
    Server.WaitFor("told Agones");
    WaitForAnother("/health");
    Server.Finish();

    EXPECT_EQ(Count("/ready"), 1);
    EXPECT_EQ(Count("/shutdown"), 1);
    EXPECT_EQ(Calls.back(), "/shutdown");
}

TEST_F(Agones, HearsHealthButNotReadyWhileTheServerStarts)
{
    FProcess Server("echo-server", {"--listen", "127.0.0.1:0", "--set", "EchoMode.StartAfterFile=restored"});
    WaitUntil("two pings", [this] { return Count("/health") >= 2; });
    EXPECT_EQ(Count("/ready"), 0);

    Touch("restored");
    Server.WaitFor("told Agones");
}

TEST_F(Agones, HearsNoHealthWhileTheTickStalls)
{
    FServerProcess Server("echo-server", {"--stall-timeout", "0.1"});
    const FProcess Client("troupe-client", Server.Connect({"--call", R"(EchoController.ServerStallUntil=["thaw"])"}));
    Server.WaitFor("waiting for thaw");

    // Pings are a second apart, and one may be on its way.
    const ptrdiff_t Before = Count("/health");
    std::this_thread::sleep_for(std::chrono::milliseconds(2500));
    EXPECT_LE(Count("/health"), Before + 1);

    Touch("thaw");
    WaitForAnother("/health");
}

TEST_F(Agones, ThatHangsKeepsTheServerNeitherFromPlayingNorFromStopping)
{
    bHanging = true;
    FServerProcess Server;
    FProcess Client("troupe-client", Server.Connect());
    Client.WaitFor("actors");

    Server.Finish();

    EXPECT_THAT(Server.GetLog(), testing::HasSubstr("gave up telling Agones"));
}

TEST(AgonesPort, ThatIsNoPortIsRefused)
{
    const FVariables Variables{{"AGONES_SDK_HTTP_PORT", "65536"}};
    ExpectFailure("troupe-server", {"--listen", "127.0.0.1:0"}, 2, "AGONES_SDK_HTTP_PORT");
}
}
