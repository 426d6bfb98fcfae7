#include "LatentJob.h"

#include "WorldState.h"

#include <Troupe/Core/Error.h>

namespace Troupe::Internal
{
namespace
{
/// Awaiting an action that ends without waiting takes two steps and no time, so a loop could do that for ever.
constexpr int32 MaxLatentStepsPerTick = 2000;
constexpr int32 MaxLatentDepth = 256;
}

FLatentHandle FLatentJob::Start(const UObject& Owner, FLatent Action, FJobId* OutId)
{
    if (Owner.GetWorld() == nullptr)
    {
        throw FError(*(Owner.GetName() + " is in no world yet: start its latent actions in BeginPlay"));
    }
    FAgenda& WorldAgenda = FWorldAccess::GetState(*Owner.GetWorld()).Agenda;
    const auto Job = std::make_shared<FLatentJob>(WorldAgenda, Owner, std::move(Action));
    FLatentHandle Handle;
    if (Job->Current && WorldAgenda.Add(Job))
    {
        Handle.Job = Job;
        if (OutId != nullptr)
        {
            *OutId = Job->GetId();
        }
        Job->Run();
    }
    return Handle;
}

FLatentJob::FLatentJob(FAgenda& InAgenda, const UObject& InOwner, FLatent Action)
    : FJob(InAgenda, InOwner), Root(std::move(Action)), Current(Root.Frame)
{
}

void FLatentJob::Run()
{
    const auto Proceed = [this] { IsWaitOver() ? Advance() : void(); };
    if (!RunGameCode(*OwnerKey, "a latent action", Proceed))
    {
        Cancel();
    }
}

/// If it is not, the job is due again in the next tick.
bool FLatentJob::IsWaitOver()
{
    FLatentPromise& Promise = Current.promise();
    Promise.bTimedOut = Promise.Wait.Condition && !Promise.Wait.Condition();
    if (Promise.bTimedOut && Agenda.GetNow() + TimeTolerance < Deadline && IsAlive())
    {
        Agenda.Schedule(*this, Agenda.GetNow());
        return false;
    }
    Promise.Wait = {};
    return true;
}

void FLatentJob::Advance()
{
    for (int32 Steps = 0; IsAlive(); ++Steps)
    {
        if (Steps == MaxLatentStepsPerTick)
        {
            return Agenda.Schedule(*this, Agenda.GetNow());
        }
        Current.resume();
        const FLatentPromise& Promise = Current.promise();
        if (Promise.Error && (Depth == 0 || !IsAlive()))
        {
            std::rethrow_exception(Promise.Error);
        }
        if (Current.done() && Depth == 0)
        {
            return Cancel();
        }
        if (!Current.done() && !Promise.bCalling && IsAlive())
        {
            Deadline = Agenda.GetNow() + (Promise.Wait.Seconds > 0 ? Promise.Wait.Seconds : 0);
            return Agenda.Schedule(*this, Promise.Wait.Condition ? Agenda.GetNow() : Deadline);
        }
        Step();
    }
}

void FLatentJob::Step()
{
    FLatentPromise& Promise = Current.promise();
    const FLatentFrame Callee = Promise.Callee;
    if (Current.done())
    {
        Current = Promise.Caller;
        --Depth;
    }
    else if (Callee && Depth == MaxLatentDepth)
    {
        Callee.promise().Error = std::make_exception_ptr(
            FError("latent actions await each other more than " + std::to_string(MaxLatentDepth) + " deep"));
    }
    else if (Callee)
    {
        Callee.promise().Caller = std::exchange(Current, Callee);
        ++Depth;
    }
}
}

using Troupe::Internal::FLatentJob;

FLatentHandle AActor::StartLatent(FLatent Action)
{
    return FLatentJob::Start(*this, std::move(Action));
}

FLatentHandle UActorComponent::StartLatent(FLatent Action)
{
    // Nothing would end the action before the component is freed, and its locals may use the component as they go.
    if (!bRegistered && !bBeingDestroyed)
    {
        throw Troupe::FError(*(GetName() + " is not registered: call RegisterComponent before StartLatent"));
    }
    return FLatentJob::Start(*this, std::move(Action));
}
