#include "ArenaTest.h"

#include <Rules.h>

namespace Troupe::Testing
{
using Inventories = FArenaTest;
using Rounds = FArenaTest;

TEST_F(Inventories, OnlyTheOwnerIsTold)
{
    const FArenaPlayer Ada = Join("Ada");
    const FArenaPlayer Bob = Join("Bob", North * 600);
    Ada.Give<UCircuit>(2);
    Wait(0.5);

    const FActorId Id = Ada.Client.GetPawnId();
    EXPECT_EQ(Ada.OnClient().Inventory->GetCount(UCircuit::StaticClass()), 2);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "UCircuit", Ada.Client.FindMirror(Id)->ToValue().ToJson());
    EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "UCircuit", Bob.Client.FindMirror(Id)->ToValue().ToJson());
}

TEST_F(Inventories, SurviveARestartAsDoPoisonOrbsAndCooldowns)
{
    Start("Bare", /*bSave*/ true);
    const FArenaPlayer Before = Join("Ada");
    Before.Give<UCircuit>(2);
    Before.OnServer().Health->Poison(nullptr);
    Before.Tap(EArenaButton::Whirl);
    Wait(1.5);
    Session->Remove(Before.Client);
    Wait(0.5);

    Session->RestartServer();
    const FArenaPlayer Ada{Session->Join("Ada")};
    Wait(5);

    EXPECT_EQ(Ada.OnClient().Inventory->GetCount(UCircuit::StaticClass()), 2);
    EXPECT_EQ(Ada.GetHealth(), 80);
    EXPECT_FALSE(Ada.OnClient().Actions->GetCooldown(ESkill::Whirl).IsReady(&Ada.OnClient()));
    ASSERT_EQ(List<AOrbs>().Num(), 1);
    EXPECT_EQ(List<AOrbs>()[0]->GetAttachParentActor(), &Ada.OnServer());
    EXPECT_EQ(List<AOrbs>()[0]->GetStateName(), "Circling");
}

TEST_F(Rounds, EndInATravelThatKeepsInventoriesAndNamesTheWinnerInEachLanguage)
{
    const FArenaPlayer Ada = Join("Ada");
    const FArenaPlayer Bob =
        Join("Bob", East * 600, FTranslations::Load(TROUPE_SOURCE "/examples/arena/Translations/de.po"));
    GetMode().RoundSeconds = 2;
    Session->GetServer().Travel("Yard");
    Wait(0.5);
    Ada.Give<UScrap>(5);
    Ada.OnClient().ServerCraft(ABarricade::StaticClass());
    Bob.OnServer().TakeDamage(100, &Ada.OnServer());
    Wait(0.5);
    ASSERT_EQ(List<AStructure>().Num(), 1);

    Wait(1.6);

    EXPECT_EQ(Ada.Client.GetMapName(), "Marsh");
    EXPECT_EQ(Ada.OnClient().Inventory->GetCount(UScrap::StaticClass()), 2);
    EXPECT_EQ(Ada.GetScore().GetScore(), 0);
    EXPECT_EQ(Bob.GetState(), "Idle");
    EXPECT_TRUE(List<AStructure>().IsEmpty());
    EXPECT_EQ(List<AOrbs>().Num(), 2);
    EXPECT_EQ(Ada.Client.GetWorld().GetGameState<AArenaGameState>()->Announcement.ToString(), "Ada won round 2");
    EXPECT_EQ(Bob.Client.GetWorld().GetGameState<AArenaGameState>()->Announcement.ToString(),
              "Ada hat Runde 2 gewonnen");
    Wait(2);
    EXPECT_EQ(Ada.Client.GetMapName(), "Yard");
}

TEST_F(Rounds, GoOnInTheSameLevelIfTheNextIsMissing)
{
    GetMode().RoundSeconds = 1;
    GetMode().Rotation = {"Nowhere"};
    Session->GetServer().Travel("Bare");
    Wait(2.5);

    EXPECT_EQ(Session->GetWorld().GetMapName(), "Bare");
    EXPECT_EQ(GetMode().GetGameState<AArenaGameState>()->Round, 4);
}

TEST_F(Rounds, NeitherLevelPutsAnythingInAWallOrAStartInASwamp)
{
    for (const char* Level : {"Yard", "Marsh"})
    {
        Start(Level);
        const auto Touches = [&](const AActor* Actor, ECollisionChannel Type)
        {
            const FCollisionQueryParams Params{.ObjectTypes = ECC_TO_BITFIELD(Type)};
            return !Session->GetWorld().OverlapSphere(Actor->GetActorLocation(), 50, Params).IsEmpty();
        };
        EXPECT_GE(List<APlayerStart>().Num(), 32);
        for (const AActor* Actor : List<AActor>())
        {
            EXPECT_TRUE(Actor->IsA<AScenery>() || !Touches(Actor, ECC_Obstacle)) << Level << *Actor->GetName();
            EXPECT_FALSE((Actor->IsA<APlayerStart>() || Actor->IsA<AMonster>()) && Touches(Actor, ECC_Swamp))
                << Level << *Actor->GetName();
        }
    }
}
}
