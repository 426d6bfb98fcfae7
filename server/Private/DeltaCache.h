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
    static constexpr uint32 MaxPrefixBits = 3;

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

    void Prefetch(FActorIndex Actor) const { __builtin_prefetch(&Lists[size_t{Actor} * ListsPerActor]); }

    /// 0 if nothing that the client may see has changed.
    size_t GetBitCount(FHandle Handle) const { return Deltas[Handle].BitCount; }

    /// Up to `MaxPrefixBits` of the caller's can go before it, at no extra cost.
    void CopyTo(FHandle Handle, FBitWriter& Writer, uint64 Prefix = 0, uint32 PrefixBits = 0)
    {
        FDelta& Delta = Deltas[Handle];
        ++Delta.Copies;
        if (Delta.BitCount <= MaxInlineBits) [[likely]]
        {
            Writer.Write(Prefix | Delta.BitsOrOffset << PrefixBits, PrefixBits + static_cast<uint32>(Delta.BitCount));
            return;
        }
        Writer.Write(Prefix, PrefixBits);
        Writer.WriteBits(&Arena.GetBytes()[Delta.BitsOrOffset], Delta.BitCount);
    }

    uint64 GetBitsSent(const FNetClass& Class, size_t Property) const
    {
        return BitsSent[FirstCounters[Class.Index] + Property];
    }

private:
    static constexpr uint32 MaxInlineBits = MaxBitsAtOnce - MaxPrefixBits;
    /// Nearby baselines fall in different lists, so a list is nearly always one long.
    static constexpr uint32 ListsPerActor = 8;

    struct FDelta
    {
        FDeltaKey Key;
        FHandle Older = 0;
        /// The bits themselves if they are few, and otherwise where they begin in the arena.
        uint64 BitsOrOffset = 0;
        size_t BitCount = 0;
        FActorIndex Actor = 0;
        uint32 Copies = 0;
    };

    struct FCost
    {
        FHandle Delta = 0;
        uint32 Counter = 0;
        size_t Bits = 0;
    };

    FHandle& GetList(FActorIndex Actor, const FDeltaKey& Key)
    {
        return Lists[size_t{Actor} * ListsPerActor + Key.Baseline % ListsPerActor];
    }
    FHandle Encode(FActorIndex Actor, const FDeltaKey& Key);
    void WritePart(const FPart& Part, const FDeltaKey& Key);

    const FActorTable& Actors;
    /// The heads of lists through `Deltas`, whose first entry is a stand-in for "none".
    std::vector<FHandle> Lists;
    std::vector<FDelta> Deltas;
    FBitWriter Arena;

    std::vector<FCost> Costs;
    std::vector<uint32> FirstCounters;
    std::vector<uint64> BitsSent;
};
}
