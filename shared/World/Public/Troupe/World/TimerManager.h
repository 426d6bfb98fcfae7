#pragma once

#include <Troupe/Internal/ActorFlow.h>
#include <Troupe/Object/WeakObjectPtr.h>

#include <functional>
#include <optional>

#include "TimerManager.generated.h"

class AActor;

namespace Troupe::Internal
{
class FAgenda;
class FTimerJob;
class FWorldState;
}

/// Names a timer within its world. It may be a UPROPERTY, but comes back invalid from a save.
USTRUCT()
struct FTimerHandle
{
    GENERATED_BODY()

    /// Was it ever set? FTimerManager::TimerExists says whether its timer is still there.
    bool IsValid() const { return Id != Troupe::Internal::FJobId{}; }
    void Invalidate() { Id = {}; }
    bool operator==(const FTimerHandle& Other) const = default;

private:
    friend class FTimerManager;

    Troupe::Internal::FJobId Id{};
};

/// What a timer calls, and the object that it ends with.
class FTimerDelegate
{
public:
    FTimerDelegate() = default;
    /// A bare lambda has no object, so its timer lasts until it is cleared.
    template <std::invocable F>
    FTimerDelegate(F Lambda) : Function(std::move(Lambda))
    {
    }

    static FTimerDelegate CreateLambda(std::function<void()> Lambda) { return Lambda; }

    static FTimerDelegate CreateWeakLambda(const UObject* Object, std::function<void()> Lambda)
    {
        FTimerDelegate Delegate(std::move(Lambda));
        Delegate.Object = Object;
        return Delegate;
    }

    /// The payload is copied, and passed to each call.
    template <class T, class Method, class... Payload>
    static FTimerDelegate CreateUObject(T* Object, Method Function, Payload... Values)
    {
        return CreateWeakLambda(Object, [=]() mutable { (Object->*Function)(Values...); });
    }

private:
    friend class FTimerManager;

    std::function<void()> Function;
    std::optional<TWeakObjectPtr<const UObject>> Object;
};

/// A world's timers. They run at the start of a tick, the earliest first, and never in the round that set them.
class FTimerManager
{
public:
    FTimerManager(const FTimerManager&) = delete;
    FTimerManager& operator=(const FTimerManager&) = delete;

    /// Replaces the handle's timer with one that is due after `FirstDelay` seconds, or `Rate` if that is negative.
    /// A rate of 0 or less only clears.
    void SetTimer(FTimerHandle& Handle, FTimerDelegate Delegate, double Rate, bool bLoop = false,
                  double FirstDelay = -1);

    /// `Callback` is a member function of `Object`, or a lambda. The timer ends with the object.
    template <std::derived_from<UObject> T, class F>
    void SetTimer(FTimerHandle& Handle, T* Object, F Callback, double Rate, bool bLoop = false, double FirstDelay = -1)
    {
        SetTimer(Handle, Bind(Object, std::move(Callback)), Rate, bLoop, FirstDelay);
    }

    /// A timer that calls nothing, and is only asked about.
    void SetTimer(FTimerHandle& Handle, double Rate, bool bLoop, double FirstDelay = -1)
    {
        SetTimer(Handle, FTimerDelegate(), Rate, bLoop, FirstDelay);
    }

    FTimerHandle SetTimerForNextTick(FTimerDelegate Delegate);

    template <std::derived_from<UObject> T, class F>
    FTimerHandle SetTimerForNextTick(T* Object, F Callback)
    {
        return SetTimerForNextTick(Bind(Object, std::move(Callback)));
    }

    /// Replaces the actor's timer for that function with one that is saved with the actor. Throws Troupe::FError unless
    /// the function is a UFUNCTION without parameters.
    FTimerHandle SetTimerByFunctionName(AActor* Actor, const FName& Function, double Rate, bool bLoop = false,
                                        double FirstDelay = -1);
    /// Invalid if there is none.
    FTimerHandle FindTimerByFunctionName(const AActor* Actor, const FName& Function) const;

    /// Also invalidates the handle.
    void ClearTimer(FTimerHandle& Handle);
    void ClearTimer(FTimerHandle&& Handle) { ClearTimer(Handle); }
    void ClearAllTimersForObject(const UObject* Object);
    void PauseTimer(FTimerHandle Handle);
    void UnPauseTimer(FTimerHandle Handle);

    /// A timer that does not loop is gone by the time of its call.
    bool TimerExists(FTimerHandle Handle) const;
    bool IsTimerActive(FTimerHandle Handle) const { return TimerExists(Handle) && !IsTimerPaused(Handle); }
    bool IsTimerPaused(FTimerHandle Handle) const;

    /// These are -1 if there is no such timer.
    float GetTimerRate(FTimerHandle Handle) const;
    float GetTimerRemaining(FTimerHandle Handle) const;
    float GetTimerElapsed(FTimerHandle Handle) const;

private:
    friend class Troupe::Internal::FWorldState;

    explicit FTimerManager(Troupe::Internal::FAgenda& InAgenda) : Agenda(InAgenda) {}

    template <class T, class F>
    static FTimerDelegate Bind(T* Object, F Callback)
    {
        if constexpr (std::is_member_function_pointer_v<F>)
        {
            return FTimerDelegate::CreateUObject(Object, Callback);
        }
        else
        {
            return FTimerDelegate::CreateWeakLambda(Object, std::move(Callback));
        }
    }

    FTimerHandle Start(FTimerDelegate Delegate, const Troupe::Internal::FNamedTimer& Timing);
    /// Starts the named timers that came from a save.
    void Resume(AActor& Actor);
    Troupe::Internal::FTimerJob* Find(FTimerHandle Handle) const;

    Troupe::Internal::FAgenda& Agenda;
};
