#include "SessionFixture.h"

namespace
{
using Limits = FSessionFixture;

class Bandwidth : public FSessionFixture
{
protected:
    std::vector<AProbe*> SpawnCrowd(int32 Size)
    {
        std::vector<AProbe*> Crowd(Size);
        std::ranges::generate(Crowd, [&] { return Spawn(); });
        return Crowd;
    }

    /// Changes some 50 bytes of each actor in every tick. Returns how often each mirror was brought up to date.
    FNumbers Stir(const FTestClient& Client, const std::vector<AProbe*>& Crowd, int32 Ticks)
    {
        FNumbers Updates(Crowd.size());
        FNumbers Last(Crowd.size());
        for (int32 Step = 0; Step < Ticks; ++Step)
        {
            for (size_t Index = 0; Index < Crowd.size(); ++Index)
            {
                Last[Index] = Mirror(Client, Crowd[Index]).Health;
                Crowd[Index]->Story = FString::Printf("%050d", ++Crowd[Index]->Health);
            }
            Tick();
            for (size_t Index = 0; Index < Crowd.size(); ++Index)
            {
                Updates[Index] += static_cast<int32>(Mirror(Client, Crowd[Index]).Health != Last[Index]);
            }
        }
        return Updates;
    }
};
}

TEST_F(Bandwidth, AnActorIsUpdatedNoMoreOftenThanItsFrequencyUnlessForced)
{
    FTestClient& Ada = Join("Ada");
    const std::vector<AProbe*> Crowd = SpawnCrowd(4);
    Crowd[1]->NetUpdateFrequency = 20;
    Crowd[2]->NetUpdateFrequency = 10;
    Crowd[3]->NetUpdateFrequency = 0.2f;
    Wait();
    const FNumbers Updates = Stir(Ada, Crowd, 300);
    EXPECT_NEAR(Updates[0], 300, 3);
    EXPECT_TRUE(Updates[1] >= 145 && Updates[1] <= 202) << Updates[1];
    EXPECT_NEAR(Updates[2], 100, 2);
    EXPECT_NEAR(Updates[3], 2, 1);

    Crowd[3]->ForceNetUpdate();
    Tick(4);
    EXPECT_EQ(Mirror(Ada, Crowd[3]).Health, Crowd[3]->Health);
    ExpectConvergence(Ada);
}

TEST_F(Bandwidth, WithATenthOfWhatIsNeededImportantActorsComeMoreOftenAndNoneStarves)
{
    Settings.Server.MaxBytesPerSecond = 16'000;
    FTestClient& Ada = Join("Ada");
    const std::vector<AProbe*> Crowd = SpawnCrowd(100);
    Crowd[10]->NetPriority = 4;
    Crowd[20]->NetPriority = 0.25f;
    Wait(2);
    const FTap Tap(Ada);
    const FNumbers Updates = Stir(Ada, Crowd, 600);
    EXPECT_LE(Tap.CountBytes(), 20 * 16'000 * 1.03);
    EXPECT_GE(Tap.CountBytes(), 20 * 16'000 * 0.8);
    EXPECT_NEAR(Updates[10], 4 * Updates[30], Updates[30]);
    EXPECT_LT(Updates[20], Updates[30] / 2);
    EXPECT_GE(std::ranges::min(Updates), 5);
    EXPECT_GT(Stats().UpdatesDeferred, 0U);
    ExpectConvergence(Ada);
}

TEST_F(Bandwidth, ALateJoinInto5000ActorsAtAFifthLostCompletesWithinTheBudget)
{
    Settings.Server.MaxBytesPerSecond = 64'000;
    Settings.Link.LossPercent = 20;
    for (AProbe* Probe : SpawnCrowd(5000))
    {
        Probe->Health = static_cast<int32>(Probe->GetActorId());
    }
    Wait();
    FTestClient& Ada = Session().AddClient();
    for (int32 Second = 0; Second < 30 && Ada.GetNumMirrors() < 5000; ++Second)
    {
        const FTap Tap(Ada);
        Wait();
        EXPECT_LE(Tap.CountBytes(), 64'000 * 1.15) << "in second " << Second;
    }
    EXPECT_GE(Ada.GetNumMirrors(), 5000);
    ExpectConvergence(Ada);
}

TEST_F(Bandwidth, TheBudgetBacksOffBehindABottleneckAndRecoversAfterIt)
{
    FTestClient& Ada = Join("Ada");
    const FTestClient& Bob = Join("Bob");
    const std::vector<AProbe*> Crowd = SpawnCrowd(100);
    Wait();
    Ada.SetLink({.RoundTripMs = 100, .BytesPerSecond = 30'000});
    Stir(Ada, Crowd, 300);

    const FTap Tap(Ada);
    EXPECT_GE(std::ranges::min(Stir(Ada, Crowd, 300)), 10);
    EXPECT_LT(Tap.CountBytes(), 10 * 30'000 * 1.25);
    EXPECT_GT(Tap.CountBytes(), 10 * 30'000 * 0.5);
    EXPECT_GE(std::ranges::min(Stir(Bob, Crowd, 30)), 29) << "a slow client costs only itself";

    Ada.SetLink({.RoundTripMs = 100});
    Stir(Ada, Crowd, 600);
    EXPECT_GE(std::ranges::min(Stir(Ada, Crowd, 30)), 29);
}

TEST_F(Bandwidth, UnreliableCallsPastTheBudgetAreDroppedAndCounted)
{
    Settings.Server.MaxBytesPerSecond = 16'000;
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    for (const int32 Number : CountTo(10'000))
    {
        Probe->ClientPing(Number);
    }
    ExpectConvergence(Ada);
    EXPECT_GT(Stats().CallsOverBudget, 0U);
    EXPECT_EQ(Mirror(Ada, Probe).Heard.size() + Stats().CallsOverBudget, 10'000U);
}

TEST_F(Limits, ReliableCallsThatOutrunTheLinkEndInADisconnectAndNeverInAGap)
{
    Settings.Server.MaxSendQueueBytes = 100'000;
    FTestClient& Ada = Join("Ada");
    FTestClient& Bob = Join("Bob");
    AProbe* Probe = Deliver(Ada);
    const AProbe& Seen = Mirror(Ada, Probe);
    Ada.SetLink({.RoundTripMs = 100, .BytesPerSecond = 20'000});
    for (int32 Length = 0; Length < 3000 && Stats().KickedForBacklog == 0; ++Length)
    {
        Probe->ClientTell(MakeText(Length));
        Tick(static_cast<int32>(Length % 10 == 0));
    }
    EXPECT_HOLDS(AwaitFailure(Ada), "MaxSendQueueBytes");
    EXPECT_EQ(Stats().KickedForBacklog, 1U);
    EXPECT_GT(Seen.Heard.size(), 100U);
    EXPECT_EQ(Seen.Heard, CountTo(static_cast<int32>(Seen.Heard.size())));
    Session().RemoveFailed();
    ExpectConvergence(Bob);
}

TEST_F(Limits, AClientWhoseOwnCallsPileUpFailsNamingTheSetting)
{
    FTestClient& Ada = JoinWith({.MaxSendQueueBytes = 10'000});
    AProbe& Seen = Mirror(Ada, Deliver(Ada));
    for (int32 Index = 0; Index < 20; ++Index)
    {
        Seen.ServerTell(MakeText(1000));
    }
    EXPECT_HOLDS(AwaitFailure(Ada), "MaxSendQueueBytes");
}

TEST_F(Limits, ReliableCallsOverTheRateWaitTheirTurn)
{
    Settings.Server.MaxCallsPerSecond = 10;
    Settings.Server.MaxCallBurst = 20;
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    for (const int32 Number : CountTo(100))
    {
        Mirror(Ada, Probe).ServerSay(Number);
    }
    Wait(2);
    EXPECT_NEAR(Probe->Heard.size(), 39, 2);
    Wait(7);
    EXPECT_EQ(Probe->Heard, CountTo(100));
}

TEST_F(Limits, UnreliableCallsOverTheRateAreDroppedAndCostOthersNothing)
{
    Settings.Server.MaxCallsPerSecond = 10;
    Settings.Server.MaxCallBurst = 20;
    FTestClient& Ada = Join("Ada");
    FTestClient& Bob = Join("Bob");
    AProbe* Adas = Deliver(Ada);
    AProbe* Bobs = Deliver(Bob);
    for (const int32 Number : CountTo(50))
    {
        Mirror(Ada, Adas).ServerPing(Number);
    }
    Mirror(Bob, Bobs).ServerPing(0);
    Wait(5);
    EXPECT_EQ(Adas->Heard, CountTo(20));
    EXPECT_EQ(Bobs->Heard, CountTo(1));
    EXPECT_EQ(Stats().CallsOverRate, 30U);
}

TEST_F(Limits, AClientThatFillsTheQueueOfWaitingCallsIsDisconnected)
{
    Settings.Server.MaxCallsPerSecond = Settings.Server.MaxCallBurst = 10;
    Settings.Server.MaxCallBytes = 2000;
    Settings.Server.MaxReceiveQueueBytes = 10'000;
    FTestClient& Ada = Join("Ada");
    AProbe& Seen = Mirror(Ada, Deliver(Ada));
    for (int32 Index = 0; Index < 200; ++Index)
    {
        Seen.ServerTell(MakeText(500));
    }
    EXPECT_HOLDS(AwaitFailure(Ada), "MaxReceiveQueueBytes");
    EXPECT_EQ(Stats().KickedForBacklog, 1U);
}

TEST_F(Limits, ACallPastTheSizeLimitIsDroppedByItsSenderAndTheNextStillRuns)
{
    Settings.Server.MaxCallBytes = 5000;
    Settings.Server.MaxUpdateBytes = 50'000;
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    Mirror(Ada, Probe).ServerTell(MakeText(6000));
    Mirror(Ada, Probe).ServerTell(MakeText(4000));
    Probe->ClientTell(MakeText(60'000));
    Probe->ClientTell(MakeText(40'000));
    ExpectConvergence(Ada);
    EXPECT_EQ(Probe->Heard, FNumbers{4000});
    EXPECT_EQ(Mirror(Ada, Probe).Heard, FNumbers{40'000});
    EXPECT_EQ(Ada.GetStats().CallsDropped, 1U);
    EXPECT_EQ(Stats().ValuesOverLimit, 1U);
    EXPECT_TRUE(Log.Contains("MaxCallBytes") && Log.Contains("MaxUpdateBytes"));
}

TEST_F(Limits, AnArgumentPastTheServersValueLimitNeverReachesTheGame)
{
    Settings.Server.Values.MaxStringBytes = 100;
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    Mirror(Ada, Probe).ServerTell(MakeText(100));
    Mirror(Ada, Probe).ServerTell(MakeText(101));
    Wait();
    EXPECT_EQ(Probe->Heard, FNumbers{100});
    EXPECT_EQ(Stats().CallsMalformed, 1U);
}

TEST_F(Limits, AValuePastItsLimitIsNamedOnceAndTheMirrorKeepsTheLastGoodOne)
{
    Settings.Server.Values = {.MaxStringBytes = 100, .MaxContainerElements = 10};
    FTestClient& Ada = Join("Ada");
    AProbe* Probe = Deliver(Ada);
    Probe->Story = MakeText(100);
    Probe->Numbers.SetNum(10);
    Wait();
    const size_t LinesBefore = Log.GetLines().size();
    Probe->Story += "!";
    Probe->Numbers.Add(1);
    Probe->Health = 1;
    Wait(3);
    const AProbe& Seen = Mirror(Ada, Probe);
    EXPECT_EQ(std::tuple(Seen.Story.Len(), Seen.Numbers.Num(), Seen.Health), std::tuple(100, 10, 1));
    EXPECT_TRUE(Log.Contains("AProbe") && Log.Contains("Story") && Log.Contains("MaxStringBytes"));
    EXPECT_TRUE(Log.Contains("Numbers") && Log.Contains("MaxContainerElements"));
    EXPECT_LE(Log.GetLines().size(), LinesBefore + 3);
    EXPECT_GE(Stats().ValuesOverLimit, 2U);

    Probe->Story = "short";
    Probe->Numbers = {1};
    ExpectConvergence(Ada);
}

TEST_F(Limits, AnUpdatePastItsLimitIsNamedAndHoldsUpNoOtherActor)
{
    Settings.Server.MaxUpdateBytes = 50'000;
    FTestClient& Ada = Join("Ada");
    AProbe* Large = Deliver(Ada);
    AProbe* Small = Deliver(Ada);
    Large->Story = MakeText(60'000);
    Small->Health = 1;
    Wait(2);
    EXPECT_EQ(Journal(Ada), "Health(100>1)");
    EXPECT_TRUE(Mirror(Ada, Large).Story.IsEmpty());
    EXPECT_TRUE(Log.Contains("AProbe") && Log.Contains("MaxUpdateBytes"));
    EXPECT_GE(Stats().ValuesOverLimit, 1U);
    Large->Story = "short";
    ExpectConvergence(Ada);
}

TEST_F(Limits, ATypeThatNestsTooDeeplyIsRefusedByNameOnEitherSide)
{
    EXPECT_HOLDS(AwaitFailure(Session().AddClient({.Values = {.MaxNesting = 3}})), "MaxNesting");
    Restart();
    Settings.Server.Values.MaxNesting = 3;
    const std::string Error = ErrorOf([&] { Session(); });
    EXPECT_HOLDS(Error, "MaxNesting");
    EXPECT_HOLDS(Error, "ACargo");
}

TEST_F(Limits, AClientFailsNamingWhicheverOfItsLimitsTheServerWentPast)
{
    const std::pair<Troupe::FClientSettings, const char*> Cases[] = {
        {{.MaxUpdateBytes = 50'000}, "MaxUpdateBytes"},
        {{.MaxMirrorBytes = 50'000}, "MaxMirrorBytes"},
        {{.Values = {.MaxStringBytes = 1000}}, "MaxStringBytes"},
        {{.Values = {.MaxContainerElements = 100}}, "MaxContainerElements"}};
    for (const auto& [ClientSettings, Limit] : Cases)
    {
        Restart();
        FTestClient& Ada = JoinWith(ClientSettings);
        AProbe* Probe = Deliver(Ada);
        Probe->Story = MakeText(60'000);
        Probe->Numbers.SetNum(101);
        EXPECT_HOLDS(AwaitFailure(Ada), Limit);
    }
}

TEST_F(Limits, ActorsPastMaxMirrorsAreCountedAndComeWhenThereIsRoom)
{
    Settings.Server.MaxMirrors = 10;
    FTestClient& Ada = Join("Ada");
    for (int32 Index = 0; Index < 10; ++Index)
    {
        Spawn();
    }
    Wait();
    EXPECT_EQ(Ada.GetNumMirrors(), 10);
    EXPECT_GT(Stats().MirrorsOverLimit, 0U);
    for (AProbe* Probe : TActorRange<AProbe>(&World()))
    {
        if (Ada.Find(Probe) != nullptr)
        {
            Probe->Destroy();
        }
    }
    ExpectConvergence(Ada);
    EXPECT_EQ(Count<AProbe>(Ada.GetWorld()), 4);
}

TEST_F(Limits, ClientsThatNeverAskToJoinAreBoundedAndTimeOut)
{
    Settings.Server.MaxPendingHandshakes = 2;
    for (int32 Index = 0; Index < 3; ++Index)
    {
        Session().AddClient().SetScriptToServer(Always({.Copies = 0}));
    }
    Wait();
    EXPECT_GE(Stats().HandshakesRefused, 1U);
    Wait(20);
    EXPECT_EQ(Join("Ada").GetState(), EClientState::Joined);
}

TEST_F(Limits, ASettingThatMakesNoSenseIsRefusedByName)
{
    const std::pair<Troupe::FServerSettings, const char*> ServerCases[] = {
        {{.TickRate = 0}, "TickRate"},
        {{.TickRate = std::nan("")}, "TickRate"},
        {{.Threads = 0}, "Threads"},
        {{.MaxConnections = -1}, "MaxConnections"},
        {{.TimeoutSeconds = 0}, "TimeoutSeconds"},
        {{.ResumeGraceSeconds = -1}, "ResumeGraceSeconds"},
        {{.MaxBytesPerSecond = 0}, "MaxBytesPerSecond"},
        {{.MaxMirrors = 65'536}, "MaxMirrors"},
        {{.MaxCallsPerSecond = 0}, "MaxCallsPerSecond"},
        {{.MaxUpdateBytes = -1}, "MaxUpdateBytes"},
        {{.Values = {.MaxStringBytes = -1}}, "MaxStringBytes"}};
    for (const auto& Case : ServerCases)
    {
        EXPECT_HOLDS(ErrorOf([&] { Troupe::FTestSession(ATestMode::StaticClass(), {.Server = Case.first}); }),
                     Case.second);
    }
    EXPECT_HOLDS(ErrorOf([&] { Session().AddClient({.TimeoutSeconds = -1}); }), "TimeoutSeconds");
    EXPECT_HOLDS(ErrorOf([&] { Session().AddClient({.MaxMirrorBytes = -1}); }), "MaxMirrorBytes");
}
