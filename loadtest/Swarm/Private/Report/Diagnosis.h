#pragma once

#include "Measures/Totals.h"

#include <Troupe/Internal/LoadTestSettings.h>

namespace Troupe
{
/// Causes come before what they may bring about.
enum class ECause : uint8
{
    SlowServer,
    OverloadedBots,
    KernelDrops,
    LostPlayers,
    MismatchedMirrors,
    MissedTarget
};

/// As JSON has it: `slow_server`.
std::string GetKey(ECause Cause);
/// As a sentence has it: `slow server`.
std::string GetName(ECause Cause);

struct FFinding
{
    ECause Cause;
    /// The figures that show it. It may quote the server.
    std::string Evidence;
};

/// Their names, between commas.
std::string ListCauses(const std::vector<FFinding>& Findings);

/// Why a stage did not hold, in the order of ECause. Empty if it did.
std::vector<FFinding> Diagnose(const FStage& Stage, double TickRate, const FLoadTargets& Targets);
}
