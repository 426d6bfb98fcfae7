#pragma once

#include <Troupe/Internal/LoadTestSettings.h>

namespace Troupe
{
/// Plays the plan until it is done or a stop is requested, logs what it finds, and writes the reports. Then it throws
/// FError if a mirror mismatched, or if a bot failed; in a search, if no count held.
void RunLoadTest(const FLoadTestSettings& Settings);
}
