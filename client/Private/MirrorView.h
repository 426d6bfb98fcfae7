#pragma once

#include "PoseTrack.h"
#include "ServerClock.h"

#include <Troupe/Client/Client.h>
#include <Troupe/Protocol/Messages.h>

namespace Troupe
{
class FMirrorSet;
class FMirrorState;
struct FNetClass;

/// Where the mirrors of one join are drawn. It keeps nothing until it is first asked, which a bot never does.
class FMirrorView final : public Internal::IClientView
{
public:
    FMirrorView(const FMirrorSet& InMirrors, const FServerClock& InClock, FClientStats& InStats)
        : Mirrors(InMirrors), Clock(InClock), Stats(InStats)
    {
    }

    void NoteUpdate(const FMirrorState& Mirror)
    {
        if (bInUse) [[unlikely]]
        {
            Record(Mirror);
        }
    }

    /// For an update of the location and rotation alone.
    void NoteMove(FSlot Slot)
    {
        if (bInUse) [[unlikely]]
        {
            RecordPose(Slot);
        }
    }

    void NoteRemoval(FSlot Slot);
    /// Forgets a prediction that was not renewed.
    void EndFrame();

    /// Fetches the poses that are kept of a mirror.
    void Prefetch(FSlot Slot) const;
    Internal::FPose GetDisplayPose(const FMirrorState& Mirror);
    std::optional<Internal::FPose> GetDisplayPose(FActorId Actor) override;
    void ShowPrediction(FActorId Pawn, const Internal::FPose& Pose) override;
    void CountCorrection() override { ++Stats.Corrections; }

private:
    struct FShownActor
    {
        FPoseTrack Track;
        /// What it is attached to, or 0.
        FActorId Parent{};
        const FNetClass* Class = nullptr;
        uint8 Teleports = 0;
        uint8 TicksSkipped = 0;
        /// Where those stand among its fields. 0 if the server has no such property.
        uint16 TeleportsField = 0;
        uint16 TicksSkippedField = 0;
        uint16 ParentField = 0;
    };

    void Record(const FMirrorState& Mirror);
    void RecordPose(FSlot Slot);
    /// Null for null, and for a mirror whose spawn could not be read.
    const FShownActor* Find(const FMirrorState* Mirror) const;
    /// The predicted pawn, if the actor is attached to it however indirectly.
    const FShownActor* FindCarrier(const FShownActor& Actor) const;

    bool bInUse = false;
    const FMirrorSet& Mirrors;
    const FServerClock& Clock;
    FClientStats& Stats;
    /// By slot.
    std::vector<FShownActor> Actors;

    FActorId PredictedPawn{};
    Internal::FPose PredictedPose;
    bool bPredictionRenewed = false;
};
}
