#include "ArenaTest.h"

namespace Troupe::Testing
{
using Combat = FArenaTest;
using Crafting = FArenaTest;
using Monsters = FArenaTest;

TEST_F(Combat, ABulletFliesAtItsAngleForItsLifeSpan)
{
    const FArenaPlayer Ada = Join("Ada");
    const FArenaPlayer Near = Join("Near", FRotator(0, 37, 0).Vector() * 1000);
    const FArenaPlayer Far = Join("Far", East * -1700);
    for (const double Yaw : {37, 45, -90})
    {
        Ada.Tap(EArenaButton::Fire, Yaw);
        Wait(0.8);
    }

    EXPECT_EQ(Ada.GetHealth(), 100);
    EXPECT_EQ(Near.GetHealth(), 90);
    EXPECT_EQ(Far.GetHealth(), 100);
    EXPECT_TRUE(List<ABullet>().IsEmpty());
}

TEST_F(Combat, AShotAtAnInterpolatedRunnerHitsOnlyThanksToTheRewind)
{
    for (const auto& [RewindSeconds, Health] : {std::pair{0.5f, 90}, {0.f, 100}})
    {
        Start();
        const FArenaPlayer Ada = Join("Ada");
        const FArenaPlayer Bob = Join("Bob", FVector(1000, -700, 0));
        Ada.OnServer().Movement->MaxRewindSeconds = RewindSeconds;
        const AGladiator& Seen = *Ada.Client.Find(&Bob.OnServer());
        Seen.GetDisplayLocation();
        Bob.Hold(EArenaButton::Run, East);
        Wait(1);

        Ada.Tap(EArenaButton::Fire, Seen.GetDisplayLocation().Rotation().Yaw);
        Wait(1);

        EXPECT_EQ(Bob.GetHealth(), Health);
    }
}

TEST_F(Combat, AClientCannotSkipACooldownAndEachSkillHasItsOwn)
{
    const FArenaPlayer Ada = Join("Ada");
    TSet<uint64> Bullets;
    TSet<uint64> Darts;
    for (int32 Tick = 0; Tick < 90; ++Tick)
    {
        Ada.OnClient().Actions->CooldownSeconds.Empty();
        Ada.OnClient().Movement->ServerSetInput({});
        Ada.OnClient().Movement->ServerSetInput({.Buttons = EArenaButton::Fire | EArenaButton::Dart});
        Session->Tick();
        for (const ABullet* Bullet : List<ABullet>())
        {
            (Bullet->IsA<ADart>() ? Darts : Bullets).Add(static_cast<uint64>(Bullet->GetActorId()));
        }
    }

    EXPECT_NEAR(Bullets.Num(), 9.5, 0.5);
    EXPECT_EQ(Darts.Num(), 1);
    EXPECT_NEAR(Ada.OnClient().Actions->GetCooldown(ESkill::Dart).GetRemaining(&Ada.OnClient()), 1.1, 0.15);
}

TEST_F(Combat, OrbsStrikeNobodyThroughAWall)
{
    const FArenaPlayer Ada = Join("Ada");
    const FArenaPlayer Bob = Join("Bob", North * 320);
    Spawn<AWall>(North * 160);
    Ada.Tap(EArenaButton::Whirl, 90);
    Wait(2);
    EXPECT_EQ(Ada.OnServer().Orbs->GetStateName(), "Whirling");
    EXPECT_EQ(Bob.GetHealth(), 100);
}

TEST_F(Combat, ThreeOrbsCircleAndWhirlFasterAndWider)
{
    const FArenaPlayer Ada = Join("Ada");
    const FArenaPlayer Bob = Join("Bob", North * 320);
    const AOrbs& Orbs = *Bob.Client.Find(Ada.OnServer().Orbs);
    const auto ExpectOrbit = [&](double Radius, double DegreesPerTick)
    {
        const double Yaw = Orbs.GetActorRotation().Yaw;
        Session->Tick();
        EXPECT_NEAR(FMath::FindDeltaAngleDegrees(Yaw, Orbs.GetActorRotation().Yaw), DegreesPerTick, 0.1);
        ASSERT_EQ(Orbs.Orbs.Num(), 3);
        for (const UOrbComponent* Orb : Orbs.Orbs)
        {
            EXPECT_NEAR(FVector::Dist(Orb->GetComponentLocation(), Orbs.GetAttachParentActor()->GetActorLocation()),
                        Radius, 1);
        }
    };
    ExpectOrbit(150, 4);
    EXPECT_EQ(Bob.GetHealth(), 100);

    Ada.Tap(EArenaButton::Whirl, 90);
    Wait(1);
    ExpectOrbit(320, 18);
    EXPECT_LT(Bob.GetHealth(), 100);
    EXPECT_EQ(Ada.GetHealth(), 100);

    Bob.OnServer().Health->Restore();
    Ada.Hold(0, East);
    Wait(3);
    ExpectOrbit(150, 4);
}

TEST_F(Combat, PoisonHurtsOverTimeAndAMedkitCuresAndRegenerates)
{
    const FArenaPlayer Ada = Join("Ada");
    const FArenaPlayer Bob = Join("Bob", North * 600);
    Ada.Tap(EArenaButton::Dart);
    Bob.Tap(EArenaButton::Heal);
    Wait(7);
    EXPECT_EQ(Bob.GetHealth(), 100 - 5 - 5 * 4);

    Bob.Give<UMedkit>(2);
    Bob.OnServer().Health->Poison(nullptr);
    Bob.Hold(EArenaButton::Heal);
    Wait(1.5);
    EXPECT_EQ(Bob.GetHealth(), 75 + 12);
    Wait(3);
    EXPECT_EQ(Bob.GetHealth(), 100);
    EXPECT_EQ(Bob.Count<UMedkit>(), 1);
}

TEST_F(Combat, ASwampPoisonsWhatWalks)
{
    Spawn<ASwamp>({}).SetActorScale3D(FVector(10));
    const ABarricade& Barricade = Spawn<ABarricade>(North * 400);
    const FArenaPlayer Ada = Join("Ada");
    const FArenaPlayer Bob = Join("Bob", East * 600);
    Wait(2.5);

    EXPECT_EQ(Ada.GetHealth(), 92);
    EXPECT_EQ(Bob.GetHealth(), 100);
    EXPECT_EQ(Barricade.Health->PoisonDoses, 0);
}

TEST_F(Combat, AKillScoresOnceAndTheVictimComesBackWithWhatItCarried)
{
    const FArenaPlayer Ada = Join("Ada", North * 1000);
    const FArenaPlayer Bob = Join("Bob", North * 1500);
    Bob.Give<UScrap>(5);
    Ada.Hold(EArenaButton::Fire);
    ASSERT_TRUE(WaitForState(Bob.OnServer(), "Dead"));

    Ada.Hold(0);
    Bob.OnServer().TakeDamage(10, &Ada.OnServer());
    Bob.Hold(EArenaButton::Fire | EArenaButton::Dart, East, 180);
    Bob.OnClient().ServerCraft(ABarricade::StaticClass());
    Wait(2);
    EXPECT_EQ(Bob.OnServer().GetActorLocation(), North * 1500);
    EXPECT_EQ(Ada.GetHealth(), 100);
    EXPECT_EQ(List<APickupBase>().Num(), 1);
    const auto Ranking = Bob.Client.GetWorld().GetGameState<AArenaGameState>()->GetRanking();
    EXPECT_EQ(Ranking[0]->GetPlayerName(), "Ada");
    EXPECT_EQ(Ranking[0]->GetScore(), 3);
    EXPECT_EQ(Ranking[1]->Deaths, 1);

    Bob.Hold(0);
    ASSERT_TRUE(WaitForState(Bob.OnServer(), "Idle"));
    EXPECT_EQ(Bob.OnServer().GetActorLocation(), FVector());
    EXPECT_EQ(Bob.GetHealth(), 100);
    EXPECT_EQ(Bob.Count<UScrap>(), 5);
    Wait(20);
    EXPECT_TRUE(List<APickupBase>().IsEmpty());
}

TEST_F(Crafting, ABarricadeCostsScrapAndStopsBulletsUntilItBreaks)
{
    const FArenaPlayer Ada = Join("Ada");
    const FArenaPlayer Bob = Join("Bob", North * 800);
    Ada.Give<UScrap>(4);
    Ada.OnClient().ServerCraft(ABarricade::StaticClass());
    Wait(0.5);
    EXPECT_EQ(Ada.Count<UScrap>(), 1);
    ASSERT_EQ(List<ABarricade>().Num(), 1);

    Bob.Hold(EArenaButton::Fire, {}, 180);
    ASSERT_TRUE(Session->TickUntil([&] { return List<ABarricade>().IsEmpty(); }, 6));
    EXPECT_EQ(Ada.GetHealth(), 100);
}

TEST_F(Crafting, ATurretKillsForItsOwner)
{
    const FArenaPlayer Ada = Join("Ada");
    const FArenaPlayer Bob = Join("Bob", North * -600);
    Ada.Give<UScrap>(2);
    Ada.Give<UCircuit>(1);
    Ada.OnClient().ServerCraft(ATurret::StaticClass());

    ASSERT_TRUE(WaitForState(Bob.OnServer(), "Dead", 10));

    EXPECT_EQ(Ada.GetHealth(), 100);
    EXPECT_EQ(Ada.GetScore().Kills, 1);
}

TEST_F(Crafting, IsRefusedWithAReasonAndCostsNothing)
{
    const FArenaPlayer Ada = Join("Ada");
    const auto Craft = [&](UClass* Recipe)
    {
        Ada.OnClient().Notice = {};
        Ada.OnClient().ServerCraft(Recipe);
        Wait(0.4);
        return Ada.OnClient().Notice.ToString();
    };
    Ada.Give<UScrap>(6);
    EXPECT_EQ(Craft(ATurret::StaticClass()), "You lack the materials");
    EXPECT_EQ(Craft(nullptr), "You cannot build that now");
    EXPECT_EQ(Craft(AStructure::StaticClass()), "You cannot build that now");
    EXPECT_EQ(Craft(ABarricade::StaticClass()), "");
    EXPECT_EQ(Craft(ABarricade::StaticClass()), "You cannot build that now");
    Wait(1);
    EXPECT_EQ(Craft(ABarricade::StaticClass()), "There is no room to build");

    EXPECT_EQ(Ada.Count<UScrap>(), 3);
    EXPECT_EQ(List<AStructure>().Num(), 1);
}

TEST_F(Crafting, APlayersStructuresAreFewAndDoNotLast)
{
    const FArenaPlayer Ada = Join("Ada");
    Ada.Give<UScrap>(15);
    Ada.Hold(0, East);
    for (int32 Count = 0; Count < 5; ++Count)
    {
        Ada.OnClient().ServerCraft(ABarricade::StaticClass());
        Wait(1.2);
    }

    EXPECT_EQ(Ada.Count<UScrap>(), 0);
    ASSERT_EQ(List<AStructure>().Num(), 3);
    EXPECT_NEAR(List<AStructure>()[0]->GetLifeSpan(), 60 - 3.6, 0.3);
}

TEST_F(Monsters, RoamChaseBiteAndGiveUp)
{
    const AMonster& Monster = Spawn<AMonster>(North * 1500);
    const FArenaPlayer Ada = Join("Ada");
    EXPECT_FALSE(WaitForState(Monster, "Chase", 2));
    EXPECT_NE(Monster.GetActorLocation(), North * 1500);

    Ada.OnServer().TeleportTo(Monster.GetActorLocation() + East * 500, {});
    EXPECT_TRUE(WaitForState(Monster, "Chase"));
    EXPECT_TRUE(WaitForState(Monster, "Bite"));
    Wait(0.5);
    EXPECT_EQ(Ada.GetHealth(), 85);
    EXPECT_EQ(Ada.Client.Find(&Monster)->GetStateName(), "Bite");

    Ada.OnServer().TeleportTo(North * -1000, {});
    EXPECT_TRUE(WaitForState(Monster, "Idle"));
}

TEST_F(Monsters, TurnOnWhoeverShootsThemAndComeBackAtHome)
{
    const FArenaPlayer Ada = Join("Ada");
    auto& Spider = SpawnBlueprint<AMonster>("ASpider", North * 1200);
    Spider.TakeDamage(1, &Ada.OnServer());
    EXPECT_EQ(Spider.GetStateName(), "Chase");
    EXPECT_TRUE(Session->TickUntil([&] { return Ada.OnServer().Health->PoisonDoses > 0; }, 5));

    Spider.TakeDamage(100, &Ada.OnServer());
    const FVector Grave = Spider.GetActorLocation();
    Wait(5);
    EXPECT_EQ(Spider.GetActorLocation(), Grave);
    EXPECT_EQ(Ada.GetScore().GetScore(), 1);
    EXPECT_EQ(List<APickupBase>()[0]->Contents.Item, UMedkit::StaticClass());

    ASSERT_TRUE(WaitForState(Spider, "Idle", 6));
    EXPECT_LT(FVector::Dist(Spider.GetActorLocation(), North * 1200), 20);
    EXPECT_EQ(Spider.Health->Current, 30);
}
}
