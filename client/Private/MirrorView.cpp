#include "MirrorView.h"

#include "MirrorSet.h"

namespace Troupe
{
namespace
{
/// Mirrors are from different ticks, so their parents can form a ring for a moment.
constexpr int32 MaxAttachmentDepth = 64;
}

void FMirrorView::Record(const FMirrorState& Mirror)
{
    const auto [Entry, bNew] = Actors.try_emplace(Mirror.GetId());
    FShownActor& Actor = Entry->second;
    if (bNew)
    {
        const FNetType& State = *Mirror.GetSelf().GetClass().State;
        Actor.TeleportsProperty = State.FindMember(ActorPropertyName::Teleports);
        Actor.TicksSkippedProperty = State.FindMember(ActorPropertyName::TicksSkipped);
        Actor.ParentProperty = State.FindMember(ActorPropertyName::AttachParent);
    }
    const auto Read = [&](const FNetMember* Property)
    {
        const FNetValues Fields = Property != nullptr ? Mirror.GetSelf().GetValues(*Property) : FNetValues();
        return Fields.empty() ? 0 : Fields.front().GetBits();
    };
    Actor.Parent = FActorId{Read(Actor.ParentProperty)};
    Actor.Track.Add({.Tick = Mirror.GetTick(),
                     .Pose = {Mirror.GetLocation(), Mirror.GetRotation()},
                     .Teleports = static_cast<uint8>(Read(Actor.TeleportsProperty)),
                     .TicksSkipped = static_cast<uint8>(Read(Actor.TicksSkippedProperty))},
                    Clock.GetViewTick(), Clock.GetTime().TickRate);
}

std::optional<Internal::FPose> FMirrorView::GetDisplayPose(FActorId Actor)
{
    if (!std::exchange(bInUse, true))
    {
        for (size_t Slot = 0; Slot < Mirrors.GetSlotCount(); ++Slot)
        {
            if (const FMirrorState* Mirror = Mirrors.Find(static_cast<FSlot>(Slot)))
            {
                Record(*Mirror);
            }
        }
    }
    const auto Found = Actors.find(Actor);
    if (Found == Actors.end())
    {
        return std::nullopt;
    }
    if (Actor == PredictedPawn)
    {
        return PredictedPose;
    }
    const Internal::FPose Pose = Found->second.Track.Get(Clock.GetViewTick());
    const FShownActor* Carrier = FindCarrier(Found->second);
    return Carrier != nullptr ? Pose.Carry(Carrier->Track.Get(Clock.GetViewTick()), PredictedPose) : Pose;
}

const FMirrorView::FShownActor* FMirrorView::FindCarrier(const FShownActor& Actor) const
{
    FActorId Id = Actor.Parent;
    for (int32 Depth = 0; Id != FActorId{} && Depth < MaxAttachmentDepth; ++Depth)
    {
        const auto Found = Actors.find(Id);
        if (Found == Actors.end())
        {
            break;
        }
        if (Id == PredictedPawn)
        {
            return &Found->second;
        }
        Id = Found->second.Parent;
    }
    return nullptr;
}

void FMirrorView::ShowPrediction(FActorId Pawn, const Internal::FPose& Pose)
{
    PredictedPawn = Pawn;
    PredictedPose = Pose;
    bPredictionRenewed = true;
}

void FMirrorView::EndFrame()
{
    PredictedPawn = std::exchange(bPredictionRenewed, false) ? PredictedPawn : FActorId{};
}
}
