#pragma once

#include "CallRouter.h"
#include "CheckPicker.h"
#include "UpdatePicker.h"

namespace Troupe
{
/// Takes in what each connection has acknowledged, and sends it its tick: its calls, and as many updates as its budget
/// allows. Each thread has its own.
class FGatherer
{
public:
    FGatherer(const FActorTable& Actors, const FManifest& Manifest, const FServerSettings& Settings,
              IServerTransport& InTransport, int32 Thread);
    FGatherer(FGatherer&&) = delete;

    void BeginTick(const FSendingTick& Sending) { Context.BeginTick(Sending); }
    void Serve(std::span<FConnection* const> Connections);
    void EndTick() { Context.Cache.EndTick(); }

    const FSendOutcomes& GetOutcomes() const { return Context.Outcomes; }
    const FDeltaCache& GetCache() const { return Context.Cache; }

private:
    void Serve(FConnection& Connection);
    bool MustWait(FConnection& Connection);
    void CheckSendQueue(FConnection& Connection) const;
    void Settle(FConnection& Connection);
    /// Cuts the calls and updates down to the budget. Returns false if even that is being saved up.
    bool FitToBudget(FConnection& Connection, size_t UpdateBytes);
    void PrefetchForSealing(size_t Count);

    const IServerTransport& Transport;
    FSendContext Context;
    FStateStreamer Streamer{Context};
    FCallRouter Calls{Context, Streamer};
    FUpdatePicker Updates{Context, Streamer};
    FCheckPicker Checks{Context};
    FPacketWriter Writer;

    /// What the transport will read to seal, and has not been fetched yet.
    std::span<const void* const> LinesToSeal;
    FSlotSet Acknowledged;
};
}
