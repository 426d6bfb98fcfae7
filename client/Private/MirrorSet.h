#pragma once

#include "MirrorView.h"

#include <Troupe/Client/Client.h>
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

    /// Applies spawns and deltas, and says what they did if `OutEvents` is not null.
    void Read(const FPacket& Packet, std::vector<FMirrorEvent>* OutEvents);
    void Read(const FState& State, std::vector<FMirrorEvent>* OutEvents);
    void Remove(FSlot Slot);
    /// Says what differs from the server's checksums, if anything does.
    std::optional<std::string> FindMismatch(const FCheck& Check, uint32 Tick) const;

    /// These are null if there is no such mirror.
    const FMirrorState* Find(FActorId Id) const;
    const FMirrorState* Find(FSlot Slot) const
    {
        return Slot < Slots.size() && Slots[Slot].GetId() != FActorId{} ? &Slots[Slot] : nullptr;
    }
    size_t GetSlotCount() const { return Slots.size(); }
    size_t GetCount() const { return ById.size(); }

    const FManifest& GetManifest() const { return Manifest; }
    const FDynamicValues& GetValues() const { return Values; }
    FMirrorView& GetView() { return View; }

    bool HasActor(FActorId Actor) const override { return ById.contains(Actor); }
    std::optional<std::string> FindComponentName(FActorId Actor, uint32 Component) const override;
    uint32 FindComponentId(FActorId Actor, std::string_view Name) const override;

private:
    /// Does nothing if the slot already holds that actor.
    void Occupy(const FSpawn& Spawn);
    void ReadDeltas(FBytesView Bytes, std::vector<FMirrorEvent>* OutEvents);
    void ReadMirror(FSlot Slot, FBitReader& Reader, std::vector<FMirrorEvent>* OutEvents);

    std::shared_ptr<const FManifest> SharedManifest;
    const FManifest& Manifest = *SharedManifest;
    FDynamicValues Values;
    FClientStats& Stats;
    FDecodeContext Context;
    size_t MaxMemory;
    size_t Memory = 0;

    std::vector<FMirrorState> Slots;
    absl::flat_hash_map<FActorId, FSlot> ById;
    FMirrorView View;
};
}
