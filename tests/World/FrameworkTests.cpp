#include "WorldFixture.h"

namespace
{
class FGameFixture : public FWorldFixture
{
protected:
    FGameFixture() { FWorldAccess::StartGame(*World, AUmpire::StaticClass()); }

    AUmpire& Mode() const { return *World->GetAuthGameMode<AUmpire>(); }

    APlayerController* Login(const FString& Name, bool bNameProven = false)
    {
        Refusal.Empty();
        APlayerController* Player = FWorldAccess::Login(*World, Name, "127.0.0.1:9", bNameProven, Refusal);
        if (Player != nullptr)
        {
            FWorldAccess::PostLogin(*Player);
        }
        return Player;
    }

    /// Only the game mode and the game state are left.
    void ExpectNoTraceOfPlayers()
    {
        Tick();
        EXPECT_EQ(Count<AActor>(), 2);
        EXPECT_EQ(Mode().GetNumPlayers(), 0);
        EXPECT_TRUE(World->GetGameState()->PlayerArray.IsEmpty());
    }

    FString Refusal;
};

using Possession = FWorldFixture;
using LoggingIn = FGameFixture;
using LoggingOut = FGameFixture;
}

TEST_F(Possession, LinksBothSidesAndMakesTheControllerTheOwner)
{
    auto* Mind = Spawn<AMind>("Mind");
    auto* Body = Spawn<ABody>("Body");
    Mind->Possess(Body);
    Mind->Possess(Body);
    EXPECT_EQ(FJournal::Take(), "Body.PossessedBy Mind.OnPossess");
    EXPECT_TRUE(Mind->GetPawn() == Body && Body->GetController() == Mind && Body->GetOwner() == Mind);
    EXPECT_TRUE(Body->IsLocallyControlled());

    Mind->UnPossess();
    Mind->UnPossess();
    EXPECT_EQ(FJournal::Take(), "Body.UnPossessed Mind.OnUnPossess");
    EXPECT_TRUE(Mind->GetPawn() == nullptr && Body->GetController() == nullptr && Body->GetOwner() == nullptr);
}

TEST_F(Possession, TakingAnothersPawnFreesThatControllerAndTheOldPawn)
{
    AController* const Minds[] = {Spawn<AMind>("Thief"), Spawn<AController>("Victim")};
    APawn* const Bodies[] = {Spawn<ABody>("Old"), Spawn<ABody>("New")};
    Minds[0]->Possess(Bodies[0]);
    Minds[1]->Possess(Bodies[1]);
    Minds[0]->Possess(Bodies[1]);
    EXPECT_EQ(Bodies[1]->GetController(), Minds[0]);
    EXPECT_EQ(Bodies[0]->GetController(), nullptr);
    EXPECT_EQ(Minds[1]->GetPawn(), nullptr);
}

TEST_F(Possession, EndsWithEitherSide)
{
    auto* Mind = Spawn<AMind>("Mind");
    auto* Body = Spawn<ABody>("Body");
    Mind->Possess(Spawn<ABody>("First"));
    Mind->GetPawn()->Destroy();
    EXPECT_EQ(Mind->GetPawn(), nullptr);
    Mind->Possess(Body);
    Mind->Destroy();
    EXPECT_TRUE(IsValid(Body));
    EXPECT_EQ(Body->GetController(), nullptr);
}

TEST_F(Possession, AnyHookMayDestroyEitherSideAndBothStillAgree)
{
    for (const char* Hook : {"Body.UnPossessed", "Mind.OnUnPossess", "Body.PossessedBy", "Mind.OnPossess"})
    {
        for (const bool bDestroyMind : {false, true})
        {
            SCOPED_TRACE(Hook);
            Restart();
            auto* Mind = Spawn<AMind>("Mind");
            auto* Body = Spawn<ABody>("Body");
            Mind->Possess(Spawn<ABody>("Old"));
            AActor* Victim = bDestroyMind ? static_cast<AActor*>(Mind) : Body;
            FJournal::Scripts[Hook] = [Victim](UObject&) { Victim->Destroy(); };
            Mind->Possess(Body);
            EXPECT_FALSE(IsValid(Victim));
            EXPECT_EQ(Mind->GetPawn(), nullptr);
            EXPECT_EQ(Body->GetController(), nullptr);
        }
    }
}

TEST_F(Possession, APlayerViewsFromItsPawnOrElseTheOrigin)
{
    auto* Mind = World->SpawnActor<AMind>(FVector(9, 9, 9));
    FVector Location(1);
    FRotator Rotation;
    Mind->GetPlayerViewPoint(Location, Rotation);
    EXPECT_EQ(Location, FVector());
    Mind->Possess(World->SpawnActor<ABody>(FVector(1, 2, 3), FRotator(0, 45, 0)));
    Mind->GetPlayerViewPoint(Location, Rotation);
    EXPECT_EQ(Location, FVector(1, 2, 3));
    EXPECT_EQ(Rotation, FRotator(0, 45, 0));
}

TEST_F(LoggingIn, GivesAControllerAPlayerStateAndAPawnOfTheModesClasses)
{
    const APlayerController* Ada = Login("Ada");
    EXPECT_EQ(FJournal::Take(), "Mode.PreLogin Mode.PostLogin Body.PossessedBy Mind.OnPossess");
    const APlayerController* Bob = Login("Bob");
    EXPECT_STREQ(*Bob->PlayerState->GetPlayerName(), "Bob");
    EXPECT_EQ(Bob->PlayerState->GetPlayerId(), 2);
    EXPECT_EQ(Bob->GetPawn()->GetPlayerState(), Bob->PlayerState);
    EXPECT_EQ(World->GetGameState()->PlayerArray, (TArray<APlayerState*>{Ada->PlayerState, Bob->PlayerState}));
    EXPECT_EQ(World->GetFirstPlayerController(), Ada);
    EXPECT_EQ(Mode().GetNumPlayers(), 2);
}

TEST_F(LoggingIn, NeedsNoPawnOrPlayerState)
{
    Mode().DefaultPawnClass = nullptr;
    Mode().PlayerStateClass = nullptr;
    APlayerController* Ada = Login("Ada");
    EXPECT_STREQ(*Ada->GetPlayerName(), "Ada");
    EXPECT_TRUE(Ada->GetPawn() == nullptr && Ada->PlayerState == nullptr);
    Ada->Destroy();
    ExpectNoTraceOfPlayers();
}

TEST_F(LoggingIn, PreLoginSeesAnyNameAsItIsAndAnIdOnlyIfItIsProven)
{
    Login("Zoë?Admin=1%3F");
    EXPECT_STREQ(*Mode().Applicant, "Zoë?Admin=1%3F|127.0.0.1:9|");
    Login("Ada", true);
    EXPECT_STREQ(*Mode().Applicant, "Ada|127.0.0.1:9|Ada");
    EXPECT_STREQ(*UGameplayStatics::ParseOption("?Name=Ada?Team=Red", "team"), "Red");
    EXPECT_STREQ(*UGameplayStatics::ParseOption("?Name=Ada", "Team"), "");
}

TEST_F(LoggingIn, ARefusalLeavesNothingBehind)
{
    Mode().Refusal = "closed for lunch";
    EXPECT_EQ(Login("Ada"), nullptr);
    EXPECT_STREQ(*Refusal, "closed for lunch");
    EXPECT_EQ(FJournal::Take(), "Mode.PreLogin");
    ExpectNoTraceOfPlayers();
}

TEST_F(LoggingIn, APreLoginThatThrowsRefusesWithoutTellingThePlayerWhy)
{
    const Troupe::FLogCapture Log;
    FJournal::Scripts["Mode.PreLogin"] = Throw;
    EXPECT_EQ(Login("Ada"), nullptr);
    EXPECT_STREQ(*Refusal, "the game failed to log the player in");
    EXPECT_TRUE(Log.Contains("boom"));
    ExpectNoTraceOfPlayers();
}

TEST_F(LoggingIn, AClassThatCannotBeSpawnedLeavesNothingBehind)
{
    const Troupe::FLogCapture Log;
    Mode().PlayerStateClass = AUnfinishedState::StaticClass();
    EXPECT_EQ(Login("Ada"), nullptr);
    EXPECT_TRUE(Log.Contains("AUnfinishedState is abstract"));
    ExpectNoTraceOfPlayers();

    Mode().PlayerStateClass = APlayerState::StaticClass();
    Mode().PlayerControllerClass = nullptr;
    EXPECT_EQ(Login("Ada"), nullptr);
    ExpectNoTraceOfPlayers();
}

TEST_F(LoggingIn, PostLoginMayDestroyThePlayer)
{
    FJournal::Scripts["Mode.PostLogin"] = [](UObject& Player) { Player.MarkAsGarbage(); };
    Login("Ada");
    EXPECT_EQ(FJournal::Take(), "Mode.PreLogin Mode.PostLogin Mode.Logout");
    ExpectNoTraceOfPlayers();
}

TEST_F(LoggingOut, TheHookSeesThePawnAndPlayerStateAlsoWhenTheWorldEnds)
{
    int32 Whole = 0;
    FJournal::Scripts["Mode.Logout"] = [&](UObject& Object)
    {
        const AController& Player = *Cast<AController>(&Object);
        Whole += static_cast<int32>(IsValid(Player.GetPawn()) && IsValid(Player.PlayerState));
    };
    Login("Ada")->Destroy();
    EXPECT_EQ(Whole, 1);
    ExpectNoTraceOfPlayers();

    Login("Bob");
    Login("Cy");
    FWorldAccess::EndPlay(*World);
    EXPECT_EQ(Whole, 3);
}

TEST_F(LoggingOut, APawnThatTheHookLetsGoOfStaysInTheWorld)
{
    FJournal::Scripts["Mode.Logout"] = [](UObject& Player) { Cast<AController>(&Player)->UnPossess(); };
    Login("Ada")->Destroy();
    EXPECT_EQ(Count<ABody>(), 1);
}

TEST_F(LoggingOut, AGameThatRespawnsOnDeathDoesNotRespawnWhoeverIsLeaving)
{
    FJournal::Scripts["Mind.OnUnPossess"] = [&](UObject& Player) { Mode().RestartPlayer(Cast<AController>(&Player)); };
    APlayerController* Ada = Login("Ada");
    Ada->GetPawn()->Destroy();
    EXPECT_TRUE(IsValid(Ada->GetPawn()));
    Ada->Destroy();
    ExpectNoTraceOfPlayers();
}

TEST_F(LoggingOut, TheHookMayThrowOrRemoveTheOtherPlayers)
{
    const Troupe::FLogCapture Log;
    FJournal::Scripts["Mode.Logout"] = [&](UObject& Exiting)
    {
        for (AMind* Player : TActorRange<AMind>(World.get()))
        {
            Player->Destroy();
        }
        Throw(Exiting);
    };
    Login("Ada");
    Login("Bob")->Destroy();
    EXPECT_EQ(Log.GetLines().size(), 2U);
    ExpectNoTraceOfPlayers();
}
