#include "MirrorSet.h"

#include "DeltaList.h"

#include <Troupe/Internal/Prefetch.h>

namespace Troupe
{
namespace
{
/// Deltas mostly come slot after slot, so poses are fetched this far ahead.
constexpr size_t PoseLead = 12;
/// A property of AController.
constexpr std::string_view PawnProperty = "ControlledPawn";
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

/// ReadField for a field that is known to be quantised.
[[gnu::always_inline]] inline uint64 ReadSteps(FBitReader& Reader, uint64 Base)
{
    const uint64 Folded = Reader.ReadNumber(ValueOrder);
    const uint64 Steps = Base + (Folded >> 1 ^ (0 - (Folded & 1)));
    if (Steps + MaxSteps > 2 * MaxSteps) [[unlikely]]
    {
        ThrowMalformed("a number is out of its type's range");
    }
    return Steps;
}

FMirrorNews DescribePoseChange(uint32 ChangedFields)
{
    FMirrorNews News;
    if (LowBits(ChangedFields, ActorField::Rotation) != 0)
    {
        News.Changed.push_back({0, ActorProperty::Location});
    }
    if (ChangedFields >> ActorField::Rotation != 0)
    {
        News.Changed.push_back({0, ActorProperty::Rotation});
    }
    return News;
}
}

FMirrorSet::FMirrorSet(FBytesView EncodedManifest, const FClientSettings& Settings, const FServerClock& Clock,
                       FClientStats& InStats)
    : SharedManifest(DecodeShared(EncodedManifest, Settings.Values.MaxNesting)),
      Values(Manifest, *this, Settings.Translations), Stats(InStats), View(*this, Clock, Stats),
      Context{Settings.Values, Manifest, static_cast<size_t>(Settings.MaxMirrorBytes)}
{
}

void FMirrorSet::Prefetch(int32 Lead) const
{
    if (Lead > 1)
    {
        PrefetchObject(*this);
        return;
    }
    Troupe::Prefetch(std::span(Poses).first(std::min(Poses.size(), PoseLead)));
    if (PawnSlot)
    {
        PrefetchObject(Slots[*PawnSlot]);
    }
    for (const FSlot Slot : Busy)
    {
        PrefetchObject(Slots[Slot]);
    }
}

void FMirrorSet::Read(const FPacket& Packet, std::vector<FMirrorEvent>* OutEvents)
{
    ForEachEndingOrChecked(Packet, [](const FMirrorState& Mirror) { PrefetchObject(Mirror); });
    for (const FSpawn& Spawn : Packet.Spawns)
    {
        PrefetchKey(ById, Spawn.GetActor());
        Troupe::Prefetch(Spawn.Slot < Slots.size() ? &Slots[Spawn.Slot] : nullptr, sizeof(FMirrorState));
        Troupe::Prefetch(Spawn.Slot < Poses.size() ? &Poses[Spawn.Slot] : nullptr, sizeof(FMirrorPose));
    }
    for (const FSlot Slot : Busy)
    {
        Slots[Slot].PrefetchValues();
    }
    Busy.resize(0);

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
    Context.CheckMemory();
    ForEachEndingOrChecked(Packet,
                           [&](const FMirrorState& Mirror)
                           {
                               Mirror.PrefetchValues();
                               PrefetchKey(ById, Mirror.GetId());
                           });
}

template <class F>
void FMirrorSet::ForEachEndingOrChecked(const FPacket& Packet, F&& Visit) const
{
    if (Packet.Check && Packet.Check->Slot < Slots.size())
    {
        Visit(Slots[Packet.Check->Slot]);
    }
    for (const FRemoval& Removal : Packet.Removals)
    {
        if (Removal.Slot < Slots.size())
        {
            Visit(Slots[Removal.Slot]);
        }
    }
}

void FMirrorSet::ReadDeltas(FBytesView Bytes, std::vector<FMirrorEvent>* OutEvents)
{
    FBitReader Reader(Bytes);
    const size_t NumSlots = Slots.size();
    // Inlined, so that a walk gets code of its own.
    const auto Visit = [&](size_t Slot, uint32 Baseline, uint32 PoseFields) __attribute__((always_inline))
    {
        Poses[std::min(Slot + PoseLead, NumSlots - 1)].Prefetch();
        Context.Baseline = Baseline;
        ReadDelta(static_cast<FSlot>(Slot), PoseFields, Reader, OutEvents);
    };
    if (Manifest.Version == 1)
    {
        ReadDeltasOfProtocol1(Reader, Context.Tick, NumSlots, Visit);
        return;
    }
    while (Reader.ReadBit())
    {
        ReadDeltaGroup(Reader, Context.Tick, NumSlots, Visit);
    }
}

[[gnu::always_inline]] inline void FMirrorSet::ReadDelta(FSlot Slot, uint32 PoseFields, FBitReader& Reader,
                                                         std::vector<FMirrorEvent>* OutEvents)
{
    FMirrorPose& Pose = Poses[Slot];
    if (Context.Baseline == 0 || Pose.GetTick() == 0)
    {
        ThrowMalformed("a delta has no baseline");
    }
    if (PoseFields == AnyFields)
    {
        ReadMirror(Slot, Reader, OutEvents);
        return;
    }
    const uint32 MovedBefore = Pose.GetMovedTick();
    const size_t BitsBefore = Reader.GetBitsLeft();
    const FMirrorPose::FFields Base = BeginUpdate(Pose);
    uint32 Changed = 0;
#pragma GCC unroll 6
    for (uint32 Field = 0; Field < NumPoseFields; ++Field)
    {
        if ((PoseFields >> Field & 1) != 0 &&
            Pose.Set(Field, ReadSteps(Reader, Base[Field]), Manifest.History, Context.Memory))
        {
            Changed |= 1U << Field;
        }
    }
    if (OutEvents != nullptr)
    {
        OutEvents->push_back({Slot, DescribePoseChange(Changed)});
    }
    View.NoteMove(Slot);
    ++Stats.Updates;
    CountUpdate(Pose, MovedBefore, BitsBefore - Reader.GetBitsLeft());
}

[[gnu::always_inline]] inline FMirrorPose::FFields FMirrorSet::BeginUpdate(FMirrorPose& Pose)
{
    if (Context.Tick <= Pose.GetTick())
    {
        ThrowMalformed("a mirror would go back in time");
    }
    return Pose.Begin(Context.Tick, Context.Baseline, Manifest.History, Context.Memory);
}

void FMirrorSet::Read(const FState& State, std::vector<FMirrorEvent>* OutEvents)
{
    if (State.Baseline != 0 && Find(State.Mirror.Slot) == nullptr)
    {
        ThrowMalformed("a delta has no baseline");
    }
    Occupy(State.Mirror);
    // The other lane may have brought a later one.
    if (const uint32 Tick = Poses[State.Mirror.Slot].GetTick(); Tick == 0 || State.Tick > Tick)
    {
        Context.Tick = State.Tick;
        Context.Baseline = State.Baseline;
        FBitReader Reader(State.Bits);
        if (State.Baseline == 0 || Manifest.Version == 1)
        {
            ReadMirror(State.Mirror.Slot, Reader, OutEvents);
            return;
        }
        ReadDelta(State.Mirror.Slot, ReadLoneDeltaCode(Reader), Reader, OutEvents);
        Context.CheckMemory();
    }
}

void FMirrorSet::Occupy(const FSpawn& Spawn)
{
    const FNetClass* Class = Manifest.GetClassByValue(Spawn.Class + 1);
    const FMirrorState* Existing = Find(Spawn.Slot);
    if (Existing != nullptr && Existing->GetId() == Spawn.GetActor() && &Existing->GetClass() == Class)
    {
        return;
    }
    if (Existing != nullptr || Class == nullptr || Class->Role != EClassRole::Actor || Spawn.GetActor() == FActorId{} ||
        (Spawn.ActorHigh & LocalIdBit) != 0 || !ById.try_emplace(Spawn.GetActor(), Spawn.Slot).second)
    {
        ThrowMalformed("a spawn has a bad slot, class or id");
    }
    Slots.resize(std::max<size_t>(Slots.size(), Spawn.Slot + 1));
    Poses.resize(Slots.size());
    Slots[Spawn.Slot] = FMirrorState(Spawn.GetActor(), *Class, *this);
    Poses[Spawn.Slot].Class = Class->Index;
    PawnSlot = Spawn.GetActor() == Pawn ? Spawn.Slot : PawnSlot;
    Context.Memory += sizeof(FMirrorPose) + Slots[Spawn.Slot].MeasureMemory();
    Context.CheckMemory();
}

void FMirrorSet::ReadMirror(FSlot Slot, FBitReader& Reader, std::vector<FMirrorEvent>* OutEvents)
{
    FMirrorState& Mirror = Slots[Slot];
    FMirrorPose& Pose = Poses[Slot];
    Mirror.PrefetchValues();
    if (Busy.size() < MaxBusy)
    {
        Busy.push_back(Slot);
    }
    const bool bSpawned = Pose.GetTick() == 0;
    const uint32 MovedBefore = Pose.GetMovedTick();
    const size_t BitsBefore = Reader.GetBitsLeft();
    Context.Pose = &Pose;
    Context.PoseBase = BeginUpdate(Pose);
    Context.ReferenceBase = Manifest.Version == 1 ? FActorId{} : Mirror.GetId();
    FMirrorNews* News = OutEvents != nullptr ? &OutEvents->emplace_back(FMirrorEvent{Slot, {bSpawned}}).News : nullptr;
    Mirror.Read(Reader, Context, News);
    View.NoteUpdate(Mirror);
    ++(bSpawned ? Stats.Spawns : Stats.Updates);
    CountUpdate(Pose, MovedBefore, BitsBefore - Reader.GetBitsLeft());
    if (Mirror.GetId() == Controller)
    {
        FindPawn(Mirror);
    }
}

[[gnu::always_inline]] inline void FMirrorSet::CountUpdate(const FMirrorPose& Pose, uint32 MovedBefore, size_t Bits)
{
    Stats.Moves += Pose.GetMovedTick() != MovedBefore ? 1 : 0;
    LongestGap = std::max(LongestGap, MovedBefore != 0 ? Pose.GetMovedTick() - MovedBefore : 0);
    if (Traffic != nullptr)
    {
        FClassTraffic& Row = *(*Traffic)[Pose.Class];
        Row.StateBits += Bits;
        ++Row.Updates;
    }
}

void FMirrorSet::FindPawn(const FMirrorState& ControllerMirror)
{
    const FNetMember* Property = ControllerMirror.GetClass().State->FindMember(PawnProperty);
    Pawn = FActorId{Property != nullptr ? ControllerMirror.GetSelf().GetValues(*Property)[0].GetBits() : 0};
    const auto Found = ById.find(Pawn);
    PawnSlot = Found != ById.end() ? std::optional(Found->second) : std::nullopt;
}

void FMirrorSet::Remove(FSlot Slot)
{
    const FActorId Id = Slots[Slot].GetId();
    ++Stats.Removals;
    Context.Memory -= sizeof(FMirrorPose) + Poses[Slot].MeasureMemory() + Slots[Slot].MeasureMemory();
    Pawn = Id == Controller ? FActorId{} : Pawn;
    PawnSlot = Id == Controller || Id == Pawn ? std::nullopt : PawnSlot;
    View.NoteRemoval(Slot);
    ById.erase(Id);
    Slots[Slot] = {};
    Poses[Slot] = {};
}

void FMirrorSet::MeterCall(const FMirrorState& Target, size_t Bytes)
{
    if (Traffic != nullptr)
    {
        (*Traffic)[Target.GetClass().Index]->CallBytes += Bytes;
    }
}

FMotionSurvey FMirrorSet::SurveyMotion(uint32 MovingSince) const
{
    int32 Moving = 0;
    // Less 1, so that those which never moved wrap round to the latest.
    uint32 Oldest = UINT32_MAX;
    for (const FMirrorPose& Pose : Poses)
    {
        Moving += Pose.GetMovedTick() >= MovingSince ? 1 : 0;
        Oldest = std::min(Oldest, Pose.GetMovedTick() - 1);
    }
    return {Moving, Oldest + 1, LongestGap};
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
    if (Id == Pawn && PawnSlot)
    {
        return &Slots[*PawnSlot];
    }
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
