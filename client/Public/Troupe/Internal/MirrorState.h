#pragma once

#include <Troupe/Client/Mirror.h>
#include <Troupe/Internal/MirrorPart.h>
#include <Troupe/Internal/MotionAccess.h>
#include <Troupe/Protocol/DynamicValue.h>
#include <Troupe/Protocol/Messages.h>

namespace Troupe
{
class FMirrorSet;

/// Where those of AActor stand among an actor's properties. Its transform comes first, and its class's own last.
namespace ActorProperty
{
inline constexpr uint16 Location = 0;
inline constexpr uint16 Rotation = 1;
inline constexpr uint16 Owner = 3;
inline constexpr uint16 Components = 4;
}

/// Later properties of AActor go by name, because an older server or recording lacks them.
namespace ActorPropertyName
{
inline constexpr std::string_view Teleports = "ActorTeleports";
inline constexpr std::string_view TicksSkipped = "ActorTicksSkipped";
inline constexpr std::string_view AttachParent = "ActorAttachParent";
}

/// Is that property of the part only there to steer interpolation? Lists of properties leave those out.
bool IsDisplayHint(const FMirrorPart& Part, size_t Property);

/// A property of one of a mirror's parts.
struct FPropertyKey
{
    uint32 Component = 0;
    uint16 Property = 0;

    auto operator<=>(const FPropertyKey&) const = default;
};

/// What one spawn or delta did to a mirror.
struct FMirrorNews
{
    bool bSpawned = false;
    /// In order, and each once.
    absl::InlinedVector<FPropertyKey, 4> Changed;
    std::vector<uint32> AddedComponents;
    std::vector<std::pair<uint32, std::string>> RemovedComponents;
};

/// One slot of the client. It is empty while its id is 0. The set holds its pose.
class alignas(64) FMirrorState final : public FMirror
{
public:
    FMirrorState() = default;
    FMirrorState(FActorId InId, const FNetClass& Class, FMirrorSet& InSet);

    /// Reads a spawn if the context has no baseline, and otherwise a delta. `OutNews` may be null. Throws FError if the
    /// bits are malformed, or the mirror grows past the limit.
    void Read(FBitReader& Reader, FDecodeContext& Context, FMirrorNews* OutNews);
    /// Fetches what lies outside the mirror itself.
    void PrefetchValues() const;
    /// Fetches the owner, the transform and what the display pose is made from.
    void PrefetchTransform() const;

    const FNetClass& GetClass() const { return Self.GetClass(); }
    FSlot GetSlot() const;
    /// Its location and rotation are as of this call.
    const FMirrorPart& GetSelf() const;
    std::span<const FMirrorPart> GetComponents() const { return Components; }
    /// 0 finds the actor's own.
    const FMirrorPart* FindPart(uint32 Component) const;
    /// Takes `Name` or `Component.Name`, and leaves `Name`. It does not bring the location and rotation up to date.
    const FMirrorPart* FindPartByPath(std::string_view& Path) const;
    const FMirrorPart* FindComponent(std::string_view Name) const;
    FVector GetScale() const;
    Internal::FPose GetDisplayPose() const;
    /// Whether or not the client has that actor.
    FActorId GetOwnerId() const;
    const FDynamicValues& GetDynamicValues() const;
    uint32 GetTick() const { return GetPose().GetTick(); }
    size_t MeasureMemory() const;
    FValue DescribeNews(const FMirrorNews& News) const;

    FActorId GetId() const override { return Id; }
    const std::string& GetClassName() const override { return Self.GetClass().Name; }
    bool IsA(std::string_view ClassName) const override;
    FVector GetLocation() const override;
    FRotator GetRotation() const override;
    FVector GetDisplayLocation() const override { return GetDisplayPose().Location; }
    FRotator GetDisplayRotation() const override { return GetDisplayPose().Rotation; }
    uint32 GetMovedTick() const override { return GetPose().GetMovedTick(); }
    FValue GetProperty(std::string_view Name) const override;
    FValue ToValue() const override;

private:
    static void ReadPart(FMirrorPart& Part, bool bWhole, FBitReader& Reader, FDecodeContext& Context,
                         FMirrorNews* OutNews);
    void MatchComponents(FDecodeContext& Context, FMirrorNews* OutNews);
    const FMirrorPose& GetPose() const;
    /// With everything, if `News` is null.
    FValue Describe(const FMirrorNews* News) const;
    FValue::FObject DescribeProperties(const FMirrorPart& Part, size_t First, size_t End,
                                       const FMirrorNews* News) const;

    FActorId Id{};
    FMirrorSet* Set = nullptr;
    /// In order of id.
    std::vector<FMirrorPart> Components;
    FMirrorPart Self;
};
}
