#pragma once

#include "StateStreamer.h"

namespace Troupe
{
/// Finds which of a tick's calls go to a connection. The reliable ones go into its stream at once.
class FCallRouter
{
public:
    FCallRouter(FSendContext& InContext, FStateStreamer& InStreamer) : Context(InContext), Streamer(InStreamer) {}

    /// `bRested` says that calls may have been deferred.
    void Route(FConnection& Connection, bool bRested);
    /// For a connection that rests: routes, and keeps the unreliable calls for its next turn.
    void Defer(FConnection& Connection);
    /// Drops the unreliable calls that begin after that many bytes. Returns the bytes that the others will take.
    size_t KeepWithin(size_t Bytes);
    std::span<const FCall> GetUnreliable() const { return Unreliable; }

private:
    void FindRoutes(const FConnection& Connection);
    /// False if the client might lack the target, and cannot be sent it.
    bool SendReliably(FConnection& Connection, FSlot Slot, const FOutgoingCall& Call);

    FSendContext& Context;
    FStateStreamer& Streamer;
    /// The index of a call, and the slot of its actor.
    std::vector<std::pair<uint32, FSlot>> Routes;
    std::vector<FCall> Unreliable;
    /// What the deferred ones among those point into.
    FCallQueue Resumed;
};
}
