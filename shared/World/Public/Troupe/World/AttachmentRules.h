#pragma once

#include <Troupe/Core/Types.h>

enum class EAttachmentRule : uint8
{
    /// Its relative value stays, and now counts from the new parent.
    KeepRelative,
    /// It stays as it is in the world.
    KeepWorld,
    /// It takes the parent's value.
    SnapToTarget,
};

enum class EDetachmentRule : uint8
{
    /// Its relative value becomes its value in the world.
    KeepRelative,
    KeepWorld,
};

/// What attaching does to a transform. Nothing is simulated, so the constructors' last argument changes nothing.
struct FAttachmentTransformRules
{
    static const FAttachmentTransformRules KeepRelativeTransform;
    static const FAttachmentTransformRules KeepWorldTransform;
    static const FAttachmentTransformRules SnapToTargetNotIncludingScale;
    static const FAttachmentTransformRules SnapToTargetIncludingScale;

    constexpr FAttachmentTransformRules(EAttachmentRule Rule, bool /*bWeldSimulatedBodies*/ = false)
        : FAttachmentTransformRules(Rule, Rule, Rule)
    {
    }
    constexpr FAttachmentTransformRules(EAttachmentRule Location, EAttachmentRule Rotation, EAttachmentRule Scale,
                                        bool /*bWeldSimulatedBodies*/ = false)
        : LocationRule(Location), RotationRule(Rotation), ScaleRule(Scale)
    {
    }

    EAttachmentRule LocationRule;
    EAttachmentRule RotationRule;
    EAttachmentRule ScaleRule;
};

inline constexpr FAttachmentTransformRules FAttachmentTransformRules::KeepRelativeTransform{
    EAttachmentRule::KeepRelative};
inline constexpr FAttachmentTransformRules FAttachmentTransformRules::KeepWorldTransform{EAttachmentRule::KeepWorld};
inline constexpr FAttachmentTransformRules FAttachmentTransformRules::SnapToTargetNotIncludingScale{
    EAttachmentRule::SnapToTarget, EAttachmentRule::SnapToTarget, EAttachmentRule::KeepWorld};
inline constexpr FAttachmentTransformRules FAttachmentTransformRules::SnapToTargetIncludingScale{
    EAttachmentRule::SnapToTarget};

/// What detaching does to a transform. The constructors' last argument is for Unreal's editor, and changes nothing.
struct FDetachmentTransformRules
{
    static const FDetachmentTransformRules KeepRelativeTransform;
    static const FDetachmentTransformRules KeepWorldTransform;

    constexpr FDetachmentTransformRules(EDetachmentRule Rule, bool /*bCallModify*/ = false)
        : FDetachmentTransformRules(Rule, Rule, Rule)
    {
    }
    constexpr FDetachmentTransformRules(EDetachmentRule Location, EDetachmentRule Rotation, EDetachmentRule Scale,
                                        bool /*bCallModify*/ = false)
        : LocationRule(Location), RotationRule(Rotation), ScaleRule(Scale)
    {
    }

    EDetachmentRule LocationRule;
    EDetachmentRule RotationRule;
    EDetachmentRule ScaleRule;
};

inline constexpr FDetachmentTransformRules FDetachmentTransformRules::KeepRelativeTransform{
    EDetachmentRule::KeepRelative};
inline constexpr FDetachmentTransformRules FDetachmentTransformRules::KeepWorldTransform{EDetachmentRule::KeepWorld};
