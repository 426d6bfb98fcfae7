#pragma once

#include "Report/Diagnosis.h"

// What the terminal is told.

namespace Troupe
{
std::string DescribeProgress(const FStage& Stage, int32 Connected);
/// The progress, and the chief figures of the window so far.
std::string Summarize(const FStage& Stage, int32 Connected);
/// A stage that is over: its summary, its other figures, and a warning for each finding.
void LogStage(const FStage& Stage, int32 Connected, const std::vector<FFinding>& Findings);
}
