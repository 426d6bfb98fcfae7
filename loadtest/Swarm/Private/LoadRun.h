#pragma once

#include "Bots/Swarm.h"
#include "Measures/ServerWatch.h"
#include "Report/BotsReport.h"

namespace Troupe
{
/// Takes a swarm through its plan, and collects what it and the server measure. The calling thread steps no bot, so it
/// can wait for the admin port.
class FLoadRun
{
public:
    /// `InSettings` must outlive it.
    explicit FLoadRun(const FLoadTestSettings& InSettings);

    /// The bots stay until the run is destroyed.
    FBotsReport Play();

private:
    // Each returns whether there is any point in going on.
    bool SendScout();
    bool PlayStage(int32 Count);
    bool Measure();
    bool PlayBurst();
    bool AwaitJoins(const std::string& Phase) { return RunPhase(Phase, FTime::max(), true); }
    bool RunPhase(const std::string& Phase, FTime End, bool bUntilJoined = false);

    void PlayPlan();
    void LetServerRecover();
    /// Ends a span, and adds it to all that it is part of.
    void Collect(bool bSettle);
    bool CanGoOn() const;
    int32 CountConnected() const { return Census.Playing + Census.SentHome; }

    const FLoadTestSettings& Settings;
    const FLoadPlan& Plan = Settings.Plan;
    FSwarm Swarm;
    std::optional<FServerWatch> Watch;

    FBotsReport Report;
    FCensus Census;
    FStage Stage;
    bool bMeasuring = false;
    FTime CollectedAt;
};
}
