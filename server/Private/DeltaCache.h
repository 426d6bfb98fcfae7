#pragma once

#include "DeltaEncoder.h"

namespace Troupe
{
/// A spawn or a delta, encoded. It lasts for the tick.
struct FDelta
{
    static constexpr uint32 NotEncoded = UINT32_MAX;
    /// The most that one may take in a packet.
    static constexpr uint32 MaxPacketBits = 8 * 880;

    bool IsShort() const { return BitCount <= MaxBitsAtOnce; }
    /// Is it encoded, with something to say, and no larger than a packet?
    bool IsForPacket() const { return BitCount - 1 < MaxPacketBits; }

    /// The bits themselves if it is short, and otherwise where in the cache they begin.
    uint64 BitsOrOffset = 0;
    /// 0 if nothing that the client may see has changed. It stops short of NotEncoded, and such a delta is never sent.
    uint32 BitCount = NotEncoded;
    /// Whoever copies it out counts that here.
    uint32 Copies = 0;
};

/// Encodes each delta of a tick once, however many packets it is copied into. Each thread has its own.
///
/// Nearly all are what a bystander with a recent baseline gets of an actor that has just changed. Those lie in a *row*
/// for each age of baseline, by the actor's step number. The others are in a hash table.
class FDeltaCache
{
public:
    /// Row 0 holds the spawns.
    static constexpr uint32 NumRows = 32;

    FDeltaCache(const FActorTable& InActors, const FManifest& Manifest);

    /// Encodes the deltas that recent ticks suggest will be wanted.
    void BeginTick(uint32 InTick);
    /// Adds up what the deltas that were really sent have cost.
    void EndTick();

    FDelta& Get(FActorIndex Actor, const FDeltaKey& Key)
    {
        const uint32 Number = Actors.GetStepNumbers()[Actor];
        const uint32 Age = Key.Baseline != 0 ? Tick - Key.Baseline : 0;
        if (Number == 0 || Age >= NumRows || Key != GetBystanderKey(Actor, Age))
        {
            return GetOther(Actor, Key);
        }
        FDelta& Delta = GetRow(Age)[Number];
        return Delta.BitCount != FDelta::NotEncoded ? Delta : EncodeInRow(Actor, Age);
    }

    /// Some of its deltas are not encoded yet, and the first never is.
    FDelta* GetRow(uint32 Age)
    {
        if (Rows[Age].size() < Actors.GetStepping().size()) [[unlikely]]
        {
            Rows[Age].resize(Actors.GetStepping().size());
        }
        return Rows[Age].data();
    }

    /// What every bystander with a baseline of that age may see, or with an age of 0, whoever has just come.
    FDeltaKey GetBystanderKey(FActorIndex Actor, uint32 Age) const
    {
        const FAudience Visible = Actors.GetSummaries()[Actor].AudienceUsed & Audience::Bystander;
        return Age != 0 ? FDeltaKey{Tick - Age, Visible, Visible} : FDeltaKey{0, Visible, 0};
    }

    void CopyTo(FDelta& Delta, FBitWriter& Writer) const;

    uint64 GetBitsSent(const FNetClass& Class, size_t Property) const
    {
        return BitsSent[Encoder.GetPropertyNumber(Class.Index, Property)];
    }

private:
    struct FOther
    {
        FDelta Delta;
        FActorIndex Actor = 0;
        FDeltaKey Key;
        FOther* Next = nullptr;
    };

    struct FEncoded
    {
        FDelta* Delta = nullptr;
        FActorIndex Actor = 0;
        /// A bit for its row, if it lies in one.
        uint32 RowBit = 0;
        size_t EndOfCosts = 0;
    };

    void EncodeForeseen();
    FDelta& GetOther(FActorIndex Actor, const FDeltaKey& Key);
    FDelta& EncodeInRow(FActorIndex Actor, uint32 Age);
    void Encode(FDelta& Delta, FActorIndex Actor, const FDeltaKey& Key, uint32 RowBit);

    const FActorTable& Actors;
    FDeltaEncoder Encoder;
    uint32 Tick = 0;

    std::array<std::vector<FDelta>, NumRows> Rows;
    TStableArray<FOther> Others;
    /// The heads of lists through those. Their number is a power of two.
    std::vector<FOther*> Buckets;
    std::vector<FEncoded> Encoded;

    /// For each actor, the rows that it was sent from when it last changed, and above those, the time before.
    std::vector<uint64> RecentRows;
    /// Actors, each with a bit for every row that it is about to be encoded in.
    std::vector<std::pair<FActorIndex, uint32>> Foreseen;
    std::vector<uint64> BitsSent;
};
}
