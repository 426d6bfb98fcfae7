#include "SessionFixture.h"

namespace
{
using Connection = FSessionFixture;

TEST_F(Connection, TheGameHearsOfALostLinkAndOfItsReturn)
{
    FTestClient& Ada = Join("Ada");
    std::string Heard;
    const auto Note = [&](UObject& Player)
    { Heard += CastChecked<APlayerController>(&Player)->IsConnected() ? "up " : "down "; };
    FJournal::Scripts = {{"Server.OnConnectionLost", Note}, {"Server.OnConnectionResumed", Note}};
    Ada.SetBlackout(true);
    Wait(12);
    EXPECT_EQ(Heard, "down ");
    ExpectConvergence(Ada);
    EXPECT_EQ(Heard, "down up ");

    // The client is back before the server has missed it.
    Ada.ChangeAddress();
    Wait(8);
    EXPECT_EQ(Heard, "down up down up ");
}

TEST_F(Connection, AClientThatTalksButAcknowledgesNothingTimesOut)
{
    FTestClient& Ada = JoinWith({.Name = "Ada", .TimeoutSeconds = 60});
    Ada.SetScriptToClient(Always({.Copies = 0}));
    Wait(Settings.Server.TimeoutSeconds + 1);
    EXPECT_EQ(Stats().Timeouts, 1U);
}

TEST_F(Connection, AcknowledgementsNeverUseUpTheBudget)
{
    Settings.Server.TickRate = 1000;
    Settings.Server.MaxCallsPerSecond = 2000;
    Settings.Server.MaxBytesPerSecond = 4096;
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    for (Probe->Ammo = 0; Probe->Ammo < 2000; ++Probe->Ammo)
    {
        Mirror(Ada, Probe).ServerPing(0);
        Tick();
    }
    EXPECT_GT(Mirror(Ada, Probe).Ammo, 1800);
}

TEST_F(Connection, PacketsThatAreMerelyOvertakenDoNotLowerTheBudget)
{
    Settings.Server.TickRate = 128;
    Settings.Link.JitterMs = 50;
    Join("Ada");
    std::vector<AProbe*> Probes(20);
    std::ranges::generate(Probes, [&] { return Spawn(); });
    Wait();
    const uint64 Deferred = Stats().UpdatesDeferred;
    for (int32 Step = 0; Step < 1000; ++Step)
    {
        std::ranges::for_each(Probes, [](AProbe* Probe) { ++Probe->Ammo; });
        Tick();
    }
    EXPECT_EQ(Stats().UpdatesDeferred, Deferred);
}

TEST_F(Connection, AMirrorKeepsItsOwnDefaultSubobjectThatDoesNotReplicate)
{
    FTestClient& Ada = Join("Ada");
    const ALantern* Lantern = Deliver<ALantern>(Ada);
    ASSERT_NE(Mirror(Ada, Lantern).Part, nullptr);
    EXPECT_EQ(Mirror(Ada, Lantern).Part->GetOwner(), &Mirror(Ada, Lantern));
    ExpectConvergence(Ada);
}
}
