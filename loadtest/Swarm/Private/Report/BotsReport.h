#pragma once

#include "Measures/Timeline.h"
#include "Report/Diagnosis.h"

#include <Troupe/Core/Value.h>

namespace Troupe
{
/// All that a run found, and what follows from it.
struct FBotsReport
{
    FLoadPlan Plan;
    FLoadTargets Targets;
    std::string Game;
    double TickRate = 0;
    /// At the end.
    int32 Connected = 0;

    FSpan Whole;
    FTimeline Timeline;
    /// Those that got as far as their window, in the order in which they ran.
    std::vector<FStage> Stages;

    std::vector<FFinding> Diagnose(const FStage& Stage) const { return Troupe::Diagnose(Stage, TickRate, Targets); }
    /// Each of these may be null.
    const FStage* FindLargestHeld() const;
    const FStage* FindSmallestFailed() const;
    /// The one that the report's figures are of: a search's answer, or else the last.
    const FStage* FindMainStage() const;

    /// The answer in one sentence. It quotes nobody.
    std::string Conclude() const;
    FValue ToValue() const;
    /// Throws FError as RunLoadTest does.
    void CheckSuccess() const;
};
}
