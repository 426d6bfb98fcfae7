#include "DeltaCache.h"

#include <Troupe/Internal/Prefetch.h>

namespace Troupe
{
namespace
{
constexpr size_t MinBuckets = 256;
constexpr uint32 SpawnRowBit = 1;
}

FDeltaCache::FDeltaCache(const FActorTable& InActors, const FManifest& Manifest)
    : Actors(InActors), Encoder(Manifest), Buckets(MinBuckets), BitsSent(Encoder.GetNumProperties())
{
}

void FDeltaCache::BeginTick(uint32 InTick)
{
    Tick = InTick;
    RecentRows.resize(Actors.GetCapacity());
    Foreseen.clear();
    for (const FActorIndex Actor : Actors.GetStepping().subspan(1))
    {
        const uint64 Recent = std::exchange(RecentRows[Actor], RecentRows[Actor] << NumRows);
        // One that no connection of this thread has been sent is most likely coming into the view of another's.
        const bool bEntering = Recent != 0 && Actors.GetDetail(Actor).EnteredTick == Tick;
        const auto Wanted =
            static_cast<uint32>(Recent | (Recent >> NumRows & ~SpawnRowBit) | (bEntering ? SpawnRowBit : 0));
        if (Wanted != 0)
        {
            Foreseen.emplace_back(Actor, Wanted);
        }
    }
    EncodeForeseen();
}

/// Here each actor's state can be fetched ahead. Once sealing and sending have begun it cannot, and an encoding then
/// costs several that turn out not to be needed.
void FDeltaCache::EncodeForeseen()
{
    const auto GetState = [this](size_t Index) -> const FActorState& { return Actors[Foreseen[Index].first].State; };
    const auto GetPartsNeeded = [&](size_t Index)
    {
        const uint32 Wanted = Foreseen[Index].second;
        const bool bNeeded = (Wanted & SpawnRowBit) != 0 ||
                             GetState(Index).GetOtherChangeTick(Audience::Bystander) + std::bit_width(Wanted) > Tick;
        return bNeeded ? std::span(GetState(Index).GetParts()) : std::span<const FPart>();
    };
    Pipeline(
        Foreseen.size(), [&](size_t Index) { PrefetchObject(GetState(Index)); }, [](size_t /*Index*/) {},
        [&](size_t Index)
        {
            GetState(Index).GetPoses().PrefetchNewest(std::bit_width(Foreseen[Index].second));
            Prefetch(GetPartsNeeded(Index));
        },
        [&](size_t Index) { std::ranges::for_each(GetPartsNeeded(Index), &FPart::Prefetch); },
        [&](size_t Index) { std::ranges::for_each(GetPartsNeeded(Index), &FPart::PrefetchContents); },
        [this](size_t Index)
        {
            for (uint32 Wanted = Foreseen[Index].second; Wanted != 0; Wanted &= Wanted - 1)
            {
                EncodeInRow(Foreseen[Index].first, std::countr_zero(Wanted));
            }
        });
}

void FDeltaCache::EndTick()
{
    size_t Cost = 0;
    for (const auto& [Delta, Actor, RowBit, EndOfCosts] : Encoded)
    {
        for (; Cost < EndOfCosts; ++Cost)
        {
            BitsSent[Encoder.Costs[Cost].Number] += uint64{Encoder.Costs[Cost].Bits} * Delta->Copies;
        }
        RecentRows[Actor] |= Delta->Copies > 0 && Delta->IsForPacket() ? RowBit : 0;
        *Delta = {};
    }
    Buckets.assign(std::bit_ceil(std::max(MinBuckets, 2 * Others.size())), nullptr);
    Others.clear();
    Encoded.clear();
    Encoder.Costs.clear();
    Encoder.Bits.Reset();
}

void FDeltaCache::CopyTo(FDelta& Delta, FBitWriter& Writer) const
{
    ++Delta.Copies;
    if (Delta.IsShort())
    {
        return Writer.Write(Delta.BitsOrOffset, Delta.BitCount);
    }
    Writer.WriteBits(&Encoder.Bits.GetBytes()[Delta.BitsOrOffset], Delta.BitCount);
}

FDelta& FDeltaCache::GetOther(FActorIndex Actor, const FDeltaKey& Key)
{
    const auto GetBucket = [this](FActorIndex Of, const FDeltaKey& With) -> FOther*&
    { return Buckets[((Of * 0x9E3779B1U >> 8) + With.Baseline) & (Buckets.size() - 1)]; };
    for (FOther* Other = GetBucket(Actor, Key); Other != nullptr; Other = Other->Next)
    {
        if (Other->Actor == Actor && Other->Key == Key)
        {
            return Other->Delta;
        }
    }
    if (Others.size() == Buckets.size()) [[unlikely]]
    {
        Buckets.assign(4 * Others.size(), nullptr);
        for (size_t Index = 0; Index < Others.size(); ++Index)
        {
            Others[Index].Next = std::exchange(GetBucket(Others[Index].Actor, Others[Index].Key), &Others[Index]);
        }
    }
    FOther& Other = Others.emplace_back();
    Other = {.Actor = Actor, .Key = Key, .Next = std::exchange(GetBucket(Actor, Key), &Other)};
    Encode(Other.Delta, Actor, Key, 0);
    return Other.Delta;
}

FDelta& FDeltaCache::EncodeInRow(FActorIndex Actor, uint32 Age)
{
    FDelta& Delta = GetRow(Age)[Actors.GetStepNumbers()[Actor]];
    Encode(Delta, Actor, GetBystanderKey(Actor, Age), 1U << Age);
    return Delta;
}

void FDeltaCache::Encode(FDelta& Delta, FActorIndex Actor, const FDeltaKey& Key, uint32 RowBit)
{
    FBitWriter& Bits = Encoder.Bits;
    const size_t Start = Bits.GetBitCount();
    Encoder.Write(Actors[Actor], Key);
    Delta.BitCount = static_cast<uint32>(std::min<size_t>(Bits.GetBitCount() - Start, FDelta::NotEncoded - 1));
    Delta.BitsOrOffset = Delta.IsShort() ? Bits.TakeBack(Delta.BitCount) : Start / 8;
    Bits.Align();
    Encoded.push_back({&Delta, Actor, RowBit, Encoder.Costs.size()});
}
}
