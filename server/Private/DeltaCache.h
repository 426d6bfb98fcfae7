#pragma once

#include "ActorTable.h"

#include <Troupe/Protocol/Bits.h>

namespace Troupe
{
/// What a client is known to have of an actor, and what it may see. Clients that agree on this get the same bits.
struct FDeltaKey
{
    /// 0 asks for a spawn.
    uint32 Baseline = 0;
    FAudience Visible = 0;
    /// The part of `Visible` that has held since the baseline. A property that needs more is sent whole.
    FAudience Settled = 0;

    bool operator==(const FDeltaKey&) const = default;
};

/// Encodes each delta of a tick once, however many packets it is copied into. Each thread has its own.
class FDeltaCache
{
public:
    using FHandle = uint32;
    /// It leaves room for a header in the same write.
    static constexpr uint32 MaxShortBits = MaxBitsAtOnce - 3;

    FDeltaCache(const FActorTable& InActors, const FManifest& Manifest);

    void BeginTick();
    /// Adds up what the deltas that were really sent have cost.
    void EndTick();

    FHandle Get(FActorIndex Actor, const FDeltaKey& Key)
    {
        for (FHandle Handle = GetList(Actor, Key); Handle != 0; Handle = Deltas[Handle].Older)
        {
            if (Deltas[Handle].Key == Key)
            {
                return Handle;
            }
        }
        return Encode(Actor, Key);
    }

    /// 0 if nothing that the client may see has changed.
    size_t GetBitCount(FHandle Handle) const { return Deltas[Handle].BitCount; }

    void CopyTo(FHandle Handle, FBitWriter& Writer);

    /// The same for the usual delta, which is at most MaxShortBits long: the caller writes what this returns.
    uint64 CopyShort(FHandle Handle)
    {
        ++Deltas[Handle].Copies;
        return Deltas[Handle].BitsOrOffset;
    }

    uint64 GetBitsSent(const FNetClass& Class, size_t Property) const
    {
        return BitsSent[FirstCounters[Class.Index] + Property];
    }

private:
    /// Nearby baselines fall in different lists, so a list is nearly always one long.
    static constexpr uint32 ListsPerActor = 8;

    struct alignas(32) FDelta
    {
        FDeltaKey Key;
        FHandle Older = 0;
        /// The bits themselves if they are few, and otherwise where they begin in the arena.
        uint64 BitsOrOffset = 0;
        uint64 BitCount : 40 = 0;
        uint64 Copies : 24 = 0;
    };

    struct FCost
    {
        FHandle Delta = 0;
        uint32 Counter = 0;
        size_t Bits = 0;
    };

    FHandle& GetList(FActorIndex Actor, const FDeltaKey& Key)
    {
        return Lists[Key.Baseline % ListsPerActor * NumActors + Actor];
    }
    FHandle Encode(FActorIndex Actor, const FDeltaKey& Key);
    void PrefetchAhead() const;
    void WritePart(const FPart& Part, const FDeltaKey& Key);

    const FActorTable& Actors;
    /// The heads of lists through `Deltas`, whose first entry is a stand-in for "none". Most mirrors of a connection
    /// have one baseline, so the heads for a baseline lie together.
    std::vector<FHandle> Lists;
    size_t NumActors = 0;
    std::vector<FDelta> Deltas;
    /// Whose each delta is, without the stand-in.
    std::vector<FActorIndex> Encoded;
    /// The actors in the order in which they were first wanted, in this tick and in the last.
    std::vector<FActorIndex> Order;
    std::vector<FActorIndex> LastOrder;
    std::vector<bool> InOrder;
    FBitWriter Arena;

    std::vector<FCost> Costs;
    std::vector<uint32> FirstCounters;
    std::vector<uint64> BitsSent;
};
}
