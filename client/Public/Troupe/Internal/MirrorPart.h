#pragma once

#include <Troupe/Internal/MirrorPose.h>
#include <Troupe/World/WorldTypes.h>

#include <absl/container/inlined_vector.h>

namespace Troupe
{
/// What applies to all of one mirror's update, and what comes of it.
struct FDecodeContext
{
    /// Throws FError if the mirrors have grown past their limit.
    void CheckMemory() const;

    const FValueLimits& Limits;
    const FManifest& Manifest;
    size_t MaxMemory = 0;
    /// Of all mirrors.
    size_t Memory = 0;
    uint32 Tick = 0;
    uint32 Baseline = 0;

    /// The mirror's, whose update has begun, and what that held at the baseline.
    FMirrorPose* Pose = nullptr;
    FMirrorPose::FFields PoseBase{};
    /// What a whole part's references to actors are differences from.
    FActorId ReferenceBase{};
    /// The fields of the latest part that changed, or that the client was shown for the first time.
    absl::InlinedVector<uint16, 28> Changed;
};

/// The decoded state of an actor, or of one of its components. An actor's location and rotation are read into its
/// FMirrorPose, and are here only as a copy.
class FMirrorPart
{
public:
    FMirrorPart() = default;
    FMirrorPart(const FNetClass& InClass, uint32 InId, FNetValue InName);

    /// The part against zero. The client may well have it already, since that is repeated until acknowledged.
    void ReadWhole(FBitReader& Reader, FDecodeContext& Context);
    void ReadDelta(FBitReader& Reader, FDecodeContext& Context);
    void CopyPose(const FMirrorPose& Pose) const;

    const FNetClass& GetClass() const { return *Class; }
    /// 0 for the actor itself.
    uint32 GetId() const { return Id; }
    std::string_view GetName() const { return Name.GetText(); }
    FNetValues GetValues() const { return {Values.get(), NumFields}; }
    FNetValues GetValues(const FNetMember& Property) const
    {
        return GetValues().subspan(Property.FirstField, Property.Type->Fields.size());
    }
    /// False for a conditional property that has never been sent.
    bool IsShown(size_t Property) const;
    size_t MeasureMemory() const;

    /// Fetches what lies outside the part itself.
    void Prefetch() const;

private:
    bool IsInPose(size_t Field) const { return Field < NumPoseFields && Id == 0; }
    bool IsHidden(size_t Field) const { return Hidden != nullptr && Hidden[Field]; }
    void Set(uint32 Field, FNetValue&& Value, FDecodeContext& Context);

    const FNetClass* Class = nullptr;
    std::unique_ptr<FNetValue[]> Values;
    /// By field. Null if no property is conditional.
    std::unique_ptr<bool[]> Hidden;
    uint32 Id = 0;
    uint16 NumFields = 0;
    bool bFresh = true;
    FOverwrittenFields History;
    FNetValue Name;
};
}
