#pragma once

#include "Budget.h"
#include "LinkMeter.h"
#include "MirrorTable.h"
#include "RateLimit.h"
#include "SendTurns.h"

#include <Troupe/Object/WeakObjectPtr.h>
#include <Troupe/Protocol/CallQueue.h>
#include <Troupe/Transport/Transport.h>
#include <Troupe/World/Pawn.h>

namespace Troupe
{
/// Why a connection is about to end, and which counter says so.
struct FEnding
{
    uint64 FServerStats::* Counter = nullptr;
    std::string Reason;
};

/// The link of a player who has joined. A player who resumes gets a new one. During a phase of the tick that is spread
/// over threads, one thread has it to itself. All that a usual tick needs of it lies inside it, and so in one page.
struct FConnection
{
    FConnection(FPeerId InPeer, APlayerController& InController, const FServerSettings& Settings, FTime Now);

    /// It ends once this tick has been sent. The first reason stands.
    void End(uint64 FServerStats::* Counter, std::string Reason)
    {
        if (!Ending)
        {
            Ending = {Counter, std::move(Reason)};
        }
    }

    FPeerId Peer;
    /// The id of the player's controller.
    FActorId Player;
    TWeakObjectPtr<APlayerController> Controller;
    /// When the client last acknowledged something new. Merely talking is not enough: its mirrors would pile up.
    FTime HeardAt;
    /// Where the welcome ends in the stream. No state is sent until the client has the manifest.
    uint64 WelcomeEnd = 0;
    /// The client said goodbye, or its session ended without one.
    bool bLeft = false;
    bool bClosed = false;
    std::optional<FEnding> Ending;

    /// The controller and its pawn as they last were. They may be gone, which to a prefetch is all the same.
    std::array<const void*, 2> ActorHints{};
    const void* AnchorHint = nullptr;
    FActorId PawnHint{};
    FVector ViewLocation;
    /// Connections with the same key are near each other.
    uint64 ViewKey = 0;
    /// The actors whose own IsNetRelevantFor said yes in this tick.
    std::vector<FActorIndex> CustomRelevant;
    /// Mirrors that went out of view in this tick, and still get its calls: they may well have been made before that.
    std::vector<FSlot> Departing;
    FSendTurns Turns;
    FMirrorTable Mirrors;
    uint32 CheckedTick = 0;
    FSlot CheckCursor = 0;

    FRateLimit CallLimit;
    /// Those that wait for the tick. Reliable ones wait in their stream.
    FCallQueue UnreliableCalls;
    FBudget Budget;
    FLinkMeter Meter;
    FChannel Channel;
    /// The unreliable calls to the client that wait while it rests.
    FCallQueue DeferredCalls;

    /// What relevancy uses, up to where the mirrors say how many they are.
    void PrefetchView() const { PrefetchThrough(this, &Mirrors); }

    /// What receiving uses.
    void PrefetchLink() const
    {
        PrefetchThrough(this, &PawnHint);
        PrefetchThrough(&CallLimit, &Meter);
        Channel.Prefetch();
    }

    void PrefetchAll() const
    {
        PrefetchThrough(this, &Meter);
        Channel.Prefetch();
    }

    void PrefetchPlayer() const
    {
        PrefetchLine(AnchorHint);
        for (const void* Actor : ActorHints)
        {
            Prefetch(Actor, sizeof(APawn));
        }
    }

    uint64 GetProgress()
    {
        return IsWelcomed() ? WelcomeEnd + Channel.GetLatestAcknowledged()
                            : Channel.GetSender(ELane::Calls).GetDelivered();
    }

    bool IsWelcomed() { return Channel.GetSender(ELane::Calls).GetDelivered() >= WelcomeEnd; }
};
}
