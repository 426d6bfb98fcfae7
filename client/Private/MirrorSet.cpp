#include "MirrorSet.h"

#include <Troupe/Protocol/ValueCodec.h>

namespace Troupe
{
namespace
{
/// A process with many clients finds none of their state in cache. Deltas mostly come slot after slot, so it is
/// fetched this far ahead.
constexpr size_t PrefetchDistance = 6;
/// Ids with this bit are for a client's own actors.
constexpr uint32 LocalIdBit = 1U << 31;

/// A thread's bots all get the same manifest, and one copy of it stays in cache where a thousand would not.
std::shared_ptr<const FManifest> DecodeShared(FBytesView Bytes, int32 MaxNesting)
{
    thread_local std::pair<FBytes, int32> LastSource;
    thread_local std::weak_ptr<const FManifest> Last;
    std::pair Source(FBytes(Bytes.begin(), Bytes.end()), MaxNesting);
    std::shared_ptr<const FManifest> Manifest = Source == LastSource ? Last.lock() : nullptr;
    if (Manifest == nullptr)
    {
        Last = Manifest = std::make_shared<FManifest>(FManifest::Decode(Bytes, MaxNesting));
        LastSource = std::move(Source);
    }
    return Manifest;
}
}

FMirrorSet::FMirrorSet(FBytesView EncodedManifest, const FClientSettings& Settings, const FServerClock& Clock,
                       FClientStats& InStats)
    : SharedManifest(DecodeShared(EncodedManifest, Settings.Values.MaxNesting)),
      Values(Manifest, *this, Settings.Translations), Stats(InStats), Context{Settings.Values, Manifest.History},
      MaxMemory(Settings.MaxMirrorBytes), View(*this, Clock, Stats)
{
}

void FMirrorSet::Read(const FPacket& Packet, std::vector<FMirrorEvent>* OutEvents)
{
    Prefetch(std::span(Slots).first(std::min(Slots.size(), 2 * PrefetchDistance)));
    Context.Tick = Packet.Tick;
    Context.Baseline = 0;
    FBitReader SpawnStates(Packet.SpawnStates);
    for (const FSpawn& Spawn : Packet.Spawns)
    {
        Occupy(Spawn);
        ReadMirror(Spawn.Slot, SpawnStates, OutEvents);
    }
    if (!Packet.Deltas.empty())
    {
        ReadDeltas(Packet.Deltas, OutEvents);
    }
}

void FMirrorSet::ReadDeltas(FBytesView Bytes, std::vector<FMirrorEvent>* OutEvents)
{
    FBitReader Reader(Bytes);
    ReadIndices(Reader, Slots.size(),
                [&](size_t Slot)
                {
                    if (Slot + 2 * PrefetchDistance < Slots.size())
                    {
                        PrefetchObject(Slots[Slot + 2 * PrefetchDistance]);
                    }
                    if (Slot + PrefetchDistance < Slots.size())
                    {
                        Slots[Slot + PrefetchDistance].GetSelf().Prefetch();
                    }
                    if (Reader.ReadBit())
                    {
                        const uint64 Age = Reader.ReadNumber(SmallOrder);
                        Context.Baseline = Age < Context.Tick ? static_cast<uint32>(Context.Tick - Age) : 0;
                    }
                    if (Context.Baseline == 0 || Slots[Slot].GetId() == FActorId{})
                    {
                        ThrowMalformed("a delta has no baseline");
                    }
                    ReadMirror(static_cast<FSlot>(Slot), Reader, OutEvents);
                });
}

void FMirrorSet::Read(const FState& State, std::vector<FMirrorEvent>* OutEvents)
{
    if (State.Baseline != 0 && Find(State.Mirror.Slot) == nullptr)
    {
        ThrowMalformed("a delta has no baseline");
    }
    Occupy(State.Mirror);
    // The other lane may have brought a later one.
    if (const uint32 Tick = Slots[State.Mirror.Slot].GetTick(); Tick == 0 || State.Tick > Tick)
    {
        Context.Tick = State.Tick;
        Context.Baseline = State.Baseline;
        FBitReader Reader(State.Bits);
        ReadMirror(State.Mirror.Slot, Reader, OutEvents);
    }
}

void FMirrorSet::Occupy(const FSpawn& Spawn)
{
    const FNetClass* Class = Manifest.GetClassByValue(Spawn.Class + 1);
    const FMirrorState* Existing = Find(Spawn.Slot);
    if (Existing != nullptr && Existing->GetId() == Spawn.GetActor() && &Existing->GetSelf().GetClass() == Class)
    {
        return;
    }
    if (Existing != nullptr || Class == nullptr || Class->Role != EClassRole::Actor || Spawn.GetActor() == FActorId{} ||
        (Spawn.ActorHigh & LocalIdBit) != 0 || !ById.try_emplace(Spawn.GetActor(), Spawn.Slot).second)
    {
        ThrowMalformed("a spawn has a bad slot, class or id");
    }
    Slots.resize(std::max<size_t>(Slots.size(), Spawn.Slot + 1));
    Slots[Spawn.Slot] = FMirrorState(Spawn.GetActor(), *Class, Values, View);
    Memory += Slots[Spawn.Slot].GetMemory();
    CheckMirrorMemory(Memory, MaxMemory);
}

void FMirrorSet::ReadMirror(FSlot Slot, FBitReader& Reader, std::vector<FMirrorEvent>* OutEvents)
{
    FMirrorState& Mirror = Slots[Slot];
    if (Context.Tick <= Mirror.GetTick())
    {
        ThrowMalformed("a mirror would go back in time");
    }
    const bool bSpawned = Mirror.GetTick() == 0;
    FMirrorNews* News = OutEvents != nullptr ? &OutEvents->emplace_back(FMirrorEvent{Slot, {bSpawned}}).News : nullptr;
    Memory -= Mirror.GetMemory();
    Mirror.Read(Reader, Context, Manifest, MaxMemory - Memory, News);
    Memory += Mirror.GetMemory();
    View.NoteUpdate(Mirror);
    ++(bSpawned ? Stats.Spawns : Stats.Updates);
    Stats.Moves += Mirror.GetMovedTick() == Context.Tick ? 1 : 0;
}

void FMirrorSet::Remove(FSlot Slot)
{
    ++Stats.Removals;
    Memory -= Slots[Slot].GetMemory();
    View.NoteRemoval(Slots[Slot].GetId());
    ById.erase(Slots[Slot].GetId());
    Slots[Slot] = {};
}

std::optional<std::string> FMirrorSet::FindMismatch(const FCheck& Check, uint32 Tick) const
{
    const FMirrorState* Mirror = Find(Check.Slot);
    const FMirrorPart* Part = Mirror != nullptr ? Mirror->FindPart(Check.Component) : nullptr;
    if (Part == nullptr || Check.FirstProperty + Check.Sums.size() > Part->GetClass().State->Members.size())
    {
        return "slot " + std::to_string(Check.Slot) + " lacks the actor or component that the server has there";
    }
    for (size_t Index = 0; Index < Check.Sums.size(); ++Index)
    {
        const FNetMember& Property = Part->GetClass().State->Members[Check.FirstProperty + Index];
        if (Check.Sums[Index] != 0 && Check.Sums[Index] != GetChecksum(Part->GetValues(Property), Tick))
        {
            return Part->GetClass().Name + "." + Property.Name + " of actor " + ToValue(Mirror->GetId()).AsString();
        }
    }
    return std::nullopt;
}

const FMirrorState* FMirrorSet::Find(FActorId Id) const
{
    const auto Found = ById.find(Id);
    return Found != ById.end() ? &Slots[Found->second] : nullptr;
}

std::optional<std::string> FMirrorSet::FindComponentName(FActorId Actor, uint32 Component) const
{
    const FMirrorState* Mirror = Component != 0 ? Find(Actor) : nullptr;
    const FMirrorPart* Part = Mirror != nullptr ? Mirror->FindPart(Component) : nullptr;
    return Part != nullptr ? std::optional<std::string>(Part->GetName()) : std::nullopt;
}

uint32 FMirrorSet::FindComponentId(FActorId Actor, std::string_view Name) const
{
    const FMirrorState* Mirror = Find(Actor);
    const FMirrorPart* Part = Mirror != nullptr ? Mirror->FindComponent(Name) : nullptr;
    return Part != nullptr ? Part->GetId() : 0;
}
}
