#include "PoseTrack.h"

#include <Troupe/Internal/Prefetch.h>

#include <algorithm>

namespace Troupe
{
namespace
{
/// After a longer silence an actor is taken to have stood. A shorter one may be loss, or a budget that was short.
constexpr double MaxGapSeconds = 0.25;
/// More than the longest delay at the highest tick rate needs. Past it, the oldest go.
constexpr ptrdiff_t MaxSamples = 2048;
}

void FPoseTrack::Add(const FUpdate& Update, double ViewTick, double TickRate)
{
    TicksSkipped = Update.TicksSkipped;
    if (!Samples.empty())
    {
        if (const double Departure = GuessDeparture(Update, ViewTick, TickRate); Departure > Samples.back().Tick)
        {
            Samples.push_back({Departure, Samples.back().Pose});
        }
    }
    Teleports = Update.Teleports;
    Samples.push_back({static_cast<double>(Update.Tick), Update.Pose});

    const auto Next = std::ranges::upper_bound(Samples, GetShownTick(ViewTick), {}, &FSample::Tick);
    const ptrdiff_t Past = std::max({Next - Samples.begin() - 1, std::ssize(Samples) - MaxSamples, ptrdiff_t{0}});
    Samples.erase(Samples.begin(), Samples.begin() + Past);
}

/// When did it leave its last pose? No update says that an actor stands.
double FPoseTrack::GuessDeparture(const FUpdate& Update, double ViewTick, double TickRate) const
{
    if (Update.Teleports != Teleports)
    {
        return Update.Tick;
    }
    const double LastLook = Update.Tick - 1.0 - TicksSkipped;
    const bool bStood = LastLook - Samples.back().Tick > MaxGapSeconds * TickRate;
    // Otherwise it goes on from where it is being drawn.
    return bStood ? LastLook : std::min(LastLook, GetShownTick(ViewTick));
}

void FPoseTrack::Prefetch() const
{
    Troupe::Prefetch(Samples.data(), std::min<size_t>(Samples.size() + 1, 8) * sizeof(FSample));
}

Internal::FPose FPoseTrack::Get(double ViewTick) const
{
    const double Tick = GetShownTick(ViewTick);
    const auto Next = std::ranges::upper_bound(Samples, Tick, {}, &FSample::Tick);
    if (Next == Samples.begin() || Next == Samples.end())
    {
        return Next == Samples.begin() ? Samples.front().Pose : Samples.back().Pose;
    }
    const FSample& Last = *std::prev(Next);
    return Internal::FPose::Blend(Last.Pose, Next->Pose, (Tick - Last.Tick) / (Next->Tick - Last.Tick));
}
}
