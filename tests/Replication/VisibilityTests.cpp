#include "SessionFixture.h"

namespace
{
using FlagTable = FSessionFixture;

/// Ada and Bob, who both stand at the origin, with their links tapped.
class FTwoPlayers : public FSessionFixture
{
protected:
    /// Gives each of the actor's own strings a value that no other message holds.
    static void Write(AActor* Actor, const char* Round)
    {
        for (const FProperty* Property : GetStrings(Actor))
        {
            *Property->ContainerPtrToValuePtr<FString>(Actor) = "<" + Property->GetName() + Round + ">";
        }
    }

    /// The properties whose value of that round was on the wire. The mirror must hold just those.
    static std::string ListSent(const FTestClient& Client, const FTap& Tap, const AActor* Actor, const char* Round)
    {
        TArray<FString> Names;
        for (const FProperty* Property : GetStrings(Actor))
        {
            const FString Value = "<" + Property->GetName() + Round + ">";
            EXPECT_EQ(*Property->ContainerPtrToValuePtr<FString>(&Mirror(Client, Actor)) == Value, Tap.Saw(*Value))
                << *Value;
            if (Tap.Saw(*Value))
            {
                Names.Add(Property->GetName());
            }
        }
        return *FString::Join(Names, " ");
    }

    static void SetTeam(const FTestClient& Client, int32 Team)
    {
        Cast<ATeamController>(Client.GetServerController())->Team = Team;
    }

    /// Who has a mirror of it once things have settled.
    std::string WhoSees(const AActor* Actor)
    {
        Wait(2);
        EXPECT_EQ(Session().FindDifference(), "");
        return std::string(Ada.Find(Actor) != nullptr ? "Ada" : "") + (Bob.Find(Actor) != nullptr ? "Bob" : "");
    }

    FTestClient& Ada = Join("Ada");
    FTestClient& Bob = Join("Bob");
    const FTap ToAda{Ada};
    const FTap ToBob{Bob};

private:
    static std::vector<const FProperty*> GetStrings(const AActor* Actor)
    {
        std::vector<const FProperty*> Strings;
        for (const FProperty& Property : Actor->GetClass()->GetProperties())
        {
            if (Property.GetSpec().Type->Kind == Troupe::Internal::ETypeKind::String)
            {
                Strings.push_back(&Property);
            }
        }
        return Strings;
    }
};

using Conditions = FTwoPlayers;
using Relevancy = FTwoPlayers;
using Dormancy = FTwoPlayers;

std::string_view BytesOf(const float& Number)
{
    return {reinterpret_cast<const char*>(&Number), sizeof Number};
}
}

TEST_F(FlagTable, EachRowIsInTheBytesSentOrNotAsItSays)
{
    FTestClient& Ada = Join("Ada");
    const FTap Tap(Ada);
    AFlagRows& Actor = *Spawn<AFlagRows>();
    const std::tuple<const char*, FString&, bool> Rows[] = {
        {"plain member", Actor.Plain, false},
        {"UPROPERTY()", Actor.Marked, false},
        {"Replicated", Actor.Replicated, true},
        {"Transient", Actor.Transient, false},
        {"Replicated, Transient", Actor.ReplicatedTransient, true},
        {"in a struct, plain", Actor.Sent.Plain, false},
        {"in a struct, UPROPERTY()", Actor.Sent.Marked, true},
        {"in a struct, NotReplicated", Actor.Sent.NotReplicated, false},
        {"in a struct, Transient", Actor.Sent.Transient, false},
        {"in a struct, Replicated, Transient", Actor.Sent.ReplicatedTransient, true},
        {"in an unsent struct, UPROPERTY()", Actor.Unsent.Marked, false},
        {"in an unsent struct, Replicated", Actor.Unsent.ReplicatedTransient, false}};

    for (const char* Round : {"at the spawn", "as a change"})
    {
        for (const auto& [Row, Value, bSent] : Rows)
        {
            Value = FString::Printf("<%s, %s>", Row, Round);
        }
        Actor.SentFloat += 1234.5678f;
        Actor.UnsentFloat -= 8765.4321f;
        Wait();
        for (const auto& [Row, Value, bSent] : Rows)
        {
            EXPECT_EQ(Tap.Saw(*Value), bSent) << *Value;
        }
        EXPECT_TRUE(Tap.Saw(BytesOf(Actor.SentFloat)));
        EXPECT_FALSE(Tap.Saw(BytesOf(Actor.UnsentFloat)));
    }
}

TEST_F(FlagTable, WhatIsNotSentIsEachSidesOwn)
{
    FTestClient& Ada = Join("Ada");
    auto* Actor = Deliver<AFlagRows>(Ada);
    AFlagRows& Seen = Mirror(Ada, Actor);
    Seen.Transient = Seen.Sent.Transient = Seen.Sent.NotReplicated = Seen.Sent.Plain = "mine";
    const uint64 Updates = Ada.GetStats().Updates;
    Actor->Transient = Actor->Marked = Actor->Sent.Transient = Actor->Sent.NotReplicated = "the server's";
    Wait();
    EXPECT_EQ(Ada.GetStats().Updates, Updates);

    Actor->Sent.Marked = "shared";
    Wait();
    EXPECT_STREQ(*Seen.Sent.Marked, "shared");
    EXPECT_STREQ(*(Seen.Transient + Seen.Sent.Transient + Seen.Sent.NotReplicated + Seen.Sent.Plain),
                 "minemineminemine");
}

TEST_F(Conditions, APossessedPawnTellsItsPlayerAndTheOthersDifferentThings)
{
    auto* Pawn = Spawn<AConditions>();
    Ada.GetServerController()->Possess(Pawn);
    Write(Pawn, "1");
    Wait();
    EXPECT_EQ(ListSent(Ada, ToAda, Pawn, "1"), "InitialOnly OwnerOnly AutonomousOnly InitialOrOwner");
    EXPECT_EQ(ListSent(Bob, ToBob, Pawn, "1"), "InitialOnly SkipOwner SimulatedOnly InitialOrOwner");
    Write(Pawn, "2");
    Wait();
    EXPECT_EQ(ListSent(Ada, ToAda, Pawn, "2"), "OwnerOnly AutonomousOnly InitialOrOwner");
    EXPECT_EQ(ListSent(Bob, ToBob, Pawn, "2"), "SkipOwner SimulatedOnly");
    ExpectConvergence(Ada);
    ExpectConvergence(Bob);
}

TEST_F(Conditions, AnActorAtTheEndOfAChainOfOwnersIsOwnedButNotAutonomous)
{
    AActor* Middle = Spawn();
    Middle->SetOwner(&PawnOf(Ada));
    auto* Actor = Spawn<AConditions>();
    Actor->SetOwner(Middle);
    Write(Actor, "1");
    Wait();
    EXPECT_EQ(ListSent(Ada, ToAda, Actor, "1"), "InitialOnly OwnerOnly SimulatedOnly InitialOrOwner");

    Middle->SetOwner(&PawnOf(Bob));
    Write(Actor, "2");
    Wait();
    EXPECT_EQ(ListSent(Ada, ToAda, Actor, "2"), "SkipOwner SimulatedOnly");
    EXPECT_EQ(ListSent(Bob, ToBob, Actor, "2"), "OwnerOnly SimulatedOnly InitialOrOwner");
}

TEST_F(Conditions, ANewOwnerGetsUnchangedSecretsAndTheOldOneKeepsItsLastButGetsNoMore)
{
    auto* Actor = SpawnFor<AConditions>(Ada);
    Actor->OwnerOnly = "first secret";
    Actor->SkipOwner = "gossip";
    Wait(5);
    ASSERT_FALSE(ToBob.Saw("first secret"));
    Actor->SetOwner(Bob.GetServerController());
    Bob.SetLink(BadLink);
    Wait(3);
    EXPECT_STREQ(*Mirror(Bob, Actor).OwnerOnly, "first secret");
    EXPECT_STREQ(*Mirror(Ada, Actor).SkipOwner, "gossip");

    Actor->OwnerOnly = "second secret";
    ExpectConvergence(Bob);
    EXPECT_FALSE(ToAda.Saw("second secret"));
    EXPECT_STREQ(*Mirror(Ada, Actor).OwnerOnly, "first secret");

    Actor->SetOwner(Ada.GetServerController());
    ExpectConvergence(Ada);
    EXPECT_STREQ(*Mirror(Ada, Actor).OwnerOnly, "second secret");
}

TEST_F(Conditions, InitialOnlyNeverChangesOnAMirrorButANewMirrorGetsTheValueOfItsDay)
{
    auto* Actor = Spawn<AConditions>();
    Actor->InitialOnly = "first";
    Tick();
    Actor->InitialOnly = "second";
    ExpectConvergence(Ada);
    EXPECT_STREQ(*Mirror(Ada, Actor).InitialOnly, "first");
    EXPECT_STREQ(*Mirror(Join("Cy"), Actor).InitialOnly, "second");
}

TEST_F(Conditions, TheDoRepLifetimeFormsSayTheSameAndAreNotRequired)
{
    auto* Actor = SpawnFor<APorted>(Ada);
    Write(Actor, "1");
    Wait();
    EXPECT_EQ(ListSent(Ada, ToAda, Actor, "1"), "Listed Unlisted OwnerOnly");
    EXPECT_EQ(ListSent(Bob, ToBob, Actor, "1"), "Listed Unlisted SkipOwner");
}

TEST_F(Conditions, ARuleShowsAPropertyToOneTeamAndFollowsThoseWhoChangeSides)
{
    SetTeam(Ada, 1);
    auto* Banner = Spawn<ABanner>();
    Write(Banner, "1");
    Wait();
    EXPECT_EQ(ListSent(Ada, ToAda, Banner, "1"), "Story Plan");
    EXPECT_EQ(ListSent(Bob, ToBob, Banner, "1"), "Story");

    SetTeam(Bob, 1);
    Wait();
    EXPECT_EQ(ListSent(Bob, ToBob, Banner, "1"), "Story Plan");
    SetTeam(Ada, 2);
    Write(Banner, "2");
    Wait();
    EXPECT_EQ(ListSent(Ada, ToAda, Banner, "2"), "Story");
    ExpectConvergence(Ada);
}

TEST_F(Conditions, ARuleOrRelevancyOverrideThatThrowsRevealsNothing)
{
    FJournal::Scripts["Server.Rule"] =
        FJournal::Scripts["Server.IsNetRelevantFor"] = [](UObject&) { throw std::runtime_error("boom"); };
    Spawn<ABanner>()->Plan = "attack at dawn";
    Spawn<ASpy>()->Story = "under the bridge";
    Wait();
    EXPECT_FALSE(ToAda.Saw("attack at dawn") || ToAda.Saw("under the bridge"));
    EXPECT_TRUE(Log.Contains("Banner_") && Log.Contains("Spy_"));
}

TEST_F(Relevancy, FollowsTheActorAndTheViewerAndLeaksNothingMeanwhile)
{
    AProbe* Probe = Spawn(Far);
    Probe->Story = "buried treasure";
    EXPECT_EQ(WhoSees(Probe), "");
    PawnOf(Bob).SetActorLocation(Far);
    EXPECT_EQ(WhoSees(Probe), "Bob");
    EXPECT_TRUE(ToBob.Saw("buried treasure") && !ToAda.Saw("buried treasure"));
    Probe->SetActorLocation(FVector(0, -14'000, 0));
    EXPECT_EQ(WhoSees(Probe), "Ada");
    Probe->SetActorLocation(FVector(0, 0, 20'000));
    EXPECT_EQ(WhoSees(Probe), "");
}

TEST_F(Relevancy, EndPlayTellsOutOfRangeFromDestroyed)
{
    AProbe* Probe = Spawn();
    Wait();
    PawnOf(Bob).SetActorLocation(Far);
    Wait();
    Probe->Destroy();
    Wait();
    EXPECT_EQ(Journal(Ada), "BeginPlay EndPlay(Destroyed)");
    EXPECT_EQ(Journal(Bob), "BeginPlay EndPlay(RemovedFromWorld)");
}

TEST_F(Relevancy, EachActorHasItsOwnCullDistanceWithHysteresis)
{
    PawnOf(Bob).SetActorLocation(FVector(0, 0, -1e9));
    for (const float Distance : {100.f, 15'000.f, 1e6f})
    {
        AProbe* Probe = Spawn(FVector(-1.05 * Distance, 0, 0));
        Probe->NetCullDistanceSquared = Distance * Distance;
        for (const auto& [Share, Seers] : {std::pair{1.05, ""}, {0.98, "Ada"}, {1.08, "Ada"}, {1.12, ""}, {1.05, ""}})
        {
            Probe->SetActorLocation(FVector(-0.6, 0.8, 0) * Share * Distance);
            EXPECT_EQ(WhoSees(Probe), Seers) << Share << " of " << Distance;
        }
    }
}

TEST_F(Relevancy, APlayerWithoutAPawnViewsFromTheOrigin)
{
    const AProbe* Probe = Spawn();
    PawnOf(Ada).SetActorLocation(Far);
    EXPECT_EQ(WhoSees(Probe), "Bob");
    PawnOf(Ada).Destroy();
    EXPECT_EQ(WhoSees(Probe), "AdaBob");
    EXPECT_EQ(Ada.GetPawnId(), FActorId{});
}

TEST_F(Relevancy, SettingsThatChangeInPlayAreNoticedWithoutBeingAnnounced)
{
    AProbe* Probe = Spawn(Far);
    EXPECT_EQ(WhoSees(Probe), "");
    Probe->bAlwaysRelevant = true;
    EXPECT_EQ(WhoSees(Probe), "AdaBob");
    Probe->bAlwaysRelevant = false;
    EXPECT_EQ(WhoSees(Probe), "");
    Probe->NetCullDistanceSquared = 1e12f;
    EXPECT_EQ(WhoSees(Probe), "AdaBob");
    Probe->bReplicates = false;
    EXPECT_EQ(WhoSees(Probe), "");
    Probe->bReplicates = true;
    EXPECT_EQ(WhoSees(Probe), "AdaBob");
}

TEST_F(Relevancy, AnOwnerSeesItsActorAnywhereAndMayBeTheOnlyOne)
{
    EXPECT_EQ(WhoSees(SpawnFor(Ada, Far)), "Ada");
    AProbe* Private = Spawn();
    Private->bOnlyRelevantToOwner = true;
    EXPECT_EQ(WhoSees(Private), "");
    Private->SetOwner(&PawnOf(Bob));
    EXPECT_EQ(WhoSees(Private), "Bob");
    Ada.GetServerController()->Possess(&PawnOf(Bob));
    EXPECT_EQ(WhoSees(Private), "Ada");
}

TEST_F(Relevancy, AnActorCanBorrowItsOwners)
{
    AProbe* Knight = Spawn();
    AProbe* Sword = Spawn(Far);
    Sword->bNetUseOwnerRelevancy = true;
    Sword->SetOwner(Knight);
    PawnOf(Bob).SetActorLocation(Far);
    EXPECT_EQ(WhoSees(Sword), "Ada");
    Knight->SetActorLocation(-Far);
    EXPECT_EQ(WhoSees(Sword), "");
    Knight->bAlwaysRelevant = true;
    EXPECT_EQ(WhoSees(Sword), "AdaBob");
    Knight->Destroy();
    EXPECT_EQ(WhoSees(Sword), "Bob");
}

TEST_F(Relevancy, AnOverrideDecidesWhateverTheDistanceAlsoForWhatBorrowsIt)
{
    auto* Spy = Spawn<ASpy>();
    AProbe* Camera = Spawn();
    Camera->bNetUseOwnerRelevancy = true;
    Camera->SetOwner(Spy);
    EXPECT_EQ(WhoSees(Spy) + WhoSees(Camera), "");
    SetTeam(Bob, 1);
    Spy->SetActorLocation(Far);
    EXPECT_EQ(WhoSees(Spy) + WhoSees(Camera), "BobBob");
}

TEST_F(Relevancy, ADeferredActorIsNotSentUntilItIsFinished)
{
    auto* Probe = World().SpawnActorDeferred<AProbe>(AProbe::StaticClass(), FTransform(), Ada.GetServerController());
    EXPECT_EQ(WhoSees(Probe), "");
    Probe->FinishSpawning(FTransform());
    EXPECT_EQ(WhoSees(Probe), "AdaBob");
}

TEST_F(Dormancy, HoldsChangesBackUntilAFlushWhichSurvivesLoss)
{
    AProbe* Probe = Deliver(Ada);
    Probe->Health = 1;
    Probe->SetNetDormancy(DORM_DormantAll);
    Wait();
    Probe->Health = 2;
    Wait(3);
    EXPECT_EQ(Journal(Ada), "Health(100>1)");

    Probe->FlushNetDormancy();
    Ada.SetBlackout(true);
    Wait();
    Ada.SetBlackout(false);
    Probe->Health = 3;
    Wait(3);
    EXPECT_EQ(Journal(Ada), "Health(1>2)");

    Probe->SetNetDormancy(DORM_Awake);
    Wait();
    Probe->Health = 4;
    ExpectConvergence(Ada);
    EXPECT_EQ(Journal(Ada), "Health(2>3) Health(3>4)");
}

TEST_F(Dormancy, ADormantActorStillComesGoesAndIsDestroyed)
{
    AProbe* Probe = Spawn(Far);
    Probe->NetDormancy = DORM_Initial;
    Wait();
    Probe->Health = 1;
    PawnOf(Ada).SetActorLocation(Far);
    EXPECT_EQ(WhoSees(Probe), "Ada");
    PawnOf(Ada).SetActorLocation({});
    PawnOf(Bob).SetActorLocation(Far);
    EXPECT_EQ(WhoSees(Probe), "Bob");
    Probe->Destroy();
    Wait();
    EXPECT_EQ(Journal(Bob), "Health(100>1) BeginPlay EndPlay(Destroyed)");
}

TEST_F(Dormancy, AnActorThatSaysNeverCannotBePutToSleep)
{
    AProbe* Probe = Deliver(Ada);
    Probe->NetDormancy = DORM_Never;
    Probe->SetNetDormancy(DORM_DormantAll);
    Wait();
    Probe->Health = 1;
    Wait();
    EXPECT_EQ(Journal(Ada), "Health(100>1)");
}
