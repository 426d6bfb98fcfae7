#include "FlowAccess.h"

#include "LatentJob.h"
#include "WorldState.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>

#include <algorithm>

namespace Troupe::Internal
{
namespace
{
/// Past this GotoState throws, which also unwinds states that hand one call back and forth.
constexpr uint8 MaxStateChangesPerCall = 100;

const FName& GetNameOfState(const FClassState* State)
{
    return State != nullptr ? State->Name : NAME_None;
}

std::span<const FClassState::FOverride> GetOverridesOf(const FClassState* State, EStateSlot Slot)
{
    return State != nullptr ? State->GetOverrides(Slot) : std::span<const FClassState::FOverride>();
}
}

FFlowAccess::FCallScope::FCallScope(AActor& Actor) : Flow(Actor.ActorFlow)
{
    if (Flow.CallDepth++ == 0)
    {
        Flow.Changes = 0;
    }
}

void FFlowAccess::RestoreState(AActor& Actor)
{
    if (Actor.bRestored && Actor.ActorFlow.Phase == EStatePhase::Unstarted && !Actor.ActorState.IsNone())
    {
        const FClassState* State = Actor.GetClass()->GetStates().Find(Actor.ActorState);
        if (State == nullptr)
        {
            Log(ELogLevel::Warning, *(Actor.GetName() + " was saved in the state " + Actor.ActorState.ToString() +
                                      ", which " + Actor.GetClass()->GetName() + " no longer has"));
        }
        SetState(Actor, State);
    }
}

void FFlowAccess::StartState(AActor& Actor)
{
    FActorFlow& Flow = Actor.ActorFlow;
    if (Flow.Phase == EStatePhase::Running || Actor.bMirror || Actor.bBeingDestroyed)
    {
        return;
    }
    if (Flow.StateNumber != 0)
    {
        Flow.Phase = EStatePhase::Running;
        return StartStateCode(Actor);
    }
    const FStateTable& States = Actor.GetClass()->GetStates();
    GotoState(Actor,
              GetNameOfState(Flow.Phase == EStatePhase::Chosen ? States.Find(Actor.ActorState) : States.GetAuto()));
}

void FFlowAccess::GotoState(AActor& Actor, const FName& Name)
{
    const FClassState* Next = Actor.GetClass()->GetStates().Find(Name);
    if (Next == nullptr && !Name.IsNone())
    {
        throw FError(*(Actor.GetClass()->GetName() + " has no state named " + Name.ToString()));
    }
    FActorFlow& Flow = Actor.ActorFlow;
    if (Actor.bMirror || Actor.bBeingDestroyed)
    {
        return;
    }
    if (!Actor.bBegunPlay)
    {
        Flow.Phase = Actor.bRestored && Actor.ActorState == Name ? Flow.Phase : EStatePhase::Chosen;
        Actor.ActorState = GetNameOfState(Next);
        return;
    }
    const FClassState* Previous = GetState(Actor);
    if (Previous != nullptr && Next == Previous && Flow.Phase != EStatePhase::InEndState)
    {
        return;
    }
    if (Previous == nullptr && Next == nullptr)
    {
        Flow.Phase = EStatePhase::Running;
        Actor.ActorState = NAME_None;
        return;
    }

    // EndState and BeginState may go to another state themselves, and the newer wish wins.
    const FCallScope Call(Actor);
    CountChange(Actor, Name);
    const auto IsOvertaken = [&, Change = Flow.Changes] { return Flow.Changes != Change || Actor.bBeingDestroyed; };
    LeaveState(Actor, GetNameOfState(Next));
    if (IsOvertaken())
    {
        return;
    }
    SetState(Actor, Next);
    Flow.Phase = EStatePhase::Running;
    if (Actor.NetDormancy >= DORM_DormantAll)
    {
        Actor.FlushNetDormancy();
    }
    Notify(Actor, EStateSlot::BeginState, GetNameOfState(Previous));
    if (!IsOvertaken())
    {
        StartStateCode(Actor);
    }
}

void FFlowAccess::EndLastState(AActor& Actor)
{
    LeaveState(Actor, NAME_None);
}

void FFlowAccess::RenumberState(AActor& Actor)
{
    if (Actor.ActorFlow.StateNumber != 0)
    {
        const FName Name = Actor.ActorState;
        SetState(Actor, Actor.GetClass()->GetStates().Find(Name));
        Actor.ActorState = Name;
    }
}

void FFlowAccess::CatchUpWithClass(AActor& Actor, bool bRestartCode, bool bEnterAutoState)
{
    const bool bInState = Actor.ActorFlow.StateNumber != 0;
    const bool bLostState = !bInState && !Actor.ActorState.IsNone();
    if (bLostState || bRestartCode)
    {
        FWorldState::Of(Actor)->Agenda.End(std::exchange(Actor.ActorFlow.StateCode, {}));
    }
    if (bLostState || (!bInState && bEnterAutoState))
    {
        GotoState(Actor, GetNameOfState(Actor.GetClass()->GetStates().GetAuto()));
        Actor.FlushNetDormancy();
    }
    else if (bRestartCode)
    {
        StartStateCode(Actor);
    }
}

const FClassState* FFlowAccess::GetState(const AActor& Actor)
{
    const FStateTable& States = Actor.GetClass()->GetStates();
    if (Actor.bMirror)
    {
        return States.Find(Actor.ActorState);
    }
    return Actor.ActorFlow.StateNumber != 0 ? &States.GetAll()[Actor.ActorFlow.StateNumber - 1] : nullptr;
}

bool FFlowAccess::TicksInStates(const AActor& Actor)
{
    return !Actor.bMirror && Actor.GetClass()->GetStates().OverridesTick();
}

void FFlowAccess::Invoke(AActor& Actor, std::span<const FClassState::FOverride> Overrides, EStateSlot Slot,
                         void* const* Arguments, void* Result)
{
    if (!Overrides.empty())
    {
        return (*Overrides.front().Invoke)(&Actor, Arguments, Result);
    }
    switch (Slot)
    {
    case EStateSlot::BeginState:
        Actor.BeginState(*static_cast<const FName*>(Arguments[0]));
        return RunScriptHook(Actor, EScriptHook::BeginState, Arguments[0]);
    case EStateSlot::EndState:
        RunScriptHook(Actor, EScriptHook::EndState, Arguments[0]);
        return Actor.EndState(*static_cast<const FName*>(Arguments[0]));
    case EStateSlot::Tick:
        Actor.Tick(*static_cast<const float*>(Arguments[0]));
        return RunScriptHook(Actor, EScriptHook::Tick, Arguments[0]);
    case EStateSlot::Latent: return;
    default:
        const auto IsInSlot = [&](const UFunction* Function) { return Function->GetSpec().StateSlot == Slot; };
        const UFunction* Function = *std::ranges::find_if(Actor.GetClass()->GetFunctions(), IsInSlot);
        return Function->GetSpec().InvokeWithoutState(&Actor, Arguments, Result);
    }
}

bool FFlowAccess::TickState(AActor& Actor, float DeltaSeconds)
{
    const auto Overrides = GetState(Actor)->GetOverrides(EStateSlot::Tick);
    if (!Overrides.empty())
    {
        const FCallScope Call(Actor);
        void* const Argument = &DeltaSeconds;
        Invoke(Actor, Overrides, EStateSlot::Tick, &Argument, nullptr);
    }
    return !Overrides.empty();
}

void FFlowAccess::CountChange(AActor& Actor, const FName& Name)
{
    FActorFlow& Flow = Actor.ActorFlow;
    if (Flow.Changes == MaxStateChangesPerCall)
    {
        throw FError(*(Actor.GetName() + " cannot go from " + Actor.ActorState.ToString() + " to " + Name.ToString() +
                       ": it has changed state " + FString::FromInt(MaxStateChangesPerCall) + " times in one call"));
    }
    ++Flow.Changes;
}

void FFlowAccess::SetState(AActor& Actor, const FClassState* State)
{
    Actor.ActorState = GetNameOfState(State);
    Actor.ActorFlow.StateNumber =
        State != nullptr ? static_cast<uint16>(State - Actor.GetClass()->GetStates().GetAll().data() + 1) : 0;
}

void FFlowAccess::LeaveState(AActor& Actor, const FName& Next)
{
    FActorFlow& Flow = Actor.ActorFlow;
    if (Flow.StateNumber != 0 && std::exchange(Flow.Phase, EStatePhase::InEndState) != EStatePhase::InEndState)
    {
        // EndState comes first: a destructor in the code may call GotoState, which would then skip it.
        const FJobId Code = std::exchange(Flow.StateCode, {});
        Notify(Actor, EStateSlot::EndState, Next);
        FWorldState::Of(Actor)->Agenda.End(Code);
    }
}

void FFlowAccess::Notify(AActor& Actor, EStateSlot Slot, FName Other)
{
    if (const FClassState* State = GetState(Actor))
    {
        void* const Argument = &Other;
        RunGameCode(Actor, Slot == EStateSlot::BeginState ? "BeginState" : "EndState",
                    [&] { Invoke(Actor, State->GetOverrides(Slot), Slot, &Argument, nullptr); });
    }
}

void FFlowAccess::StartStateCode(AActor& Actor)
{
    if (const auto Overrides = GetOverridesOf(GetState(Actor), EStateSlot::Latent); !Overrides.empty())
    {
        // Called from within the job, because a function that returns FLatent need not be a coroutine itself.
        const auto Call = [&Actor, Overrides]
        {
            FLatent Code;
            Invoke(Actor, Overrides, EStateSlot::Latent, nullptr, &Code);
            return Code;
        };
        FLatentJob::Start(Actor, Call, &Actor.ActorFlow.StateCode);
    }
}

void InvokeInState(AActor& Actor, const UFunction& Function, void* const* Arguments, void* Result)
{
    const FFlowAccess::FCallScope Call(Actor);
    const FFunctionSpec& Spec = Function.GetSpec();
    const auto Overrides = GetOverridesOf(FFlowAccess::GetState(Actor), Spec.StateSlot);
    Overrides.empty() ? Spec.InvokeWithoutState(&Actor, Arguments, Result)
                      : (*Overrides.front().Invoke)(&Actor, Arguments, Result);
}

void InvokeOverridden(AActor& Actor, const UClass& Class, const FName& State, EStateSlot Slot, void* const* Arguments,
                      void* Result)
{
    // By the override's own state and not the current one, which it may have changed by now.
    const auto Overrides = GetOverridesOf(Actor.GetClass()->GetStates().Find(State), Slot);
    const auto Caller = std::ranges::find_if(Overrides, [&](const FClassState::FOverride& Each)
                                             { return Each.Class == &Class && Each.State == State; });
    FFlowAccess::Invoke(Actor, {Caller != Overrides.end() ? Caller + 1 : Caller, Overrides.end()}, Slot, Arguments,
                        Result);
}
}

void AActor::GotoState(const FName& NewState)
{
    Troupe::Internal::FFlowAccess::GotoState(*this, NewState);
}

bool AActor::IsInState(const FName& State) const
{
    const Troupe::Internal::FClassState* Step = GetClass()->GetStates().Find(ActorState);
    while (Step != nullptr && Step->Name != State)
    {
        Step = Step->Parent;
    }
    return Step != nullptr || ActorState == State;
}
