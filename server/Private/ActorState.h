#pragma once

#include "Audience.h"
#include "History.h"

#include <Troupe/Protocol/Binding.h>

#include <memory>

class AActor;

namespace Troupe
{
/// The captured state of an actor, or of one of its components.
struct FPart
{
    /// Who gets one property.
    struct FNeeds
    {
        FAudience Later = 0;
        /// With the spawn, which InitialOnly and InitialOrOwner set apart.
        FAudience AtFirst = 0;
    };

    const FClassBinding* Class = nullptr;
    /// 0 for the actor itself.
    uint32 ComponentId = 0;
    uint32 AddedTick = 0;
    uint32 ChangedTick = 0;
    std::vector<FNetValue> Values;
    std::vector<uint32> ChangedTicks;
    /// Empty until something changes beside the actor's pose.
    std::vector<FFieldHistory> Histories;
    /// Empty if every property goes to everyone.
    std::vector<FNeeds> Needs;
    /// The properties that are past a limit, so that each is reported once.
    std::vector<uint16> OverLimit;

    void Prefetch() const;
    /// Fetches the text and containers. Call this once Prefetch has had time to work.
    void PrefetchContents() const;
    const FNetType& GetLayout() const { return *Class->Net->State; }
    FNeeds GetNeeds(size_t Property) const { return Needs.empty() ? FNeeds() : Needs[Property]; }
    FNeeds GetFieldNeeds(size_t Field) const
    {
        return Needs.empty() ? FNeeds() : Needs[GetLayout().FieldMembers[Field]];
    }
    bool IsPoseField(size_t Field) const { return ComponentId == 0 && Field < NumPoseFields; }
};

struct FCaptureContext
{
    const FBindings& Bindings;
    FCapture Capture;
    size_t History = 0;
    uint64& ValuesOverLimit;
    /// By the index of the class, once an object of it has been captured.
    std::vector<std::unique_ptr<FCapturePlan>> Plans;
};

/// An actor as plain data: what it and its components held when last captured, and when each field changed.
class FActorState
{
public:
    /// Returns whether anything changed.
    bool Capture(const AActor& Actor, uint32 Tick, FCaptureContext& Context);
    /// Asks the actor's ReplicatedIf rules. One that throws says no.
    FAudience AskRules(const AActor& Actor, const APlayerController* Viewer) const;

    /// The actor's own part first. Empty before the first capture.
    const std::vector<FPart>& GetParts() const { return Parts; }
    const FPart* FindPart(uint32 ComponentId) const;
    const FPoseHistory& GetPoses() const { return Poses; }
    uint16 GetClassIndex() const { return ClassIndex; }
    /// Nothing that `Visible` may see has changed since this tick, unless it is the pose.
    uint32 GetOtherChangeTick(FAudience Visible) const
    {
        return Audience::Includes(Audience::Bystander, Visible) ? OtherPublicChangeTick : OtherChangeTick;
    }
    /// The bits that some property needs. The others make no difference to a delta.
    FAudience GetAudienceUsed() const { return AudienceUsed; }
    /// When a component last came or went.
    uint32 GetComponentsTick() const { return Parts.front().ChangedTicks[ActorField::Components]; }
    /// `Class.Property` of whatever takes the most memory, for saying why an update is too large.
    std::string DescribeLargestProperty() const;

private:
    struct FRule
    {
        uint32 ComponentId = 0;
        Internal::FVisibilityRule Function = nullptr;
        FAudience Bit = 0;
    };

    bool CapturePart(FPart& Part, const UObject& Object, uint32 Tick, FCaptureContext& Context);
    void AddPart(const FClassBinding& Class, uint32 ComponentId, uint32 Tick);
    FAudience GetRuleBit(const FPart& Part, const FProperty& Property);
    void MatchComponents(uint32 Tick, const FBindings& Bindings);

    FPoseHistory Poses;
    uint32 OtherChangeTick = 0;
    uint32 OtherPublicChangeTick = 0;
    FAudience AudienceUsed = 0;
    uint16 ClassIndex = 0;
    std::vector<FPart> Parts;
    std::vector<FRule> Rules;
};
}
