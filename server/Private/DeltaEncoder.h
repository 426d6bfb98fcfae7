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

/// Writes spawns and deltas one after another, each in the shortest form that it has, and notes what they spend on
/// each property.
class FDeltaEncoder
{
public:
    struct FCost
    {
        /// Of the property, among those of all classes.
        uint32 Number = 0;
        uint32 Bits = 0;
    };

    explicit FDeltaEncoder(const FManifest& Manifest);

    /// Writes nothing if nothing that the client may see has changed.
    void Write(const FActorRecord& Actor, const FDeltaKey& Key);

    uint32 GetPropertyNumber(uint16 Class, size_t Property) const
    {
        return FirstProperties[Class] + static_cast<uint32>(Property);
    }
    size_t GetNumProperties() const { return FirstProperties.back(); }

    FBitWriter Bits;
    std::vector<FCost> Costs;

private:
    void WriteMove(const FPoseHistory::FMove& Move, uint16 Class);
    void WriteMirror(const FActorRecord& Actor, const FDeltaKey& Key);
    void WritePart(const FActorRecord& Actor, const FPart& Part, const FDeltaKey& Key);
    void WriteWholeField(const FActorRecord& Actor, const FPart& Part, size_t Field, const FDeltaKey& Key);
    void WriteChangedField(const FActorRecord& Actor, const FPart& Part, size_t Field, const FDeltaKey& Key);
    /// Charges a property with what has been written since `Start`.
    void Charge(uint16 Class, size_t Property, size_t Start);

    std::vector<uint32> FirstProperties{0};
};
}
