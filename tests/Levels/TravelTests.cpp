#include "TrailFixture.h"

using namespace Troupe;

namespace
{
class Travelling : public FTrailFixture
{
protected:
    void Travel(const char* Level)
    {
        ASSERT_TRUE(GetWorld().ServerTravel(Level));
        Session->Tick();
    }

    void ExpectIn(const FTestClient& Client, const std::string& Level)
    {
        EXPECT_EQ(Session->Converge(), "");
        EXPECT_EQ(Client.GetMapName(), Level);
    }

    void StartSaving()
    {
        Settings.Server.DataDirectory = Folder;
        Start();
    }

    ACairn* SpawnOwned(const char* Name, AActor& Owner)
    {
        return GetWorld().SpawnActor<ACairn>({.Name = Name, .Owner = &Owner});
    }
};

struct FTravelListener final : IMirrorListener
{
    void OnJoined() override { Events += "joined; "; }
    void OnSpawn(const FMirror& Mirror) override { Note(Mirror, "spawned"); }
    void OnRemove(const FMirror& Mirror, EEndPlayReason::Type Reason) override
    {
        Note(Mirror, Reason == EEndPlayReason::LevelTransition ? "left" : "removed");
    }

    void Note(const FMirror& Mirror, const std::string& Event)
    {
        Events += Mirror.IsA("ACairn") ? Mirror.GetProperty("Stones").ToJson() + ' ' + Event + "; " : "";
    }

    std::string Events;
};
}

TEST_F(Travelling, PlayersKeepTheirSessionsAndActorsAndTheRestEnds)
{
    Start();
    FTestClient& Ada = Session->Join("Ada");
    APlayerController* Controller = Ada.GetServerController();
    const APlayerState* State = Controller->PlayerState;
    AHiker& Hiker = GetHiker(Ada);
    Hiker.Lamp->Oil = 77;
    SpawnOwned("Keepsake", Hiker);
    GetWorld().SpawnActor<ACairn>({.Name = "Litter"});
    ExpectIn(Ada, "Meadow");
    const double Before = GetWorld().GetTimeSeconds();
    TakeLog();

    ASSERT_TRUE(GetWorld().ServerTravel("Cave"));
    EXPECT_EQ(GetWorld().GetMapName(), "Meadow") << "until the tick ends";
    Session->Tick();
    EXPECT_EQ(TakeLog(),
              "Litter is left; Summit is left; Grotto begins; Cairn#1 begins; arrived in Cave; Ada travelled; ");
    EXPECT_GT(GetWorld().GetTimeSeconds(), Before);
    EXPECT_TRUE(
        Session->TickUntil([&] { return Ada.GetState() != EClientState::Joined || Ada.GetMapName() == "Cave"; }));
    ExpectIn(Ada, "Cave");

    EXPECT_EQ(Ada.GetWorld().GetMapName(), "Cave");
    EXPECT_NEAR(Ada.GetWorld().GetServerTimeSeconds(), GetWorld().GetTimeSeconds(), 0.1);
    EXPECT_EQ(Ada.GetServerController(), Controller);
    EXPECT_EQ(Controller->PlayerState, State);
    EXPECT_EQ(Ada.Find(&Hiker)->GetActorLocation(), FVector(-500, 40, 0));
    EXPECT_EQ(Ada.Find(&Hiker)->Lamp->Oil, 77);
    EXPECT_EQ(Ada.Find(&Hiker)->Greetings, TArray<FString>{"Cave"});
    EXPECT_EQ(Count(Ada.GetWorld()), 3);
    EXPECT_EQ(Ada.GetStats().Reconnections, 0U);
    const FServerStats Stats = Session->GetServer().GetStats();
    EXPECT_EQ(std::pair(Stats.Joins, Stats.Resumes), std::pair(uint64{1}, uint64{0}));
}

TEST_F(Travelling, TheGameChoosesWhoTravels)
{
    Start();
    const FTestClient& Ada = Session->Join("Ada");
    const FActorId OldPawn = GetHiker(Ada).GetActorId();
    SpawnOwned("Carried", GetHiker(Ada));
    SpawnOwned("Deed", *Ada.GetServerController());
    GetMode().EditTravellers = [&](TArray<AActor*>& Actors)
    { Actors = {Find("Summit"), Find("Carried"), Find("Deed")}; };
    Travel("Cave");
    ExpectIn(Ada, "Cave");
    EXPECT_TRUE(Find("Summit") && Find("Deed"));
    EXPECT_FALSE(Find("Carried")) << "its owner stayed behind";
    EXPECT_NE(GetHiker(Ada).GetActorId(), OldPawn);
    EXPECT_EQ(GetHiker(Ada).GetActorLocation(), FVector(-500, 40, 0));
    EXPECT_TRUE(IsValid(Ada.GetServerController()->PlayerState));

    GetMode().EditTravellers = [](TArray<AActor*>& Actors) { Actors.Empty(), throw std::runtime_error("lost"); };
    Travel("Meadow");
    EXPECT_TRUE(Find("Deed")) << "a hook that throws changes nothing";
}

TEST_F(Travelling, AFailedTravelLeavesTheLevelRunning)
{
    Settings.Server.LevelTexts["Broken"] = "format = 1\nactors = [{ class = 'ACairn' },\n{ class = 'ANothing' }]";
    Start();
    FTestClient& Ada = Session->Join("Ada");
    FTravelListener Listener;
    ExpectIn(Ada, "Meadow");
    Ada.SetListener(&Listener);
    TakeLog();
    EXPECT_FALSE(GetWorld().ServerTravel("Broken"));
    EXPECT_FALSE(GetWorld().ServerTravel("Nowhere"));
    EXPECT_FALSE(Ada.GetWorld().ServerTravel("Cave"));
    EXPECT_TRUE(Log.Contains("cannot travel: Broken.toml:3: unknown class 'ANothing'"));
    ExpectIn(Ada, "Meadow");
    EXPECT_EQ(TakeLog() + Listener.Events, "");

    EXPECT_TRUE(GetWorld().ServerTravel("Cave"));
    EXPECT_TRUE(GetWorld().ServerTravel("Cave"));
    EXPECT_FALSE(GetWorld().ServerTravel("Meadow")) << "the first of a tick stands";
    ExpectIn(Ada, "Cave");
    Ada.SetListener(nullptr);
}

TEST_F(Travelling, NothingOfTheOldLevelReachesTheNew)
{
    Start();
    FTestClient& Ada = Session->Join({.Name = "Ada", .bTypedMirrors = false});
    const FTestClient& Bob = Session->Join("Bob");
    ExpectIn(Ada, "Meadow");
    FTravelListener Listener;
    Ada.SetListener(&Listener);
    ACairn* Summit = Find("Summit");
    Summit->OnEnd = [&]
    {
        Summit->MulticastRumble();
        Bob.GetServerController()->Destroy();
        GetWorld().SpawnActor<ACairn>()->OnEnd = [&] { EXPECT_EQ(GetWorld().SpawnActor<ACairn>(), nullptr); };
    };
    Travel("Cave");
    ASSERT_TRUE(Session->TickUntil([&] { return Bob.GetState() == EClientState::Failed; }));
    Session->RemoveFailed();
    ExpectIn(Ada, "Cave");
    EXPECT_EQ(Count(GetWorld()), 2);
    EXPECT_THAT(Listener.Events, testing::MatchesRegex("7 left; joined; ([12] spawned; ){2}"));
    Ada.SetListener(nullptr);
}

TEST_F(Travelling, APlayerMayBeAtAnyStepOfJoining)
{
    Settings.Server.DataDirectory = Folder;
    for (int32 Ticks = 0; Ticks < 20; ++Ticks)
    {
        SCOPED_TRACE(Ticks);
        Start();
        const std::string Level = GetWorld().GetMapName() == "Cave" ? "Meadow" : "Cave";
        const FTestClient& Ada = Session->AddClient({.Name = "Ada"});
        Session->Tick(Ticks);
        Session->GetServer().Travel(Level);
        ExpectIn(Ada, Level);
        EXPECT_EQ(GetHiker(Ada).GetActorLocation().X < 0, Level == "Cave");
        EXPECT_EQ(Session->GetServer().GetStats().Joins, 1U);
        EXPECT_EQ(Ada.GetStats().Reconnections, 0U);
    }
}

TEST_F(Travelling, APlayerInItsGracePeriodResumesInTheNewLevel)
{
    Start();
    FTestClient& Ada = Session->Join("Ada");
    const APlayerController* Controller = Ada.GetServerController();
    const FActorId Pawn = GetHiker(Ada).GetActorId();
    Ada.SetBlackout(true);
    Travel("Cave");
    ASSERT_TRUE(Session->TickUntil([&] { return !Controller->IsConnected(); }));
    Travel("Meadow");
    Travel("Cave");
    Ada.SetBlackout(false);
    ExpectIn(Ada, "Cave");
    EXPECT_EQ(Ada.GetPawnId(), Pawn);
    EXPECT_EQ(Session->GetServer().GetStats().Resumes, 1U);
}

TEST_F(Travelling, ItHoldsOnBadLinksWithTravelsInQuickSuccession)
{
    for (uint64 Seed = 1; Seed <= 8; ++Seed)
    {
        SCOPED_TRACE(Seed);
        Settings.Link = {.RoundTripMs = 150, .JitterMs = 40, .LossPercent = 25, .DuplicatePercent = 10};
        Settings.Link.ReorderPercent = 30;
        Settings.Link.ReorderMs = 600;
        Settings.Link.Seed = Seed;
        Start();
        FTestClient& Ada = Session->Join("Ada");
        const FTestClient& Bob = Session->Join({.Name = "Bob", .bTypedMirrors = false});
        AHiker& Hiker = GetHiker(Ada);
        const FRandomStream Random(static_cast<int32>(Seed));
        for (int32 Tick = 0, NextTravel = 0; Tick < 300; ++Tick)
        {
            if (Tick == NextTravel)
            {
                GetWorld().ServerTravel(Random.FRand() < 0.5 ? "Cave" : "Meadow");
                NextTravel += Random.FRand() < 0.4 ? Random.RandRange(1, 5) : Random.RandRange(30, 80);
            }
            ++(*TActorIterator<ACairn>(&GetWorld()))->Stones;
            Ada.Call(Hiker.GetActorId(), "ServerCount", {Tick});
            Session->Tick();
        }
        ExpectIn(Ada, *GetWorld().GetMapName());
        ExpectIn(Bob, *GetWorld().GetMapName());
        EXPECT_EQ(Ada.GetStats().Reconnections + Bob.GetStats().Reconnections, 0U);

        Ada.Find(&Hiker)->ServerCount(300);
        ASSERT_TRUE(Session->TickUntil([&] { return Hiker.Counted.Contains(300); }));
        EXPECT_EQ(std::ranges::adjacent_find(Hiker.Counted, std::greater_equal()), Hiker.Counted.end())
            << "a call may be lost with its epoch, but none runs twice or out of order";
    }
}

TEST_F(Travelling, ARecordingPlaysThroughATravel)
{
    Settings.Link.LossPercent = 10;
    Start();
    FTestClient& Ada = Session->Join({.Name = "Ada", .RecordFile = Folder / "trip.rec"});
    ExpectIn(Ada, "Meadow");
    Travel("Cave");
    ExpectIn(Ada, "Cave");

    FClient Replay({.ReplayFile = Folder / "trip.rec"});
    std::vector<std::string> Levels;
    while (Replay.GetState() == EClientState::Connecting || Replay.GetState() == EClientState::Joined)
    {
        Replay.Tick();
        Levels.push_back(Replay.GetMapName());
    }
    Levels.erase(std::unique(Levels.begin(), Levels.end()), Levels.end());
    std::erase(Levels, "");
    EXPECT_THAT(Levels, testing::ElementsAre("Meadow", "Cave"));
    EXPECT_EQ(Replay.Dump().ToJson(), Ada.Dump().ToJson());
}

TEST_F(Travelling, ARestartComesBackInTheSameLevelWithNothingTwice)
{
    StartSaving();
    Travel("Cave");
    Find("Grotto")->Stones = 50;
    Start();
    EXPECT_EQ(GetWorld().GetMapName(), "Cave");
    EXPECT_EQ(Count(GetWorld()), 2);
    EXPECT_EQ(Find("Grotto")->Stones, 50);
    EXPECT_EQ(GetHiker(Session->Join("Ada")).GetActorLocation(), FVector(-500, 40, 0));

    Find("Grotto")->Destroy();
    Start();
    EXPECT_EQ(Count(GetWorld()), 1) << "what was destroyed stays so";
}

TEST_F(Travelling, WhatASaveLeavesOutComesFromTheLevelAgain)
{
    StartSaving();
    Start();
    EXPECT_EQ(Find("Summit")->Mood, 3);
    EXPECT_EQ(Count<AMist>(GetWorld()), 1);
    EXPECT_EQ(Find<AMist>("Mist")->Around, Find("Summit"));
}

TEST_F(Travelling, ASaveOpensWithoutItsLevelFile)
{
    Settings.Server.LevelTexts["Gone"] = "format = 1\nactors = [{ class = 'ACairn', name = 'Relic' }]";
    StartSaving();
    Travel("Gone");
    Settings.Server.LevelTexts.clear();
    Start();
    EXPECT_TRUE(Find("Relic"));
    EXPECT_TRUE(Log.Contains("without its Transient actors and values: unknown level 'Gone'"));
}

TEST_F(Travelling, APlayerWhoReturnsIntoAnotherLevelTravelsToIt)
{
    const auto Leave = [&](FTestClient& Client)
    {
        Session->Remove(Client);
        Session->TickUntil([&] { return GetMode().GetNumPlayers() == 0; });
    };
    StartSaving();
    FTestClient* Ada = &Session->Join("Ada");
    GetHiker(*Ada).Lamp->Oil = 77;
    GetHiker(*Ada).SetActorLocation(FVector(1, 2, 3));
    SpawnOwned("Keepsake", GetHiker(*Ada));
    SpawnOwned("Turret", GetHiker(*Ada));
    Leave(*Ada);
    Ada = &Session->Join("Ada");
    EXPECT_EQ(GetHiker(*Ada).GetActorLocation(), FVector(1, 2, 3)) << "in the same level it stays put";
    Leave(*Ada);

    Travel("Cave");
    Start();
    GetMode().EditTravellers = [&](TArray<AActor*>& Actors) { Actors.Remove(Find("Turret")); };
    TakeLog();
    Ada = &Session->Join("Ada");
    EXPECT_EQ(TakeLog(), "Keepsake begins; Turret begins; Turret is left; Ada travelled; ");
    EXPECT_EQ(GetHiker(*Ada).GetActorLocation(), FVector(-500, 40, 0));
    EXPECT_EQ(GetHiker(*Ada).Lamp->Oil, 77);
    EXPECT_EQ(Count(GetWorld()), 3);

    Travel("Meadow");
    GetHiker(*Ada).SetActorLocation(FVector(4, 5, 6));
    Start();
    EXPECT_EQ(GetHiker(Session->Join("Ada")).GetActorLocation(), FVector(4, 5, 6)) << "it was saved in this level";
}

TEST_F(Travelling, PlayersAreListedInOrderOfJoiningAlsoWhenRestored)
{
    StartSaving();
    Session->Join("Ada");
    Session->Join("Bob");
    for (const auto& [First, Second] : {std::pair("Bob", "Ada"), std::pair("Ada", "Bob")})
    {
        Start();
        Session->Join(First);
        Session->Join(Second);
        EXPECT_THAT(Session->GetServer().GetPlayers(),
                    testing::ElementsAre(testing::Field(&FPlayerInfo::Name, First),
                                         testing::Field(&FPlayerInfo::Name, Second)));
    }
}
