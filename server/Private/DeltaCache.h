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
    /// The most bits that a delta holds itself. It leaves room for a header in the same write.
    static constexpr uint32 MaxShortBits = MaxBitsAtOnce - 9;

    /// The most that one spawn or delta may take in a packet.
    static constexpr uint32 MaxPacketBits = 8 * 880;

    struct FDelta
    {
        /// The bits themselves if they are few, and otherwise where they begin in the arena.
        uint64 BitsOrOffset = 0;
        /// It stops at the most that it can hold, and such a delta is never sent.
        uint32 BitCount = 0;
        uint32 Copies = 0;
        /// Its baseline if every mirror that is in step with that one has to be sent it, and otherwise 0.
        uint32 StepBaseline = 0;
        FHandle Older = 0;
        FDeltaKey Key;
    };

    FDeltaCache(const FActorTable& InActors, const FManifest& Manifest);

    void BeginTick(uint32 InTick);
    /// Encodes the deltas that recent ticks suggest will be wanted.
    void EncodeUsual();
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
        return EncodeUnforeseen(Actor, Key);
    }

    /// The delta for a mirror that is in step, or 0 if the mirror has to step out.
    FHandle GetForStep(FActorIndex Actor, uint32 Baseline);

    /// 0 if nothing that the client may see has changed.
    size_t GetBitCount(FHandle Handle) const { return Deltas[Handle].BitCount; }

    void CopyTo(FHandle Handle, FBitWriter& Writer);

    // For loops that keep all they need in registers. Getting a delta invalidates both.

    /// For each actor, a delta that may well be the one that GetForStep would give.
    const FHandle* GetLikelyForStep(uint32 Baseline) { return &GetList(0, {Baseline}); }
    /// Whoever copies a delta out counts that in its `Copies`.
    FDelta* GetDeltas() { return Deltas.data(); }

    uint64 GetBitsSent(const FNetClass& Class, size_t Property) const
    {
        return BitsSent[FirstCounters[Class.Index] + Property];
    }

private:
    /// Nearby baselines fall in different lists, so a list is nearly always one long.
    static constexpr uint32 ListsPerActor = 8;

    struct FCost
    {
        FHandle Delta = 0;
        uint32 Counter = 0;
        size_t Bits = 0;
    };

    /// An owner mostly has the same baseline as the bystanders, and its delta must not hide theirs.
    FHandle& GetList(FActorIndex Actor, const FDeltaKey& Key)
    {
        const uint32 Offset = (Key.Visible & ~Audience::Bystander) != 0 ? ListsPerActor / 2 : 0;
        return Lists[(Key.Baseline + Offset) % ListsPerActor * NumActors + Actor];
    }
    /// Nothing if the actor's mirrors cannot stay in step in this tick.
    std::optional<FDeltaKey> GetStepKey(FActorIndex Actor, uint32 Baseline) const;
    FHandle EncodeUnforeseen(FActorIndex Actor, const FDeltaKey& Key);
    FHandle Encode(FActorIndex Actor, const FDeltaKey& Key);
    void WritePart(const FPart& Part, const FDeltaKey& Key);
    void WriteOneField(const FPart& Part, size_t Field, const FDeltaKey& Key, FIndexWriter& Fields);

    const FActorTable& Actors;
    uint32 Tick = 0;
    /// The heads of lists through `Deltas`, whose first entry is a stand-in for "none". Most mirrors of a connection
    /// have one baseline, so the heads for a baseline lie together.
    std::vector<FHandle> Lists;
    size_t NumActors = 0;
    std::vector<FDelta> Deltas;
    /// Whose each delta is, without the stand-in.
    std::vector<FActorIndex> Encoded;
    /// For each actor, a byte for each of the last four ticks, with a bit for each age of baseline that bystanders were
    /// sent a delta against.
    std::vector<uint32> RecentAges;
    /// The actors for which that is not 0.
    std::vector<FActorIndex> Usual;
    FBitWriter Arena;

    std::vector<FCost> Costs;
    std::vector<uint32> FirstCounters;
    std::vector<uint64> BitsSent;
};
}
