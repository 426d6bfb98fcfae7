#pragma once

#include "MirrorView.h"

#include <Troupe/Internal/ClientAccess.h>
#include <Troupe/Internal/MirrorState.h>
#include <Troupe/Protocol/Messages.h>

#include <absl/container/flat_hash_map.h>

namespace Troupe
{
struct FMirrorEvent
{
    FSlot Slot = 0;
    FMirrorNews News;
};

/// All the mirrors of one join, as plain data built from the manifest alone. Whatever decodes throws FError if the
/// server breaks the protocol or a limit, and the set is of no further use then.
class FMirrorSet final : public IReferenceDirectory
{
public:
    FMirrorSet(FBytesView EncodedManifest, const FClientSettings& Settings, const FServerClock& Clock,
               FClientStats& InStats);
    FMirrorSet(const FMirrorSet&) = delete;

    /// Whose pawn GetPawnId gives.
    void SetController(FActorId Id) { Controller = Id; }
    void SetMeter(FTrafficMeter& Meter) { Traffic = Meter.GetRows(SharedManifest); }
    /// Fetches what a packet and a call on the pawn will use. `Lead` is 2, then 1.
    void Prefetch(int32 Lead) const;

    /// Applies spawns and deltas, and says what they did if `OutEvents` is not null.
    void Read(const FPacket& Packet, std::vector<FMirrorEvent>* OutEvents);
    void Read(const FState& State, std::vector<FMirrorEvent>* OutEvents);
    void Remove(FSlot Slot);
    /// Says what differs from the server's checksums, if anything does.
    std::optional<std::string> FindMismatch(const FCheck& Check, uint32 Tick) const;
    void MeterCall(const FMirrorState& Target, size_t Bytes);
    FMotionSurvey SurveyMotion(uint32 MovingSince) const;
    void ForgetGaps() { LongestGap = 0; }

    /// These are null if there is no such mirror.
    const FMirrorState* Find(FActorId Id) const;
    const FMirrorState* Find(FSlot Slot) const
    {
        return Slot < Slots.size() && Slots[Slot].GetId() != FActorId{} ? &Slots[Slot] : nullptr;
    }
    size_t GetSlotCount() const { return Slots.size(); }
    size_t GetCount() const { return ById.size(); }
    FSlot GetSlot(const FMirrorState& Mirror) const { return static_cast<FSlot>(&Mirror - Slots.data()); }
    const FMirrorPose& GetPose(FSlot Slot) const { return Poses[Slot]; }
    /// 0 unless the controller has a pawn that is here.
    FActorId GetPawnId() const { return PawnSlot ? Pawn : FActorId{}; }

    const FManifest& GetManifest() const { return Manifest; }
    const FDynamicValues& GetValues() const { return Values; }
    FMirrorView& GetView() { return View; }

    bool HasActor(FActorId Actor) const override { return ById.contains(Actor); }
    std::optional<std::string> FindComponentName(FActorId Actor, uint32 Component) const override;
    uint32 FindComponentId(FActorId Actor, std::string_view Name) const override;

private:
    static constexpr size_t MaxBusy = 8;

    /// The mirrors that a packet's reader turns to once the spawns and deltas are in.
    template <class F>
    void ForEachEndingOrChecked(const FPacket& Packet, F&& Visit) const;
    /// Does nothing if the slot already holds that actor.
    void Occupy(const FSpawn& Spawn);
    void ReadDeltas(FBytesView Bytes, std::vector<FMirrorEvent>* OutEvents);
    /// `PoseFields` is as in DeltaList.h.
    void ReadDelta(FSlot Slot, uint32 PoseFields, FBitReader& Reader, std::vector<FMirrorEvent>* OutEvents);
    void ReadMirror(FSlot Slot, FBitReader& Reader, std::vector<FMirrorEvent>* OutEvents);
    /// Returns the pose at the baseline.
    FMirrorPose::FFields BeginUpdate(FMirrorPose& Pose);
    void CountUpdate(const FMirrorPose& Pose, uint32 MovedBefore, size_t Bits);
    void FindPawn(const FMirrorState& ControllerMirror);

    std::shared_ptr<const FManifest> SharedManifest;
    const FManifest& Manifest = *SharedManifest;
    FDynamicValues Values;
    FClientStats& Stats;
    std::shared_ptr<const FTrafficMeter::FRows> Traffic;
    uint32 LongestGap = 0;

    FActorId Controller{};
    /// What the controller names, and where that is.
    FActorId Pawn{};
    std::optional<FSlot> PawnSlot;

    /// Both by slot.
    std::vector<FMirrorState> Slots;
    std::vector<FMirrorPose> Poses;
    /// The first slots for which the last packet had more than a pose. That is repeated until it is acknowledged, so
    /// they are worth fetching for the next.
    absl::InlinedVector<FSlot, MaxBusy> Busy;
    absl::flat_hash_map<FActorId, FSlot> ById;
    FMirrorView View;
    FDecodeContext Context;
};
}
