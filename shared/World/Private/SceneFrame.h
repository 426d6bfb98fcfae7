#pragma once

#include <Troupe/World/SceneComponent.h>

namespace Troupe::Internal
{
/// What a relative pose counts from. By default that is the world.
struct FSceneFrame
{
    FScenePose Parent;
    bool bAbsoluteRotation = false;
    bool bAbsoluteScale = false;

    FScenePose ToWorld(const FScenePose& Relative) const;
    FScenePose ToRelative(const FScenePose& World) const;
    /// The relative pose that gives `World`. A part of `Relative` that already does is kept to the last bit.
    FScenePose Adjust(const FScenePose& Relative, const FScenePose& World) const;
    /// The relative pose in this frame of something that has had these two so far.
    FScenePose Admit(const FScenePose& Relative, const FScenePose& World, const FAttachmentTransformRules& Rules) const;
};

FScenePose ToScenePose(const FTransform& Transform);
FTransform ToTransform(const FScenePose& Pose);
/// Detaching is attaching to the world.
FAttachmentTransformRules ToAttachmentRules(const FDetachmentTransformRules& Rules);

template <class T>
FScenePose WithPart(FScenePose Pose, T FScenePose::* Part, const T& Value)
{
    Pose.*Part = Value;
    return Pose;
}
}
