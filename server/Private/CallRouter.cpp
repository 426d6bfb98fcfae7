#include "CallRouter.h"

namespace Troupe
{
namespace
{
/// More than the budget could send in this time is not worth keeping.
constexpr double MaxDeferredSeconds = 0.25;
}

void FCallRouter::Defer(FConnection& Connection)
{
    Route(Connection, false);
    for (const FCall& Call : Unreliable)
    {
        if (static_cast<double>(Connection.DeferredCalls.GetBytes()) > Connection.Budget.GetRate() * MaxDeferredSeconds)
        {
            ++Context.Outcomes.Counts.CallsOverBudget;
            continue;
        }
        Connection.DeferredCalls.Push(Call);
    }
}

void FCallRouter::Route(FConnection& Connection, bool bRested)
{
    Unreliable.clear();
    if (bRested)
    {
        Resumed = Connection.DeferredCalls;
        Connection.DeferredCalls.Clear();
        Resumed.GetCalls(Unreliable);
    }
    if (Context.Calls.empty())
    {
        return;
    }
    FindRoutes(Connection);
    for (const auto& [Index, Slot] : Routes)
    {
        const FOutgoingCall& Call = Context.Calls[Index];
        if (!Call.bReliable)
        {
            Unreliable.emplace_back(Call.Header).Arguments = Call.Bytes;
        }
        if (!Call.bReliable || SendReliably(Connection, Slot, Call))
        {
            Context.Outcomes.CallsDelivered[Index] = true;
        }
    }
}

void FCallRouter::FindRoutes(const FConnection& Connection)
{
    Routes.clear();
    const FActorTable& Actors = Context.Actors;
    const std::span<const FMirrorTag> Tags = Connection.Mirrors.GetTags();
    const auto IsCalled = [&](FMirrorTag Tag) { return Actors.HasCalls(Tag.Actor); };
    for (auto Tag = Tags.begin(); (Tag = std::find_if(Tag, Tags.end(), IsCalled)) != Tags.end(); ++Tag)
    {
        const auto Slot = static_cast<FSlot>(Tag - Tags.begin());
        if (Tag->Standing != EStanding::Relevant && !std::ranges::binary_search(Connection.Departing, Slot))
        {
            continue;
        }
        for (const uint32 Call : Actors[Tag->Actor].Calls)
        {
            if (Context.Calls[Call].Player == FActorId{} || Context.Calls[Call].Player == Connection.Player)
            {
                Routes.emplace_back(Call, Slot);
            }
        }
    }
    std::ranges::sort(Routes);
}

bool FCallRouter::SendReliably(FConnection& Connection, FSlot Slot, const FOutgoingCall& Call)
{
    // If the client might lack the target, its state goes ahead of the call, in the same stream.
    FMirrorTable& Mirrors = Connection.Mirrors;
    const FPart* Target = Context.Actors[Call.Actor].State.FindPart(Call.Header.Component);
    if (Mirrors.GetTickBeforeCalls(Slot) < (Target != nullptr ? Target->AddedTick : 1))
    {
        Mirrors.UpdateAudience(Slot, Context.Actors, Connection.Player, Context.Tick);
        if (!Mirrors.IsRelevant(Slot) || !Streamer.Push(Connection, Slot, ELane::Calls))
        {
            return false;
        }
    }
    Mirrors.HoldForCall(Slot, Connection.Channel.GetSender(ELane::Calls).Push(Call.Bytes));
    return true;
}

size_t FCallRouter::KeepWithin(size_t Bytes)
{
    size_t Used = 0;
    size_t Kept = 0;
    for (; Kept < Unreliable.size() && Used < Bytes; ++Kept)
    {
        Used += PacketCost::Call * 2 / 3 + Unreliable[Kept].Arguments.size();
    }
    Context.Outcomes.Counts.CallsOverBudget += Unreliable.size() - Kept;
    Unreliable.resize(Kept);
    return Used;
}
}
