#include "WorldState.h"

#include "FlowAccess.h"
#include "LookAhead.h"

namespace Troupe::Internal
{
namespace
{
/// Set in the ids of a client's own actors, which keeps them apart from the server's.
constexpr uint64 ClientActorBit = uint64{1} << 63;

void EndPlayOf(UActorComponent& Component, EEndPlayReason::Type Reason)
{
    RunScriptHook(Component, EScriptHook::EndPlay, &Reason);
    RunGameCode(Component, "EndPlay", [&] { Component.EndPlay(Reason); });
}
}

FWorldState* FWorldState::Of(const AActor& Actor)
{
    return Actor.ActorWorld != nullptr ? &FWorldAccess::GetState(*Actor.ActorWorld) : nullptr;
}

AActor& FWorldState::Add(UWorld& World, const UClass& Class, const FName& Name, FActorId Id)
{
    const bool bMirror = Mode == NM_Client && Id != FActorId{};
    auto& Actor = static_cast<AActor&>(*NewObject(&World, &Class, *AActor::StaticClass(), Name, bMirror));
    Actor.ActorWorld = &World;
    Actor.ActorId = Id != FActorId{} ? Id : FActorId{++LastActorId | (Mode == NM_Client ? ClientActorBit : 0)};
    FObjects::GetSaveId(Actor) = static_cast<uint64>(Actor.ActorId);
    Actors.Add(&Actor);
    ActorsByClass.Add(Actor);
    ActorsById[Actor.ActorId] = &Actor;
    for (UActorComponent* Component : Actor.OwnedComponents)
    {
        Actor.ListComponent(*Component);
    }
    return Actor;
}

void FWorldState::Finish(std::span<AActor* const> Spawned)
{
    std::ranges::for_each(Spawned, [this](AActor* Actor) { Initialize(*Actor); });
    std::ranges::for_each(Spawned, [this](AActor* Actor) { BeginPlay(*Actor); });
}

void FWorldState::Initialize(AActor& Actor)
{
    if (Actor.bBeingDestroyed || std::exchange(Actor.bFinishedSpawning, true))
    {
        return;
    }
    TimerManager.Resume(Actor);
    NoteChanged(Actor);
    Actor.LinkToFramework();
    Scene.Add(Actor);
    if (!Actor.bBeingDestroyed)
    {
        RunGameCode(Actor, "PostInitializeComponents", [&] { Actor.PostInitializeComponents(); });
    }
}

void FWorldState::BeginPlay(AActor& Actor)
{
    if (Actor.bBegunPlay)
    {
        return;
    }
    // A component's BeginPlay may add and remove others, so each round looks afresh.
    const auto IsWaiting = [](const UActorComponent* Component) { return !Component->bBegunPlay; };
    for (int32 Index = 0; !Actor.bBeingDestroyed && (Index = Actor.OwnedComponents.IndexOfByPredicate(IsWaiting)) >= 0;)
    {
        BeginPlay(*Actor.OwnedComponents[Index]);
    }
    if (Actor.bBeingDestroyed)
    {
        return;
    }

    Actor.bBegunPlay = true;
    FFlowAccess::RestoreState(Actor);
    StartTicking(Actor);
    if (Actor.InitialLifeSpan > 0 && Actor.LifeEndSeconds == 0 && !Actor.bRestored)
    {
        SetLifeSpan(Actor, Actor.InitialLifeSpan);
    }
    RunGameCode(Actor, "BeginPlay", [&] { Actor.BeginPlay(); });
    RunScriptHook(Actor, EScriptHook::BeginPlay);
    FFlowAccess::StartState(Actor);
}

void FWorldState::StartTicking(AActor& Actor)
{
    FTickFunction& Function = Actor.PrimaryActorTick;
    if ((Function.bCanEverTick || FFlowAccess::TicksInStates(Actor) ||
         FindScriptHook(Actor, EScriptHook::Tick) != nullptr) &&
        !std::exchange(Function.bListed, true))
    {
        Function.Start();
        TickingActors.Add(&Actor);
    }
}

void FWorldState::StartTicking(UActorComponent& Component)
{
    FTickFunction& Function = Component.PrimaryComponentTick;
    if ((Function.bCanEverTick || FindScriptHook(Component, EScriptHook::Tick) != nullptr) &&
        !std::exchange(Function.bListed, true))
    {
        Function.Start();
        TickingComponents.Add(&Component);
    }
}

void FWorldState::Remove(AActor& Actor, EEndPlayReason::Type Reason)
{
    if (std::exchange(Actor.bBeingDestroyed, true))
    {
        return;
    }
    // For the other reasons it lives on in a save, in the same state.
    if (Reason == EEndPlayReason::Destroyed || Reason == EEndPlayReason::LevelTransition)
    {
        FFlowAccess::EndLastState(Actor);
    }
    if (Actor.bBegunPlay)
    {
        RunScriptHook(Actor, EScriptHook::EndPlay, &Reason);
        RunGameCode(Actor, "EndPlay", [&] { Actor.EndPlay(Reason); });
    }
    for (UActorComponent* Component : TArray<UActorComponent*>(Actor.OwnedComponents))
    {
        if (Component->bBegunPlay && !std::exchange(Component->bBeingDestroyed, true))
        {
            EndPlayOf(*Component, Reason);
        }
    }
    if (Reason == EEndPlayReason::Destroyed || (Reason == EEndPlayReason::RemovedFromWorld && Actor.bMirror))
    {
        RunGameCode(Actor, "Destroyed", [&] { Actor.Destroyed(); });
    }
    Actor.UnlinkFromFramework();
    Scene.Remove(Actor);
    Systems.Remove(Actor);

    while (!Actor.OwnedActors.IsEmpty())
    {
        Actor.OwnedActors.Last()->SetOwner(nullptr);
    }
    // It keeps its own pointer to its owner: its last RPCs still have to find their way.
    UnlistFromOwner(Actor);
    LifeEnds.erase({Actor.LifeEndSeconds, Actor.ActorId});
    ActorsById.erase(Actor.ActorId);
    NoteChanged(Actor);
    FObjects::MarkAsGarbage(Actor);
    Agenda.EndAllOf(Actor);
    for (UActorComponent* Component : TArray<UActorComponent*>(Actor.OwnedComponents))
    {
        Agenda.EndAllOf(*Component);
    }
}

void FWorldState::UnlistFromOwner(const AActor& Actor)
{
    // From the back, which is the order in which an owner that ends lets go of very many.
    for (int32 Index = Actor.Owner != nullptr ? Actor.Owner->OwnedActors.Num() : 0; Index-- > 0;)
    {
        if (Actor.Owner->OwnedActors[Index] == &Actor)
        {
            return Actor.Owner->OwnedActors.RemoveAt(Index);
        }
    }
}

void FWorldState::BeginPlay(UActorComponent& Component)
{
    if (std::exchange(Component.bBegunPlay, true))
    {
        return;
    }
    StartTicking(Component);
    Scene.Add(Component);
    Systems.Add(Component);
    RunGameCode(Component, "BeginPlay", [&] { Component.BeginPlay(); });
    RunScriptHook(Component, EScriptHook::BeginPlay);
}

void FWorldState::Remove(UActorComponent& Component, EEndPlayReason::Type Reason)
{
    if (std::exchange(Component.bBeingDestroyed, true))
    {
        return;
    }
    if (Component.bBegunPlay)
    {
        EndPlayOf(Component, Reason);
    }
    if (FWorldState* State = Component.GetOwner() != nullptr ? Of(*Component.GetOwner()) : nullptr)
    {
        State->Scene.Remove(Component);
        State->Systems.Remove(Component);
    }
    if (std::exchange(Component.bRegistered, false))
    {
        Component.GetOwner()->OwnedComponents.Remove(&Component);
        Component.GetOwner()->ListComponent(Component);
    }
    FObjects::MarkAsGarbage(Component);
    if (const UWorld* World = Component.GetWorld())
    {
        FWorldAccess::GetState(*World).Agenda.EndAllOf(Component);
    }
}

void FWorldState::SetLifeSpan(AActor& Actor, double Seconds)
{
    LifeEnds.erase({Actor.LifeEndSeconds, Actor.ActorId});
    Actor.LifeEndSeconds = 0;
    if (Seconds > 0 && Actor.HasAuthority() && !Actor.bBeingDestroyed)
    {
        // Later than the tolerance, or an actor that spawns its like from EndPlay could keep one tick going for ever.
        Actor.LifeEndSeconds = TimeSeconds + std::max(Seconds, 2 * TimeTolerance);
        LifeEnds[{Actor.LifeEndSeconds, Actor.ActorId}] = &Actor;
    }
}

void FWorldState::NoteChanged(AActor& Actor)
{
    if (Mode == NM_DedicatedServer && IsValid(&Actor) && !std::exchange(Actor.bNetDriverTold, true))
    {
        ChangedActors.Add(&Actor);
    }
}

void FWorldState::NoteMoved(AActor& Actor)
{
    NoteChanged(Actor);
    for (AActor* Owned : Actor.OwnedActors)
    {
        if (Owned->bNetUseOwnerRelevancy)
        {
            NoteMoved(*Owned);
        }
    }
}

void FWorldState::NoteOwnerChanged(AActor& Actor)
{
    Actor.bNetUpdateForced = true;
    NoteChanged(Actor);
    for (AActor* Owned : Actor.OwnedActors)
    {
        NoteOwnerChanged(*Owned);
    }
}

double FWorldState::Advance(FTickFunction& Function) const
{
    if (!Function.bEnabled)
    {
        return -1;
    }
    Function.SecondsWaited += DeltaSeconds;
    return Function.SecondsWaited + TimeTolerance >= Function.TickInterval ? std::exchange(Function.SecondsWaited, 0)
                                                                           : -1;
}

void FWorldState::Tick(double InDeltaSeconds)
{
    DeltaSeconds = InDeltaSeconds;
    TimeSeconds += DeltaSeconds;

    // What begins play during this tick first ticks in the next.
    const int32 NumActors = TickingActors.Num();
    const int32 NumComponents = TickingComponents.Num();

    while (!LifeEnds.empty() && LifeEnds.begin()->first.first <= TimeSeconds + TimeTolerance)
    {
        LifeEnds.extract(LifeEnds.begin()).mapped()->Destroy();
    }
    Agenda.Tick();
    Systems.Tick(DeltaSeconds);
    for (int32 Index = 0; Index < NumActors; ++Index)
    {
        LookAheadAtActors(Index, [&](int32 Later) { return Later < NumActors ? TickingActors[Later] : nullptr; });
        AActor& Actor = *TickingActors[Index];
        if (const double Seconds = Advance(Actor.PrimaryActorTick); Seconds >= 0 && IsValid(&Actor))
        {
            RunGameCode(Actor, "Tick", [&] { FFlowAccess::Tick(Actor, static_cast<float>(Seconds)); });
        }
    }
    for (int32 Index = 0; Index < NumComponents; ++Index)
    {
        UActorComponent& Component = *TickingComponents[Index];
        FTickFunction& Function = Component.PrimaryComponentTick;
        if (const double Seconds = Advance(Function); Seconds >= 0 && IsValid(&Component))
        {
            auto Step = static_cast<float>(Seconds);
            if (Function.bCanEverTick)
            {
                RunGameCode(Component, "TickComponent",
                            [&] { Component.TickComponent(Step, LEVELTICK_All, &Function); });
            }
            RunScriptHook(Component, EScriptHook::Tick, &Step);
        }
    }
    Scene.EndTick();
}

void FWorldState::ForgetGarbage(const FObjectSet& Garbage)
{
    const auto IsGarbage = [&](const UObject* Object) { return Garbage.Contains(Object); };
    Actors.RemoveAll(IsGarbage);
    ActorsByClass.RemoveAll(IsGarbage);
    TickingActors.RemoveAll(IsGarbage);
    TickingComponents.RemoveAll(IsGarbage);
    Scene.ForgetGarbage();
}
}
