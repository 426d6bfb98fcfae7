#pragma once

#include "Report/BotsReport.h"
#include "Report/Plot.h"

namespace Troupe
{
/// Over the whole run, with its windows shaded.
std::vector<FPlot> PlotTimeline(const FBotsReport& Report);
/// Against the count of each stage.
std::vector<FPlot> PlotStages(const FBotsReport& Report);
}
