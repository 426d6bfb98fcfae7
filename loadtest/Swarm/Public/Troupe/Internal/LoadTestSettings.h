#pragma once

#include <Troupe/Client/ClientSettings.h>
#include <Troupe/Internal/Games.h>

// docs/load-testing.md describes each as a flag.

namespace Troupe
{
/// Who the bots are.
struct FSwarmSettings
{
    /// Each bot's name is this one's with its index.
    FClientSettings Client{.Name = "Bot"};
    /// A PEM private key, with which each bot signs its own ticket.
    std::string TicketKeyFile;
    /// Those whose behaviours the bots know.
    std::vector<FGame> Games;
    uint64 Seed = 1;
    int32 Threads = 1;
};

/// How many play, and when. At most one of Burst, RampStep and SearchStart is above 0.
struct FLoadPlan
{
    int32 Count = 10;
    double JoinsPerSecond = 200;
    double WarmupSeconds = 1;
    std::optional<double> DurationSeconds;
    double ChurnPerSecond = 0;

    int32 Burst = 0;
    int32 RampStep = 0;
    int32 SearchStart = 0;

    bool IsSearch() const { return SearchStart > 0; }
    bool HasManyStages() const { return IsSearch() || RampStep > 0; }
};

/// What a game asks for beyond a server that keeps up. 0 asks for nothing.
struct FLoadTargets
{
    double MinUpdateRatio = 0;
    double MaxInputLatencyMs = 0;
    double MaxUpdateGapMs = 0;
};

struct FLoadTestSettings
{
    FSwarmSettings Swarm;
    FLoadPlan Plan;
    FLoadTargets Targets;

    /// Each may be empty.
    std::string ServerAdmin;
    std::string JsonFile;
    std::string HtmlFile;
};
}
