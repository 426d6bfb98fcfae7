#pragma once

#include "MirrorSet.h"

#include <Troupe/Protocol/Binding.h>

#include <map>
#include <set>

namespace Troupe
{
/// Keeps actors of this program's own classes in step with a set of mirrors.
///
/// All values that arrive together are written before any game code runs, so no OnRep sees half an update.
class FTypedMirrors
{
public:
    /// Throws FError, naming the property, if this program and the server disagree on a type.
    FTypedMirrors(UWorld& InWorld, const FMirrorSet& InMirrors);

    void Update(std::span<const FMirrorEvent> Events);
    /// The mirror is still in the set.
    void Remove(FActorId Id, EEndPlayReason::Type Reason);
    /// False if this program lacks the function.
    bool Call(const FMirrorState& Mirror, const FMirrorPart& Part, uint16 Function, FNetValues Arguments);

    const FBindings& GetBindings() const { return Bindings; }
    /// Null if it has none.
    UObject* FindObject(FActorId Actor, uint32 Component) const;

private:
    /// An OnRep that is due.
    struct FNotify
    {
        FActorId Actor{};
        UObject* Object = nullptr;
        const FProperty* Property = nullptr;
        std::optional<Internal::FTypedValue> OldValue;
    };

    enum class ECause : uint8
    {
        /// Part of a spawn, or a reference whose target came or went.
        Other,
        Update,
    };

    AActor& CreateObjects(const FMirrorState& Mirror, const FMirrorNews& News);
    void WriteValues(AActor& Actor, const FMirrorState& Mirror, const FMirrorNews& News);
    void WriteProperty(AActor& Actor, const FMirrorPart& Part, size_t Property, ECause Cause);
    void ListReferences(FActorId Actor, const FMirrorState* Mirror);
    void ResolveReferencesTo(std::span<const FActorId> Changed);
    /// Those of one actor, or all that are left if the id is 0.
    void RunNotifies(FActorId Actor);

    UWorld& World;
    const FMirrorSet& Mirrors;
    std::shared_ptr<const FBindings> SharedBindings;
    const FBindings& Bindings = *SharedBindings;
    FApply Apply;
    FCapture Capture;

    /// Pairs of a target and an actor that refers to it, whether or not the client has the target, and the reverse.
    std::set<std::pair<FActorId, FActorId>> Referrers;
    std::map<FActorId, std::vector<FActorId>> Targets;
    /// Of the events that are being written.
    std::vector<AActor*> Updated;
    std::vector<FNotify> Notifies;
    std::vector<FNetValue> Before;
};
}
