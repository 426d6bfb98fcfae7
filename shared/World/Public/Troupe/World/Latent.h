#pragma once

#include <coroutine>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <utility>

// In a unity build, g++ 12 gives this warning about its own frame for any coroutine that holds a lambda.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 13
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif

namespace Troupe::Internal
{
class FLatentJob;
struct FLatentPromise;
using FLatentFrame = std::coroutine_handle<FLatentPromise>;

/// Lasts for `Seconds`, or until the condition holds if there is one.
struct [[nodiscard]] FLatentWait
{
    double Seconds = 0;
    std::function<bool()> Condition;
};
}

/// What a coroutine returns. It does nothing until it is given to StartLatent, or awaited by another.
///
/// Its locals outlive ticks, so it should take its parameters by value and hold other objects by TWeakObjectPtr.
class [[nodiscard]] FLatent
{
public:
    using promise_type = Troupe::Internal::FLatentPromise;

    /// An action that has nothing to do.
    FLatent() = default;
    /// From a lambda that is a coroutine. It is kept with its captures, which calling it yourself would not do.
    template <class F>
        requires std::is_same_v<std::invoke_result_t<F&>, FLatent>
    FLatent(F Body) : FLatent(Keep(std::move(Body)))
    {
    }
    FLatent(FLatent&& Other) noexcept : Frame(std::exchange(Other.Frame, {})) {}
    FLatent& operator=(FLatent Other) noexcept;
    ~FLatent();

private:
    friend class Troupe::Internal::FLatentJob;
    friend struct Troupe::Internal::FLatentPromise;

    static FLatent Keep(std::function<FLatent()> Body);

    Troupe::Internal::FLatentFrame Frame;
};

/// Refers to an action that was started. Dropping it leaves the action running. Awaiting it waits for the action's end.
class FLatentHandle
{
public:
    bool IsRunning() const;
    /// Ends it where it waits, and destroys its locals. One that cancels itself goes on until its next co_await.
    void Cancel() const;

private:
    friend class Troupe::Internal::FLatentJob;

    std::weak_ptr<Troupe::Internal::FLatentJob> Job;
};

// What an action can co_await. Each wait lasts at least until the next tick, so no loop over them can hang this one.

inline Troupe::Internal::FLatentWait Sleep(double Seconds)
{
    return {Seconds, nullptr};
}

inline Troupe::Internal::FLatentWait NextTick()
{
    return Sleep(0);
}

/// Asks once in every tick. The co_await gives true, or false if the time ran out first.
template <class F>
Troupe::Internal::FLatentWait WaitUntil(F&& Condition, double TimeoutSeconds = std::numeric_limits<double>::infinity())
{
    // g++ 12 destroys the captures of a lambda twice if it is written inside a co_await.
    static_assert(std::is_trivially_destructible_v<F>, "Capture by reference, with [&]: the locals outlive the wait");
    return {TimeoutSeconds, std::forward<F>(Condition)};
}

namespace Troupe::Internal
{
/// A coroutine only notes here what it awaits, and suspends. Its job does the rest, in a loop that takes no stack.
struct FLatentPromise
{
    struct FWaitAwaiter : std::suspend_always
    {
        bool await_resume() const { return !Promise->bTimedOut; }

        const FLatentPromise* Promise;
    };

    struct FCallAwaiter : std::suspend_always
    {
        /// Throws what the callee threw.
        void await_resume() const;

        FLatentPromise* Promise;
        /// Held in the caller's frame, so that the callee's locals are destroyed before the caller's.
        FLatent Callee;
    };

    FLatent get_return_object();
    std::suspend_always initial_suspend() const { return {}; }
    std::suspend_always final_suspend() const noexcept { return {}; }
    void return_void() const {}
    void unhandled_exception() { Error = std::current_exception(); }

    FWaitAwaiter await_transform(FLatentWait&& InWait);
    FWaitAwaiter await_transform(const FLatentHandle& Other);
    FCallAwaiter await_transform(FLatent&& Action);

    /// Declared so that the compiler does not build a promise from the coroutine's arguments.
    FLatentPromise() = default;

    FLatentWait Wait;
    bool bTimedOut = false;
    bool bCalling = false;
    FLatentFrame Callee;
    FLatentFrame Caller;
    std::exception_ptr Error;
};
}
