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
    const FSlot Slot = Mirror.GetSlot();
    Actors.resize(std::max<size_t>(Actors.size(), Slot + 1));
    FShownActor& Actor = Actors[Slot];
    if (Actor.Class == nullptr)
    {
        Actor.Class = &Mirror.GetClass();
        const auto FindField = [&](std::string_view Name)
        {
            const FNetMember* Property = Actor.Class->State->FindMember(Name);
            return static_cast<uint16>(Property != nullptr ? Property->FirstField : 0);
        };
        Actor.TeleportsField = FindField(ActorPropertyName::Teleports);
        Actor.TicksSkippedField = FindField(ActorPropertyName::TicksSkipped);
        Actor.ParentField = FindField(ActorPropertyName::AttachParent);
    }
    const FNetValues Fields = Mirror.GetSelf().GetValues();
    const auto Read = [&](uint16 Field) { return Field != 0 ? Fields[Field].GetBits() : 0; };
    Actor.Parent = FActorId{Read(Actor.ParentField)};
    Actor.Teleports = static_cast<uint8>(Read(Actor.TeleportsField));
    Actor.TicksSkipped = static_cast<uint8>(Read(Actor.TicksSkippedField));
    RecordPose(Slot);
}

void FMirrorView::RecordPose(FSlot Slot)
{
    constexpr size_t Lead = 4;
    if (Slot + Lead < Actors.size())
    {
        Actors[Slot + Lead].Track.Prefetch();
    }
    FShownActor& Actor = Actors[Slot];
    const FMirrorPose& Pose = Mirrors.GetPose(Slot);
    Actor.Track.Add({.Tick = Pose.GetTick(),
                     .Pose = {Pose.GetLocation(*Actor.Class), Pose.GetRotation(*Actor.Class)},
                     .Teleports = Actor.Teleports,
                     .TicksSkipped = Actor.TicksSkipped},
                    Clock.GetViewTick(), Clock.GetTime().TickRate);
}

void FMirrorView::NoteRemoval(FSlot Slot)
{
    if (Slot < Actors.size())
    {
        Actors[Slot] = {};
    }
}

void FMirrorView::Prefetch(FSlot Slot) const
{
    if (Slot < Actors.size())
    {
        Actors[Slot].Track.Prefetch();
    }
}

std::optional<Internal::FPose> FMirrorView::GetDisplayPose(FActorId Actor)
{
    const FMirrorState* Mirror = Mirrors.Find(Actor);
    return Mirror != nullptr ? std::optional(GetDisplayPose(*Mirror)) : std::nullopt;
}

Internal::FPose FMirrorView::GetDisplayPose(const FMirrorState& Mirror)
{
    if (!std::exchange(bInUse, true))
    {
        for (size_t Slot = 0; Slot < Mirrors.GetSlotCount(); ++Slot)
        {
            if (const FMirrorState* Each = Mirrors.Find(static_cast<FSlot>(Slot)))
            {
                Record(*Each);
            }
        }
    }
    const FShownActor* Actor = Find(&Mirror);
    if (Actor == nullptr)
    {
        return {Mirror.GetLocation(), Mirror.GetRotation()};
    }
    if (Mirror.GetId() == PredictedPawn)
    {
        return PredictedPose;
    }
    const Internal::FPose Pose = Actor->Track.Get(Clock.GetViewTick());
    const FShownActor* Carrier = FindCarrier(*Actor);
    return Carrier != nullptr ? Pose.Carry(Carrier->Track.Get(Clock.GetViewTick()), PredictedPose) : Pose;
}

const FMirrorView::FShownActor* FMirrorView::Find(const FMirrorState* Mirror) const
{
    const size_t Slot = Mirror != nullptr ? Mirror->GetSlot() : Actors.size();
    return Slot < Actors.size() && Actors[Slot].Class != nullptr ? &Actors[Slot] : nullptr;
}

const FMirrorView::FShownActor* FMirrorView::FindCarrier(const FShownActor& Actor) const
{
    FActorId Id = Actor.Parent;
    for (int32 Depth = 0; Id != FActorId{} && Depth < MaxAttachmentDepth; ++Depth)
    {
        const FShownActor* Parent = Find(Mirrors.Find(Id));
        if (Parent == nullptr || Id == PredictedPawn)
        {
            return Parent;
        }
        Id = Parent->Parent;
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
