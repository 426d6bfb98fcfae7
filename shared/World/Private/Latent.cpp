#include <Troupe/World/Latent.h>

#include "LatentJob.h"

FLatent& FLatent::operator=(FLatent Other) noexcept
{
    std::swap(Frame, Other.Frame);
    return *this;
}

FLatent::~FLatent()
{
    if (Frame)
    {
        Frame.destroy();
    }
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the copy in the frame is the point.
FLatent FLatent::Keep(std::function<FLatent()> Body)
{
    co_await Body();
}

bool FLatentHandle::IsRunning() const
{
    const auto Held = Job.lock();
    return Held != nullptr && Held->IsAlive();
}

void FLatentHandle::Cancel() const
{
    if (const auto Held = Job.lock())
    {
        Held->Cancel();
    }
}

namespace Troupe::Internal
{
FLatent FLatentPromise::get_return_object()
{
    FLatent Action;
    Action.Frame = FLatentFrame::from_promise(*this);
    return Action;
}

FLatentPromise::FWaitAwaiter FLatentPromise::await_transform(FLatentWait&& InWait)
{
    Wait = std::move(InWait);
    return {{}, this};
}

FLatentPromise::FWaitAwaiter FLatentPromise::await_transform(const FLatentHandle& Other)
{
    const auto HasEnded = [Other] { return !Other.IsRunning(); };
    return await_transform(WaitUntil(HasEnded));
}

FLatentPromise::FCallAwaiter FLatentPromise::await_transform(FLatent&& Action)
{
    bCalling = true;
    Callee = Action.Frame;
    return {{}, this, std::move(Action)};
}

void FLatentPromise::FCallAwaiter::await_resume() const
{
    Promise->bCalling = false;
    Promise->Callee = {};
    if (Callee.Frame && Callee.Frame.promise().Error)
    {
        std::rethrow_exception(Callee.Frame.promise().Error);
    }
}
}
