#include "SceneFrame.h"

namespace Troupe::Internal
{
namespace
{
/// A turn about Z comes last in a rotator, so it is simply added. That is exact, and the usual case.
bool IsOnlyYaw(const FRotator& Rotation)
{
    return Rotation.Pitch == 0 && Rotation.Roll == 0;
}
}

FScenePose FSceneFrame::ToWorld(const FScenePose& Relative) const
{
    FScenePose World = Relative;
    World.Location =
        Relative.Location.IsZero() ? Parent.Location : ToTransform(Parent).TransformPosition(Relative.Location);
    if (!bAbsoluteRotation)
    {
        World.Rotation = IsOnlyYaw(Parent.Rotation) ? (Relative.Rotation + Parent.Rotation).GetNormalized()
                                                    : (FQuat(Parent.Rotation) * FQuat(Relative.Rotation)).Rotator();
    }
    World.Scale *= bAbsoluteScale ? FVector::OneVector : Parent.Scale;
    return World;
}

FScenePose FSceneFrame::ToRelative(const FScenePose& World) const
{
    const FTransform Transform = ToTransform(World).GetRelativeTransform(ToTransform(Parent));
    FScenePose Relative{Transform.GetLocation(), World.Rotation, bAbsoluteScale ? World.Scale : Transform.GetScale3D()};
    if (!bAbsoluteRotation)
    {
        Relative.Rotation =
            IsOnlyYaw(Parent.Rotation) ? (World.Rotation - Parent.Rotation).GetNormalized() : Transform.Rotator();
    }
    return Relative;
}

FScenePose FSceneFrame::Adjust(const FScenePose& Relative, const FScenePose& World) const
{
    const FScenePose Now = ToWorld(Relative);
    const auto Choose = [](bool bSame) { return bSame ? EAttachmentRule::KeepRelative : EAttachmentRule::KeepWorld; };
    return Admit(Relative, World,
                 {Choose(Now.Location == World.Location), Choose(Now.Rotation == World.Rotation),
                  Choose(Now.Scale == World.Scale)});
}

FScenePose FSceneFrame::Admit(const FScenePose& Relative, const FScenePose& World,
                              const FAttachmentTransformRules& Rules) const
{
    const FScenePose Staying = ToRelative(World);
    const FScenePose Snapped;
    const auto Choose = [&](EAttachmentRule Rule) -> const FScenePose&
    {
        return Rule == EAttachmentRule::KeepRelative ? Relative
               : Rule == EAttachmentRule::KeepWorld  ? Staying
                                                     : Snapped;
    };
    return {Choose(Rules.LocationRule).Location, Choose(Rules.RotationRule).Rotation, Choose(Rules.ScaleRule).Scale};
}

FScenePose ToScenePose(const FTransform& Transform)
{
    return {Transform.GetLocation(), Transform.Rotator(), Transform.GetScale3D()};
}

FTransform ToTransform(const FScenePose& Pose)
{
    return FTransform(Pose.Rotation, Pose.Location, Pose.Scale);
}

FAttachmentTransformRules ToAttachmentRules(const FDetachmentTransformRules& Rules)
{
    const auto Convert = [](EDetachmentRule Rule)
    { return Rule == EDetachmentRule::KeepWorld ? EAttachmentRule::KeepWorld : EAttachmentRule::KeepRelative; };
    return {Convert(Rules.LocationRule), Convert(Rules.RotationRule), Convert(Rules.ScaleRule)};
}
}
