#include "ArenaTest.h"

namespace Troupe::Testing
{
using Moving = FArenaTest;
using Looting = FArenaTest;

TEST_F(Moving, StatesAndPacesFollowTheKeysWithoutACorrection)
{
    const FArenaPlayer Ada = Join("Ada");
    for (const auto& [Buttons, Direction, State, Speed] : std::vector<std::tuple<uint32, FVector, FName, double>>{
             {0, North, "Walk", 400},
             {EArenaButton::Run, East, "Run", 700},
             {EArenaButton::Run | EArenaButton::Fire, North, "Attack", 400},
             {EArenaButton::Loot, North, "Idle", 0},
             {0, {}, "Idle", 0}})
    {
        Ada.Hold(Buttons, Direction);
        Wait(0.5);
        const FVector Before = Ada.OnServer().GetActorLocation();
        Session->Tick(30);
        EXPECT_NEAR(FVector::Dist(Before, Ada.OnServer().GetActorLocation()), Speed, 1);
        EXPECT_EQ(Ada.OnClient().GetStateName(), State);
    }
    EXPECT_EQ(Ada.Client.GetStats().Corrections, 0);
}

TEST_F(Moving, TheNewStateHandlesTheInputThatLedToIt)
{
    const FArenaPlayer Ada = Join("Ada");
    Ada.Tap(EArenaButton::Fire);

    ASSERT_TRUE(WaitForState(Ada.OnServer(), "Attack"));

    EXPECT_EQ(List<ABullet>().Num(), 1);
}

TEST_F(Moving, AWallStopsAGladiator)
{
    Spawn<AWall>(North * 300);
    const FArenaPlayer Ada = Join("Ada");
    Ada.Hold(EArenaButton::Run, North);
    Wait(2);

    EXPECT_NEAR(Ada.OnServer().GetActorLocation().X, 300 - 50 - 45, 1);
    EXPECT_EQ(Ada.Client.GetStats().Corrections, 0);
}

TEST_F(Moving, AClientCannotMoveFaster)
{
    const FArenaPlayer Ada = Join("Ada");
    Ada.OnClient().Movement->RunSpeed = 5000;
    Ada.Hold(EArenaButton::Run, North);
    Session->Tick(30);
    EXPECT_LE(Ada.OnServer().GetActorLocation().X, 700);

    const FArenaPlayer Bob = Join("Bob", East * 5000);
    for (int32 Call = 0; Call < 90; ++Call)
    {
        Bob.OnClient().Movement->ServerSetInput({.Direction = North * 1000, .Buttons = EArenaButton::Run});
        Session->Tick(Call % 3 == 0 ? 1 : 0);
    }
    EXPECT_GT(Bob.OnServer().GetActorLocation().X, 500);
    EXPECT_LE(Bob.OnServer().GetActorLocation().X, 700);
}

TEST_F(Moving, NothingThatIsNotANumberGetsIn)
{
    const FArenaPlayer Ada = Join("Ada");
    const double NaN = std::nan("");
    Ada.OnClient().Movement->ServerSetInput({.Direction = FVector(NaN),
                                             .Facing = FRotator(NaN, NaN, NaN),
                                             .Buttons = EArenaButton::Fire,
                                             .ViewSeconds = NaN});
    ASSERT_TRUE(WaitForState(Ada.OnServer(), "Attack"));
    Session->Tick(2);

    EXPECT_EQ(Ada.OnServer().GetActorLocation(), FVector());
    EXPECT_FALSE(Ada.OnServer().GetActorRotation().ContainsNaN());
    EXPECT_GT(List<ABullet>()[0]->GetActorLocation().X, 100);
}

TEST_F(Looting, TakesTimeAndIgnoresMovement)
{
    const APickupBase& Pickup = SpawnBlueprint("APickup", North * 100);
    const FArenaPlayer Ada = Join("Ada");
    Ada.Hold(EArenaButton::Loot | EArenaButton::Fire | EArenaButton::Dart, East);
    ASSERT_TRUE(WaitForState(Ada.OnServer(), "Loot"));

    Wait(0.9);
    EXPECT_EQ(Ada.Count<UScrap>(), 0);
    EXPECT_GT(Ada.OnClient().LootProgress.GetProgress(&Ada.OnClient()), 0.7);
    EXPECT_TRUE(Ada.OnServer().Actions->GetCooldown(ESkill::Dart).IsReady(&Pickup));
    Wait(0.5);
    EXPECT_EQ(Ada.Count<UScrap>(), 2);
    EXPECT_EQ(Ada.OnServer().GetActorLocation(), FVector());
    EXPECT_FALSE(Ada.Client.Find(&Pickup)->bAvailable);

    Ada.Hold(0);
    Wait(10);
    EXPECT_TRUE(Ada.Client.Find(&Pickup)->bAvailable);
}

TEST_F(Looting, WhatWasTakenAndWhatIsRegrowingLastThroughAReload)
{
    const FActorId Pickup = SpawnBlueprint("APickup", North * 100).GetActorId();
    const FArenaPlayer Ada = Join("Ada");
    Ada.Hold(EArenaButton::Loot);
    Wait(2);

    Session->ReloadServer();
    Wait(2);
    EXPECT_EQ(Ada.OnClient().Inventory->GetCount(UScrap::StaticClass()), 2);
    EXPECT_FALSE(Ada.Client.Find<APickupBase>(Pickup)->bAvailable);
    Wait(8);
    EXPECT_TRUE(Ada.Client.Find<APickupBase>(Pickup)->bAvailable);
}

TEST_F(Looting, StartsOverWhenTheKeyIsLetGo)
{
    SpawnBlueprint("APickup", North * 100);
    const FArenaPlayer Ada = Join("Ada");
    for (int32 Try = 0; Try < 3; ++Try)
    {
        Ada.Hold(EArenaButton::Loot);
        Wait(0.8);
        EXPECT_EQ(Ada.GetState(), "Loot");
        Ada.Hold(0);
        Wait(0.1);
    }
    Wait(1);
    EXPECT_EQ(Ada.Count<UScrap>(), 0);
}

TEST_F(Looting, GivesOnceWhenTwoFinishInOneTick)
{
    const FArenaPlayer Ada = Join("Ada", North * 140);
    const FArenaPlayer Bob = Join("Bob", North * -140);
    for (const char* Class : {"ADroppedPickup", "APickup"})
    {
        SpawnBlueprint(Class, {});
        const int32 Before = Ada.Count<UScrap>() + Bob.Count<UScrap>();
        Ada.OnServer().Movement->SetInput({.Buttons = EArenaButton::Loot});
        Bob.OnServer().Movement->SetInput({.Buttons = EArenaButton::Loot});
        Session->Tick();
        ASSERT_EQ(Ada.GetState() + Bob.GetState(), "LootLoot");
        Wait(1.5);
        EXPECT_EQ(Ada.Count<UScrap>() + Bob.Count<UScrap>(), Before + 2);
    }
}

TEST_F(Looting, NeverWorksFromAfarOrThroughAWall)
{
    SpawnBlueprint("APickup", North * 160);
    SpawnBlueprint("APickup", East * 140);
    Spawn<AWall>(East * 80).SetActorScale3D(FVector(1, 0.2, 1));
    const FArenaPlayer Ada = Join("Ada");
    Ada.OnClient().LootReach = 1000;
    Ada.Hold(EArenaButton::Loot);
    EXPECT_FALSE(WaitForState(Ada.OnServer(), "Loot", 2));

    SpawnBlueprint("APickup", North * 100);
    ASSERT_TRUE(WaitForState(Ada.OnServer(), "Loot"));
    Ada.OnServer().Movement->AddImpulse(North * -1500);
    Wait(2);
    EXPECT_EQ(Ada.Count<UScrap>(), 0);
}

TEST_F(Looting, StopsAtWhatTheItemsDefinitionAllows)
{
    const FArenaPlayer Ada = Join("Ada");
    Ada.Give<UScrap>(1000);
    EXPECT_EQ(Ada.Count<UScrap>(), GetDefault<UScrap>()->MaxCount);

    const APickupBase& Pickup = SpawnBlueprint("APickup", North * 100);
    Ada.Hold(EArenaButton::Loot);
    Wait(2);
    EXPECT_TRUE(Pickup.bAvailable);
}
}
