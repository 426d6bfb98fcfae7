#pragma once

#include "Measures/Totals.h"

#include <Troupe/Core/Value.h>

// Totals as named figures, which docs/load-testing.md defines. The log, the JSON and the page all show these. A figure
// is null if there was nothing to measure.

namespace Troupe
{
/// To four decimals.
FValue Divide(double Sum, double Count);

/// Rates, latencies and load.
FValue::FObject DescribeWindow(const FSpan& Window);
/// Who came and went, and how long it took.
FValue::FObject DescribeJoins(const FBotTotals& Bots);
/// The costliest class first.
FValue DescribeTraffic(const FBotTotals& Bots);

/// A dash for null.
std::string Show(const FValue& Figure, int Decimals);
}
