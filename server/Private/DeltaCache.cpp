#include "DeltaCache.h"

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
namespace
{
/// Does the client get the whole part, against zero, and not its changes?
bool IsNew(const FPart& Part, const FDeltaKey& Key)
{
    return Part.AddedTick > Key.Baseline;
}

/// Changes are judged by tick and not by value: a client may have been sent B since the A of its baseline.
inline bool ShouldSend(const FPart& Part, size_t Field, const FDeltaKey& Key)
{
    const FPart::FNeeds Needs = Part.Needs.empty() ? FPart::FNeeds() : Part.Needs[Part.GetLayout().FieldMembers[Field]];
    if (IsNew(Part, Key))
    {
        // A client takes a missing field for zero, unless it might be hidden.
        return Needs.Later == 0 ? !Part.Values[Field].IsZero() : Audience::Includes(Key.Visible, Needs.AtFirst);
    }
    return Audience::Includes(Key.Visible, Needs.Later) &&
           (Part.ChangedTicks[Field] > Key.Baseline || !Audience::Includes(Key.Settled, Needs.Later));
}

bool HasNews(const FPart& Part, const FDeltaKey& Key)
{
    if (Part.Needs.empty())
    {
        return Part.ChangedTick > Key.Baseline;
    }
    bool bHasNews = IsNew(Part, Key);
    for (size_t Field = 0; !bHasNews && Field < Part.Values.size(); ++Field)
    {
        bHasNews = ShouldSend(Part, Field, Key);
    }
    return bHasNews;
}
}

FDeltaCache::FDeltaCache(const FActorTable& InActors, const FManifest& Manifest) : Actors(InActors), Deltas(1)
{
    for (const FNetClass& Class : Manifest.GetClasses())
    {
        FirstCounters.push_back(static_cast<uint32>(BitsSent.size()));
        BitsSent.resize(BitsSent.size() + Class.State->Members.size());
    }
}

void FDeltaCache::BeginTick(uint32 InTick)
{
    Tick = InTick;
    NumActors = Actors.GetCapacity();
    Lists.resize(NumActors * ListsPerActor);
    RecentAges.resize(NumActors);
}

/// Right after the capture, actors' states are close at hand. Once sealing and sending have begun they are not, and an
/// encoding then costs several that turn out not to be needed.
void FDeltaCache::EncodeUsual()
{
    const auto GetParts = [this](size_t Index) { return std::span(Actors[Usual[Index]].State.GetParts()); };
    Pipeline(
        Usual.size(), [this](size_t Index) { PrefetchLine(&Actors[Usual[Index]].State); }, [&](size_t Index)
        { Prefetch(GetParts(Index)); }, [&](size_t Index) { std::ranges::for_each(GetParts(Index), &FPart::Prefetch); },
        [&](size_t Index) { std::ranges::for_each(GetParts(Index), &FPart::PrefetchRecentLocations); },
        [this](size_t Index)
        {
            const uint32 Recent = RecentAges[Usual[Index]];
            for (uint32 Ages = (Recent | Recent >> 8 | Recent >> 16 | Recent >> 24) & 0xFF; Ages != 0; Ages &= Ages - 1)
            {
                if (const auto Key = GetStepKey(Usual[Index], Tick - std::countr_zero(Ages)))
                {
                    Encode(Usual[Index], *Key);
                }
            }
        });
}

void FDeltaCache::EndTick()
{
    for (const FCost& Cost : Costs)
    {
        BitsSent[Cost.Counter] += Cost.Bits * Deltas[Cost.Delta].Copies;
    }
    std::erase_if(Usual, [this](FActorIndex Actor) { return (RecentAges[Actor] <<= 8) == 0; });
    for (size_t Index = 0; Index < Encoded.size(); ++Index)
    {
        const FDelta& Delta = Deltas[Index + 1];
        const FActorIndex Actor = Encoded[Index];
        GetList(Actor, Delta.Key) = 0;
        if (const uint32 Age = Tick - Delta.Key.Baseline; Age < 8 && Delta.Copies > 0 && Delta.StepBaseline != 0)
        {
            if (RecentAges[Actor] == 0)
            {
                Usual.push_back(Actor);
            }
            RecentAges[Actor] |= 1U << Age;
        }
    }
    Encoded.clear();
    Costs.clear();
    Deltas.resize(1);
    Arena.Reset();
}

std::optional<FDeltaKey> FDeltaCache::GetStepKey(FActorIndex Actor, uint32 Baseline) const
{
    const FActorSummary& Summary = Actors.GetSummaries()[Actor];
    if (Summary.ChangedTick != Tick || Summary.AudienceTick == Tick || (Summary.AudienceUsed & Audience::Rules) != 0)
    {
        return std::nullopt;
    }
    const FAudience Visible = Summary.AudienceUsed & Audience::Bystander;
    return FDeltaKey{Baseline, Visible, Visible};
}

FDeltaCache::FHandle FDeltaCache::GetForStep(FActorIndex Actor, uint32 Baseline)
{
    const std::optional<FDeltaKey> Key = GetStepKey(Actor, Baseline);
    const FHandle Handle = Key ? Get(Actor, *Key) : 0;
    return Deltas[Handle].StepBaseline != 0 ? Handle : 0;
}

void FDeltaCache::CopyTo(FHandle Handle, FBitWriter& Writer)
{
    FDelta& Delta = Deltas[Handle];
    ++Delta.Copies;
    if (Delta.BitCount <= MaxShortBits)
    {
        return Writer.Write(Delta.BitsOrOffset, Delta.BitCount);
    }
    Writer.WriteBits(&Arena.GetBytes()[Delta.BitsOrOffset], Delta.BitCount);
}

FDeltaCache::FHandle FDeltaCache::EncodeUnforeseen(FActorIndex Actor, const FDeltaKey& Key)
{
    Actors[Actor].State.GetParts().front().Prefetch();
    return Encode(Actor, Key);
}

FDeltaCache::FHandle FDeltaCache::Encode(FActorIndex Actor, const FDeltaKey& Key)
{
    const auto Handle = static_cast<FHandle>(Deltas.size());
    Deltas.push_back({.Older = std::exchange(GetList(Actor, Key), Handle), .Key = Key});
    Encoded.push_back(Actor);
    const std::vector<FPart>& Parts = Actors[Actor].State.GetParts();
    if (std::ranges::none_of(Parts, [&](const FPart& Part) { return HasNews(Part, Key); }))
    {
        return Handle;
    }

    const size_t Start = Arena.GetBitCount();
    WritePart(Parts.front(), Key);
    if (Parts.size() > 1)
    {
        FIndexWriter Components(Arena);
        for (size_t Index = 1; Index < Parts.size(); ++Index)
        {
            if (HasNews(Parts[Index], Key))
            {
                Components.Write(Index - 1);
                Arena.WriteBit(IsNew(Parts[Index], Key));
                WritePart(Parts[Index], Key);
            }
        }
        Components.End();
    }

    FDelta& Delta = Deltas.back();
    Delta.BitCount = static_cast<uint32>(std::min<size_t>(Arena.GetBitCount() - Start, UINT32_MAX));
    Delta.BitsOrOffset = Delta.BitCount <= MaxShortBits
                             ? FBitReader(Arena.GetBytes().subspan(Start / 8)).Read(Delta.BitCount)
                             : Start / 8;
    Delta.StepBaseline = Delta.BitCount <= MaxPacketBits && GetStepKey(Actor, Key.Baseline) == Key ? Key.Baseline : 0;
    Arena.Align();
    return Handle;
}

void FDeltaCache::WritePart(const FPart& Part, const FDeltaKey& Key)
{
    FIndexWriter Fields(Arena);
    const bool bByTickAlone = Part.Needs.empty() && !IsNew(Part, Key);
    const std::span<const uint32> ChangedTicks = Part.ChangedTicks;
    const uint32 Baseline = Key.Baseline;
    for (size_t Field = 0; Field < ChangedTicks.size(); ++Field)
    {
        if (bByTickAlone ? ChangedTicks[Field] > Baseline : ShouldSend(Part, Field, Key))
        {
            WriteOneField(Part, Field, Key, Fields);
        }
    }
    Fields.End();
}

void FDeltaCache::WriteOneField(const FPart& Part, size_t Field, const FDeltaKey& Key, FIndexWriter& Fields)
{
    const FNetType& Layout = Part.GetLayout();
    const size_t Start = Arena.GetBitCount();
    const uint16 Property = Layout.FieldMembers[Field];
    const FAudience Needs = Part.GetNeeds(Property).Later;
    const FNetValue* Base = nullptr;
    Fields.Write(Field);
    if (IsNew(Part, Key))
    {
        Arena.WriteBit(!Audience::Includes(Key.Visible, Needs));
    }
    else
    {
        Base = Audience::Includes(Key.Settled, Needs) ? Part.Histories[Field].Find(Key.Baseline) : nullptr;
        Arena.WriteBit(Base != nullptr);
    }
    WriteField(Arena, *Layout.Fields[Field], Base != nullptr ? *Base : GetZeroValues()[0], Part.Values[Field]);
    Costs.push_back({static_cast<FHandle>(Deltas.size() - 1), FirstCounters[Part.Class->Net->Index] + Property,
                     Arena.GetBitCount() - Start});
}
}
