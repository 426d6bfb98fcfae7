#pragma once

#include "Bots/SquadThread.h"

#include <deque>

namespace Troupe
{
/// All the bots, over UDP, in equal squads on threads of their own. Each function is that of FSquad, for all of them.
class FSwarm
{
public:
    /// `Settings` must outlive it.
    explicit FSwarm(const FSwarmSettings& Settings);

    void Grow(int32 Extra, double JoinsPerSecond);
    void Resize(int32 InCount, double JoinsPerSecond);
    void Burst(int32 Extra);
    void SetChurn(double PerSecond);

    FCensus TakeCensus();
    /// With the census of the same moment.
    std::pair<FBotTotals, FCensus> TakeTotals(bool bSettle);

private:
    /// Calls it on each squad's thread, with the squad's number, and waits for all.
    void ForEachSquad(const std::function<void(FSquad&, size_t)>& Order);
    double GetShareOfRate(double PerSecond) const;
    int32 GetShare(int32 Bots, size_t Squad) const;

    FBotMaker Maker;
    std::deque<FSquadThread> Threads;
    int32 Count = 0;
};
}
