#pragma once

#include "PoseTrack.h"
#include "ServerClock.h"

#include <Troupe/Client/Client.h>

#include <absl/container/flat_hash_map.h>

namespace Troupe
{
class FMirrorSet;
class FMirrorState;
struct FNetMember;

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

    void NoteRemoval(FActorId Actor) { Actors.erase(Actor); }
    /// Forgets a prediction that was not renewed.
    void EndFrame();

    std::optional<Internal::FPose> GetDisplayPose(FActorId Actor) override;
    void ShowPrediction(FActorId Pawn, const Internal::FPose& Pose) override;
    void CountCorrection() override { ++Stats.Corrections; }

private:
    struct FShownActor
    {
        FPoseTrack Track;
        /// What it is attached to, or 0.
        FActorId Parent{};
        /// Null if the server has no such property.
        const FNetMember* TeleportsProperty = nullptr;
        const FNetMember* TicksSkippedProperty = nullptr;
        const FNetMember* ParentProperty = nullptr;
    };

    void Record(const FMirrorState& Mirror);
    /// The predicted pawn, if the actor is attached to it however indirectly.
    const FShownActor* FindCarrier(const FShownActor& Actor) const;

    bool bInUse = false;
    const FMirrorSet& Mirrors;
    const FServerClock& Clock;
    FClientStats& Stats;
    absl::flat_hash_map<FActorId, FShownActor> Actors;

    FActorId PredictedPawn{};
    Internal::FPose PredictedPose;
    bool bPredictionRenewed = false;
};
}
