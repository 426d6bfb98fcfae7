#include "WorldFixture.h"

namespace
{
using Spawning = FWorldFixture;
using Ticking = FWorldFixture;
using Destroying = FWorldFixture;
using LifeSpan = FWorldFixture;
using Iterating = FWorldFixture;
using Components = FWorldFixture;
using Owners = FWorldFixture;

/// Every callback of a machine named M, in the order of its life.
const char* const Callbacks[] = {"M.Init",    "Gear.BeginPlay", "M.BeginPlay",  "M.Tick",
                                 "Gear.Tick", "M.EndPlay",      "Gear.EndPlay", "M.Destroyed"};

AActor& ActorOf(UObject& Object)
{
    return Object.IsA<AActor>() ? *Cast<AActor>(&Object) : *Cast<UActorComponent>(&Object)->GetOwner();
}

int32 CountIn(const std::string& Text, const std::string& Part)
{
    const size_t Found = Text.find(Part);
    return Found == std::string::npos ? 0 : 1 + CountIn(Text.substr(Found + 1), Part);
}

class EveryCallback : public FWorldFixture
{
protected:
    /// Takes a machine through two ticks and its destruction, with `Script` in one callback.
    std::string Live(const char* Callback, std::function<void(UObject&)> Script)
    {
        Restart();
        FJournal::Scripts[Callback] = std::move(Script);
        const TWeakObjectPtr<AMachine> Machine = Spawn<AMachine>("M");
        Tick(2);
        if (Machine.IsValid())
        {
            Machine->Destroy();
        }
        Tick(2);
        return FJournal::Take();
    }
};
}

TEST_F(Spawning, ComponentsBeginBeforeTheirActorAndEndAfterIt)
{
    AMachine* Machine = Spawn<AMachine>("M");
    EXPECT_EQ(FJournal::Take(), "M.Init Gear.BeginPlay M.BeginPlay");
    EXPECT_EQ(WatchTicks(), "M.Tick Gear.Tick");
    EXPECT_EQ(Watch([&] { Machine->Destroy(); }), "M.EndPlay Gear.EndPlay M.Destroyed");
    EXPECT_EQ(WatchTicks(), "");
}

TEST_F(Spawning, BeginPlaySeesTheWorldTheTransformAndTheOwner)
{
    AActor* Owner = Spawn("Owner");
    FJournal::Scripts["A.BeginPlay"] = [&](UObject& Object)
    {
        const AActor& Actor = ActorOf(Object);
        EXPECT_EQ(Actor.GetWorld(), World.get());
        EXPECT_EQ(Actor.GetActorLocation(), FVector(1, 2, 3));
        EXPECT_EQ(Actor.GetActorRotation(), FRotator(0, -90, 0));
        EXPECT_EQ(Actor.GetOwner(), Owner);
        EXPECT_TRUE(Actor.HasAuthority() && Actor.GetLocalRole() == ROLE_Authority);
    };
    EXPECT_EQ(Watch([&] { World->SpawnActor<AWitness>(FVector(1, 2, 3), FRotator(0, 270, 0), {"A", Owner}); }),
              "A.Init A.BeginPlay");
}

TEST_F(Spawning, ADeferredActorNeitherBeginsNorTicksUntilItIsFinishedOnce)
{
    auto* Actor = World->SpawnActorDeferred<AWitness>(AWitness::StaticClass(), FTransform());
    EXPECT_EQ(WatchTicks(), "");
    Actor->FinishSpawning(FTransform(FVector(5, 0, 0)));
    Actor->FinishSpawning(FTransform(FVector(6, 0, 0)));
    EXPECT_EQ(FJournal::Take(), "Witness_0.Init Witness_0.BeginPlay");
    EXPECT_EQ(Actor->GetActorLocation(), FVector(5, 0, 0));
}

TEST_F(Spawning, TheGivenScaleMultipliesTheConstructorsWhetherDeferredOrNot)
{
    const FTransform Transform(FQuat(), FVector(), FVector(3));
    auto* Deferred = World->SpawnActorDeferred<AMachine>(AMachine::StaticClass(), Transform);
    Deferred->FinishSpawning(Transform);
    EXPECT_EQ(Deferred->GetActorScale3D(), FVector(6));
    EXPECT_EQ(World->SpawnActor(AMachine::StaticClass(), Transform)->GetActorScale3D(), FVector(6));
}

TEST_F(Spawning, ABadClassIsRefusedByName)
{
    EXPECT_EQ(ErrorOf([&] { World->SpawnActor(nullptr); }), "cannot spawn a null class as AActor");
    EXPECT_EQ(ErrorOf([&] { World->SpawnActor<APawn>(AWitness::StaticClass()); }), "cannot spawn AWitness as APawn");
    EXPECT_EQ(ErrorOf([&] { World->SpawnActor<AUnfinishedState>(); }),
              "AUnfinishedState is abstract, so no object of it can be made");
    EXPECT_EQ(Count<AActor>(), 0);
}

TEST_F(Spawning, AnIdIsNeverReusedAndFindsOnlyALivingActor)
{
    AActor* First = Spawn("A");
    const FActorId Id = First->GetActorId();
    EXPECT_EQ(World->FindActor(Id), First);
    First->Destroy();
    EXPECT_EQ(World->FindActor(Id), nullptr);
    Tick();
    EXPECT_NE(Spawn("A")->GetActorId(), Id);
    EXPECT_EQ(World->FindActor(FActorId{}), nullptr);
}

TEST_F(Spawning, WorldsShareNothing)
{
    const auto Other = FWorldAccess::Create(NM_Standalone, nullptr);
    Other->SpawnActor<AWitness>();
    EXPECT_EQ(WatchTicks(), "");
    EXPECT_EQ(Count<AActor>(), 0);
    EXPECT_EQ(Other->GetTimeSeconds(), 0);
}

TEST_F(Spawning, AClassDefaultObjectHasItsComponentsButNoWorldAndNoPlay)
{
    const AMachine* Default = GetDefault<AMachine>();
    EXPECT_EQ(Default->FindComponentByClass<UGear>(), Default->Gear);
    EXPECT_EQ(Default->GetWorld(), nullptr);
    EXPECT_EQ(FJournal::Take(), "");
}

TEST_F(Spawning, RpcsRunOnTheSpotWithoutANetwork)
{
    AWitness* Actor = Spawn("A");
    FJournal::Take();
    Actor->ServerPoke();
    Actor->ClientPoke();
    Actor->MulticastPoke();
    EXPECT_EQ(FJournal::Take(), "A.Server A.Client A.Multicast");
}

TEST_F(Ticking, NeedsCanEverTickAndCanBePaused)
{
    auto* Never = World->SpawnActorDeferred<AWitness>(AWitness::StaticClass(), FTransform());
    Never->PrimaryActorTick.bCanEverTick = false;
    Never->FinishSpawning(FTransform());
    Never->SetActorTickEnabled(true);
    AMachine* Machine = Spawn<AMachine>("M");
    Machine->SetActorTickEnabled(false);
    EXPECT_EQ(WatchTicks(), "Gear.Tick");
    Machine->SetActorTickEnabled(true);
    Machine->Gear->SetComponentTickEnabled(false);
    EXPECT_EQ(WatchTicks(), "M.Tick");
    EXPECT_FLOAT_EQ(Machine->LastDelta, 1.f / 30);
    EXPECT_DOUBLE_EQ(World->GetTimeSeconds(), 2.0 / 30);
}

TEST_F(Ticking, ThatStartsDisabledCanBeEnabledBeforePlayBegins)
{
    for (const bool bEnable : {false, true})
    {
        Restart();
        FJournal::Scripts["M.Init"] = [&](UObject& Object)
        {
            AMachine& Machine = *Cast<AMachine>(&Object);
            Machine.PrimaryActorTick.bStartWithTickEnabled = false;
            Machine.Gear->PrimaryComponentTick.bStartWithTickEnabled = false;
            Machine.SetActorTickEnabled(bEnable);
            Machine.Gear->SetComponentTickEnabled(bEnable);
        };
        Spawn<AMachine>("M");
        EXPECT_EQ(WatchTicks(), bEnable ? "M.Tick Gear.Tick" : "");
    }
}

TEST_F(Ticking, AtAnIntervalIsGivenAllTheTimeSinceTheLast)
{
    AWitness* Actor = Spawn("A");
    Actor->PrimaryActorTick.TickInterval = 0.1f;
    EXPECT_EQ(WatchTicks(8), "A.Tick A.Tick");
    EXPECT_EQ(WatchTicks(1), "A.Tick");
    EXPECT_FLOAT_EQ(Actor->LastDelta, 0.1f);
}

TEST_F(Ticking, SkipsWhatWasSpawnedOrDestroyedEarlierInTheTick)
{
    Spawn("A");
    AActor* Victim = Spawn("B");
    FJournal::Scripts["A.Tick"] = [&](UObject&)
    {
        Victim->Destroy();
        Victim = Spawn("C");
    };
    EXPECT_EQ(WatchTicks(), "A.Tick B.EndPlay B.Destroyed C.Init C.BeginPlay");
}

TEST_F(Destroying, InvalidatesAtOnceAndNullsPropertiesOnceTheTickIsOver)
{
    AWitness* Hunter = Spawn("Hunter");
    Hunter->Target = Spawn("Prey");
    const TWeakObjectPtr<AActor> Weak = Hunter->Target;
    EXPECT_EQ(Watch([&] { EXPECT_TRUE(Hunter->Target->Destroy() && Hunter->Target->Destroy()); }),
              "Prey.EndPlay Prey.Destroyed");
    EXPECT_FALSE(IsValid(Hunter->Target) || Weak.IsValid());
    EXPECT_STREQ(*Hunter->Target->GetName(), "Prey");
    Tick();
    EXPECT_EQ(Hunter->Target, nullptr);
}

TEST_F(Destroying, TwoActorsThatDestroyEachOtherEndOnceEach)
{
    AActor* A = Spawn("A");
    AActor* B = Spawn("B");
    FJournal::Scripts["A.EndPlay"] = [&](UObject&) { B->Destroy(); };
    FJournal::Scripts["B.EndPlay"] = [&](UObject&) { A->Destroy(); };
    EXPECT_EQ(Watch([&] { A->MarkAsGarbage(); }), "A.EndPlay B.EndPlay B.Destroyed A.Destroyed");
}

TEST_F(Destroying, AnActorThatDestroysItselfAtOnceSpawnsAsNull)
{
    FJournal::Scripts["A.BeginPlay"] = [](UObject& Actor) { ActorOf(Actor).Destroy(); };
    EXPECT_EQ(Spawn("A"), nullptr);
}

TEST_F(Destroying, TheWorldEndsItsNewestActorFirstAndSpawnsNoMore)
{
    Spawn("A");
    Spawn("B");
    FJournal::Scripts["B.EndPlay"] = [&](UObject&) { EXPECT_EQ(Spawn("C"), nullptr); };
    EXPECT_EQ(Watch([&] { FWorldAccess::EndPlay(*World); }), "B.EndPlay(Quit) A.EndPlay(Quit)");
}

TEST_F(EveryCallback, MayDestroyItsActorWhichEndsExactlyWhatHadBegun)
{
    for (const char* Callback : Callbacks)
    {
        const std::string Life = Live(Callback, [](UObject& Object) { ActorOf(Object).Destroy(); });
        SCOPED_TRACE(Callback + (": " + Life));
        EXPECT_EQ(CountIn(Life, "M.EndPlay"), CountIn(Life, "M.BeginPlay"));
        EXPECT_EQ(CountIn(Life, "Gear.EndPlay"), CountIn(Life, "Gear.BeginPlay"));
        EXPECT_EQ(CountIn(Life, "M.Destroyed"), 1);
        EXPECT_TRUE(Life.ends_with("M.Destroyed"));
    }
}

TEST_F(EveryCallback, MayDestroyAndAddComponents)
{
    const auto Refit = [](UObject& Object)
    {
        AMachine& Machine = *Cast<AMachine>(&ActorOf(Object));
        if (Machine.Gear != nullptr)
        {
            Machine.Gear->DestroyComponent();
        }
        NewObject<UGear>(&Machine, "Spare")->RegisterComponent();
    };
    for (const char* Callback : Callbacks)
    {
        const std::string Life = Live(Callback, Refit);
        SCOPED_TRACE(Callback + (": " + Life));
        EXPECT_EQ(CountIn(Life, "Gear.EndPlay"), CountIn(Life, "Gear.BeginPlay"));
        EXPECT_EQ(CountIn(Life, "Spare.EndPlay"), CountIn(Life, "Spare.BeginPlay"));
        EXPECT_TRUE(Life.ends_with("M.Destroyed"));
    }
}

TEST_F(EveryCallback, MaySpawnManyActorsThatItOwns)
{
    const auto Breed = [&](UObject& Object)
    {
        for (int32 Index = 0; Index < 100; ++Index)
        {
            Spawn("Child", &ActorOf(Object));
        }
    };
    for (const char* Callback : Callbacks)
    {
        SCOPED_TRACE(Callback);
        const int32 Broods = CountIn(Live(Callback, Breed), Callback);
        EXPECT_EQ(Count<AWitness>(), 100 * Broods);
        EXPECT_EQ(TActorIterator<AWitness>(World.get())->GetOwner(), nullptr);
    }
}

TEST_F(EveryCallback, MayThrowWhichIsLoggedAndChangesNothingElse)
{
    const std::string Undisturbed = Live("", nullptr);
    for (const std::string Callback : Callbacks)
    {
        SCOPED_TRACE(Callback);
        const Troupe::FLogCapture Log;
        EXPECT_EQ(Live(Callback.c_str(), Throw), Undisturbed);
        EXPECT_TRUE(Log.Contains(" of " + Callback.substr(0, Callback.find('.')) + " threw: boom"));
    }
    const Troupe::FLogCapture Log;
    EXPECT_EQ(Live("M.Tick", [](UObject&) { throw 7; }), Undisturbed);
    EXPECT_TRUE(Log.Contains("AMachine::Tick of M threw"));
}

TEST_F(LifeSpan, EndsOnTheTickThatItRunsOutAlsoAfterThirtyDays)
{
    for (const double Start : {0.0, 30 * 86400.0})
    {
        FWorldAccess::Tick(*World, Start);
        const TWeakObjectPtr<AActor> Actor = Spawn("A");
        Actor->SetLifeSpan(0.1f);
        Tick(2);
        EXPECT_NEAR(Actor->GetLifeSpan(), 1.0 / 30, 1e-6);
        EXPECT_EQ(WatchTicks(), "A.EndPlay A.Destroyed");
    }
}

TEST_F(LifeSpan, CanBeReplacedOrTakenBack)
{
    const TWeakObjectPtr<AActor> Extended = Spawn("A");
    const TWeakObjectPtr<AActor> Spared = Spawn("B");
    Extended->SetLifeSpan(0.1f);
    Extended->SetLifeSpan(1);
    Spared->SetLifeSpan(0.1f);
    Spared->SetLifeSpan(0);
    Tick(29);
    EXPECT_TRUE(Extended.IsValid());
    Tick();
    EXPECT_FALSE(Extended.IsValid());
    ASSERT_TRUE(Spared.IsValid());
    EXPECT_EQ(Spared->GetLifeSpan(), 0);
}

TEST_F(LifeSpan, ThatIsSetEarlyCountsFromBeginPlay)
{
    auto* Actor = World->SpawnActorDeferred<AWitness>(AWitness::StaticClass(), FTransform());
    Actor->SetLifeSpan(1);
    Tick(60);
    Actor->FinishSpawning(FTransform());
    EXPECT_FLOAT_EQ(Actor->GetLifeSpan(), 1);
}

TEST_F(LifeSpan, IsForgottenWhenTheActorIsDestroyedFirst)
{
    AActor* Actor = Spawn("A");
    Actor->SetLifeSpan(0.1f);
    FJournal::Scripts["A.EndPlay"] = [](UObject& Object) { ActorOf(Object).SetLifeSpan(0.1f); };
    Actor->Destroy();
    EXPECT_EQ(WatchTicks(10), "");
}

TEST_F(LifeSpan, AnActorThatSpawnsItsLikeAsItExpiresCannotHoldUpTheTick)
{
    FJournal::Scripts["A.BeginPlay"] = [](UObject& Actor) { ActorOf(Actor).SetLifeSpan(1e-20f); };
    FJournal::Scripts["A.EndPlay"] = [&](UObject&) { Spawn("A"); };
    Spawn("A");
    EXPECT_EQ(WatchTicks(), "A.EndPlay A.Init A.BeginPlay A.Destroyed");
}

TEST_F(Iterating, VisitsAClassAndItsSubclassesInOrderOfSpawning)
{
    const TArray<AActor*> Actors = {Spawn("A"), Spawn<APawn>("P"), Spawn<AMachine>("M"), Spawn("B")};
    TArray<AActor*> Seen;
    for (AWitness* Actor : TActorRange<AWitness>(World.get()))
    {
        Seen.Add(Actor);
    }
    EXPECT_EQ(Seen, (TArray<AActor*>{Actors[0], Actors[2], Actors[3]}));
    EXPECT_EQ(*TActorIterator<AActor>(World.get(), AMachine::StaticClass()), Actors[2]);
    EXPECT_FALSE(TActorIterator<APawn>(World.get(), AMachine::StaticClass()));
}

TEST_F(Iterating, AgainFindsWhatWasSpawnedSinceAndNotWhatWasFreed)
{
    AActor* First = Spawn("A");
    EXPECT_EQ(Count<AWitness>(), 1);
    AActor* Second = Spawn<AMachine>("M");
    Spawn<APawn>("P");
    First->Destroy();
    Tick();
    EXPECT_EQ(Troupe::Internal::GetActors(*World, AWitness::StaticClass()), TArray<AActor*>{Second});
    EXPECT_FALSE(TActorIterator<AActor>(World.get(), nullptr));
}

TEST_F(Iterating, SkipsWhatTheLoopDestroysOrSpawns)
{
    Spawn("A");
    AActor* Second = Spawn("B");
    Spawn("C");
    FString Seen;
    for (TActorIterator<AWitness> It(World.get()); It; ++It)
    {
        Second->Destroy();
        It->Destroy();
        for (int32 Index = 0; Index < 100; ++Index)
        {
            Spawn("New");
        }
        Seen += It->GetName();
    }
    EXPECT_STREQ(*Seen, "AC");
}

TEST_F(Components, OneAddedInPlayBeginsWhenRegisteredAndEndsWhenDestroyed)
{
    AWitness* Actor = Spawn("A");
    UGear* Gear = NewObject<UGear>(Actor, "Gear");
    EXPECT_EQ(WatchTicks(), "A.Tick");
    Gear->RegisterComponent();
    Gear->RegisterComponent();
    EXPECT_EQ(FJournal::Take(), "Gear.BeginPlay");
    EXPECT_EQ(Actor->GetComponents(), TArray<UActorComponent*>{Gear});
    EXPECT_EQ(Gear->GetWorld(), World.get());
    EXPECT_EQ(WatchTicks(), "A.Tick Gear.Tick");

    Gear->DestroyComponent();
    Gear->RegisterComponent();
    EXPECT_EQ(FJournal::Take(), "Gear.EndPlay");
    EXPECT_EQ(Actor->FindComponentByClass<UGear>(), nullptr);
    EXPECT_EQ(WatchTicks(), "A.Tick");
}

TEST_F(Components, OneWithoutAnActorCannotBeRegistered)
{
    EXPECT_EQ(ErrorOf([&] { NewObject<UGear>(World.get(), "Gear")->RegisterComponent(); }),
              "Gear cannot be registered: make it with an actor as its outer");
}

TEST_F(Owners, FormChainsButNoRings)
{
    AActor* Top = Spawn("Top");
    AActor* Bottom = Spawn("Bottom", Spawn("Middle", Top));
    EXPECT_TRUE(Bottom->IsOwnedBy(Top) && Bottom->IsOwnedBy(Bottom));
    EXPECT_FALSE(Top->IsOwnedBy(Bottom) || Bottom->IsOwnedBy(nullptr));
    EXPECT_EQ(ErrorOf([&] { Top->SetOwner(Bottom); }), "Top cannot be owned by Bottom, which it owns");
    EXPECT_THROW(Top->SetOwner(Top), Troupe::FError);
    EXPECT_EQ(Top->GetOwner(), nullptr);
}

TEST_F(Owners, ADestroyedOneLetsGoOfWhatItStillOwnsAndTakesNoMore)
{
    AActor* Old = Spawn("Old");
    AActor* New = Spawn("New");
    AActor* Kept = Spawn("Kept", Old);
    AActor* Given = Spawn("Given", Old);
    Spawn("Lost", Old)->Destroy();
    Given->SetOwner(New);
    Tick();
    Old->Destroy();
    EXPECT_EQ(Kept->GetOwner(), nullptr);
    EXPECT_EQ(Given->GetOwner(), New);
    Given->SetOwner(Old);
    EXPECT_EQ(Given->GetOwner(), nullptr);
}
