#pragma once

#include "DeltaCache.h"
#include "OutgoingCall.h"

#include <Troupe/Transport/Transport.h>

namespace Troupe
{
/// What every thread is told about the tick that it sends.
struct FSendingTick
{
    uint32 Tick = 0;
    FTime Now;
    /// Of the connections, that are served in it.
    double Share = 1;
    std::span<const FOutgoingCall> Calls;
};

/// What the game thread has to hear of, once a thread has sent a tick.
struct FSendOutcomes
{
    struct FCounts
    {
        uint64 CallsOverBudget = 0;
        uint64 UpdatesDeferred = 0;
        uint64 SendsWithheld = 0;
        uint64 PacketsDelivered = 0;
        uint64 PacketsLost = 0;
    };

    FCounts Counts;
    /// For each of the tick's calls, whether it found a connection.
    std::vector<bool> CallsDelivered;
    /// An actor for each mirror whose removal is complete.
    std::vector<FActorIndex> Removed;
    /// Actors with an update that is over the limit.
    std::vector<FActorIndex> TooLarge;
};

/// What the stages of one thread's sending have in common.
struct FSendContext : FSendingTick
{
    FSendContext(const FActorTable& InActors, const FManifest& Manifest, const FServerSettings& InSettings)
        : Actors(InActors), Settings(InSettings), Cache(InActors, Manifest)
    {
    }

    void BeginTick(const FSendingTick& Sending)
    {
        static_cast<FSendingTick&>(*this) = Sending;
        Outcomes.Counts = {};
        Outcomes.CallsDelivered.assign(Calls.size(), false);
        Outcomes.Removed.clear();
        Outcomes.TooLarge.clear();
        Cache.BeginTick(Tick);
    }

    FSpawn MakeSpawn(FActorIndex Actor, FSlot Slot) const
    {
        return FSpawn::Make(Actors[Actor].Id, Slot, Actors[Actor].State.GetClassIndex());
    }

    const FActorTable& Actors;
    const FServerSettings& Settings;
    FDeltaCache Cache;
    FSendOutcomes Outcomes;
};
}
