#include <Troupe/World/TimerManager.h>

#include "FlowAccess.h"
#include "WorldState.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>

namespace Troupe::Internal
{
/// A timer. If it has a function's name, its owner is an actor, and it keeps a copy of its timing there for saves.
class FTimerJob final : public FJob
{
public:
    /// A looping timer that is further behind than this skips the rest.
    static constexpr int32 MaxCallsPerTick = 100;

    FTimerJob(FAgenda& InAgenda, const UObject& InOwner, std::function<void()> InCallback, FNamedTimer InTiming)
        : FJob(InAgenda, InOwner), Callback(std::move(InCallback)), Timing(std::move(InTiming))
    {
    }

    const FNamedTimer& GetTiming() const { return Timing; }
    double GetRemaining() const
    {
        return Timing.bPaused ? Timing.Seconds : std::max(0.0, Timing.Seconds - Agenda.GetNow());
    }

    /// `Seconds` is as in FNamedTimer.
    void Set(double Seconds, bool bPaused)
    {
        Timing.Seconds = Seconds;
        Timing.bPaused = bPaused;
        Timing.Job = GetId();
        bPaused ? Agenda.Unschedule(*this) : Agenda.Schedule(*this, Seconds);
        if (!Timing.Function.IsNone())
        {
            FNamedTimer* Saved = GetSaved().FindByPredicate([this](const FNamedTimer& Each) { return IsCopy(Each); });
            Saved != nullptr ? void(*Saved = Timing) : void(GetSaved().Add(Timing));
        }
    }

    /// An actor that ends keeps its copies, because a player's controller is saved after that.
    void Clear()
    {
        if (!Timing.Function.IsNone())
        {
            GetSaved().RemoveAll([this](const FNamedTimer& Each) { return IsCopy(Each); });
        }
        Agenda.End(GetId());
    }

private:
    void Run() override
    {
        if (!Timing.bLoop)
        {
            Clear();
            return Call();
        }
        int32 Calls = 0;
        do
        {
            Set((++Calls < MaxCallsPerTick ? Timing.Seconds : Agenda.GetNow()) + Timing.Rate, false);
            Call();
        } while (Calls < MaxCallsPerTick && Agenda.IsDue(*this));
    }

    void Call() const
    {
        if (Callback)
        {
            RunGameCode(*OwnerKey, Timing.Function.IsNone() ? "a timer" : Timing.Function.View(), Callback);
        }
    }

    TArray<FNamedTimer>& GetSaved() const { return FFlowAccess::GetTimers(*static_cast<const AActor*>(OwnerKey)); }
    bool IsCopy(const FNamedTimer& Other) const { return Other.Function == Timing.Function; }

    std::function<void()> Callback;
    FNamedTimer Timing;
};

namespace
{
/// Null unless a timer can call it.
const UFunction* FindTimerFunction(const AActor& Actor, const FName& Name)
{
    const UFunction* Function = Actor.GetClass()->FindFunction(Name);
    return Function != nullptr && Function->GetSpec().Parameters.empty() ? Function : nullptr;
}

FTimerDelegate BindTimerFunction(AActor& Actor, const UFunction& Function)
{
    const auto Call = [&Actor, &Function]
    {
        using enum EFunctionFlags;
        // A Blueprint may have been reloaded since.
        const UFunction* Current =
            Function.GetSpec().bScripted ? FindTimerFunction(Actor, Function.GetSpec().Name) : &Function;
        if (Current != nullptr)
        {
            Current->HasAnyFunctionFlags(Server | Client | NetMulticast)
                ? RouteCall(Actor, *Current, nullptr)
                : Current->GetSpec().Invoke(&Actor, nullptr, nullptr);
        }
    };
    return FTimerDelegate::CreateWeakLambda(&Actor, Call);
}
}
}

using namespace Troupe::Internal;

void FTimerManager::SetTimer(FTimerHandle& Handle, FTimerDelegate Delegate, double Rate, bool bLoop, double FirstDelay)
{
    ClearTimer(Handle);
    if (Rate > 0)
    {
        const double Due = Agenda.GetNow() + (FirstDelay >= 0 ? FirstDelay : Rate);
        Handle = Start(std::move(Delegate), {.Rate = Rate, .Seconds = Due, .bLoop = bLoop});
    }
}

FTimerHandle FTimerManager::SetTimerForNextTick(FTimerDelegate Delegate)
{
    return Start(std::move(Delegate), {.Seconds = Agenda.GetNow()});
}

FTimerHandle FTimerManager::SetTimerByFunctionName(AActor* Actor, const FName& Function, double Rate, bool bLoop,
                                                   double FirstDelay)
{
    if (!IsValid(Actor))
    {
        return {};
    }
    const UFunction* Found = FindTimerFunction(*Actor, Function);
    if (Found == nullptr)
    {
        throw Troupe::FError(*("a timer cannot call " + Actor->GetClass()->GetName() + "::" + Function.ToString() +
                               ": it must be a UFUNCTION without parameters"));
    }
    ClearTimer(FindTimerByFunctionName(Actor, Function));
    if (Rate > 0)
    {
        const double Due = Agenda.GetNow() + (FirstDelay >= 0 ? FirstDelay : Rate);
        return Start(BindTimerFunction(*Actor, *Found), {Function, Rate, Due, bLoop});
    }
    return {};
}

FTimerHandle FTimerManager::FindTimerByFunctionName(const AActor* Actor, const FName& Function) const
{
    const auto IsWanted = [&](const FNamedTimer& Timer) { return Timer.Function == Function; };
    FTimerHandle Handle;
    if (const FNamedTimer* Timer = IsValid(Actor) ? FFlowAccess::GetTimers(*Actor).FindByPredicate(IsWanted) : nullptr)
    {
        Handle.Id = Timer->Job;
    }
    return Handle;
}

void FTimerManager::ClearTimer(FTimerHandle& Handle)
{
    if (FTimerJob* Timer = Find(std::exchange(Handle, {})))
    {
        Timer->Clear();
    }
}

void FTimerManager::ClearAllTimersForObject(const UObject* Object)
{
    for (const FJobId Id : Object != nullptr ? Agenda.GetJobsOf(*Object) : std::vector<FJobId>())
    {
        if (auto* Timer = dynamic_cast<FTimerJob*>(Agenda.Find(Id)))
        {
            Timer->Clear();
        }
    }
}

void FTimerManager::PauseTimer(FTimerHandle Handle)
{
    if (FTimerJob* Timer = Find(Handle))
    {
        Timer->Set(Timer->GetRemaining(), true);
    }
}

void FTimerManager::UnPauseTimer(FTimerHandle Handle)
{
    if (FTimerJob* Timer = Find(Handle); Timer != nullptr && Timer->GetTiming().bPaused)
    {
        Timer->Set(Agenda.GetNow() + Timer->GetRemaining(), false);
    }
}

bool FTimerManager::TimerExists(FTimerHandle Handle) const
{
    return Find(Handle) != nullptr;
}

bool FTimerManager::IsTimerPaused(FTimerHandle Handle) const
{
    const FTimerJob* Timer = Find(Handle);
    return Timer != nullptr && Timer->GetTiming().bPaused;
}

float FTimerManager::GetTimerRate(FTimerHandle Handle) const
{
    const FTimerJob* Timer = Find(Handle);
    return Timer != nullptr ? static_cast<float>(Timer->GetTiming().Rate) : -1;
}

float FTimerManager::GetTimerRemaining(FTimerHandle Handle) const
{
    const FTimerJob* Timer = Find(Handle);
    return Timer != nullptr ? static_cast<float>(Timer->GetRemaining()) : -1;
}

float FTimerManager::GetTimerElapsed(FTimerHandle Handle) const
{
    return TimerExists(Handle) ? GetTimerRate(Handle) - GetTimerRemaining(Handle) : -1;
}

FTimerHandle FTimerManager::Start(FTimerDelegate Delegate, const FNamedTimer& Timing)
{
    FTimerHandle Handle;
    if (const UObject* Owner = Delegate.Object ? Delegate.Object->Get() : &Agenda.GetWorld())
    {
        if (const auto Timer = std::make_shared<FTimerJob>(Agenda, *Owner, std::move(Delegate.Function), Timing);
            Agenda.Add(Timer))
        {
            Timer->Set(Timing.Seconds, Timing.bPaused);
            Handle.Id = Timer->GetId();
        }
    }
    return Handle;
}

void FTimerManager::Resume(AActor& Actor)
{
    for (FNamedTimer& Saved : std::exchange(FFlowAccess::GetTimers(Actor), {}))
    {
        if (Saved.Job != FJobId{})
        {
            // PostLoad has set it anew.
            FFlowAccess::GetTimers(Actor).Add(Saved);
        }
        else if (const UFunction* Function = FindTimerFunction(Actor, Saved.Function);
                 Function != nullptr && Saved.Rate > 0)
        {
            // In this order of arguments a NaN is replaced too.
            Saved.Seconds = std::max(Saved.bPaused ? 0 : Agenda.GetNow(), Saved.Seconds);
            Start(BindTimerFunction(Actor, *Function), Saved);
        }
        else
        {
            const FString Name = Saved.Function.ToString();
            const FString Reason =
                Function != nullptr ? "the rate of " + Name + " is not positive"
                                    : Actor.GetClass()->GetName() + " has no UFUNCTION " + Name + " without parameters";
            Troupe::Log(Troupe::ELogLevel::Warning, *(Actor.GetName() + " loses its saved timer: " + Reason));
        }
    }
}

FTimerJob* FTimerManager::Find(FTimerHandle Handle) const
{
    return dynamic_cast<FTimerJob*>(Agenda.Find(Handle.Id));
}

FTimerManager& UWorld::GetTimerManager() const
{
    return State->TimerManager;
}

FTimerManager& AActor::GetWorldTimerManager() const
{
    if (ActorWorld == nullptr)
    {
        throw Troupe::FError(*(GetName() + " is in no world yet: set its timers in BeginPlay"));
    }
    return ActorWorld->GetTimerManager();
}
