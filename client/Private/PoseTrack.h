#pragma once

#include <Troupe/Internal/MotionAccess.h>

#include <vector>

namespace Troupe
{
/// The poses of one mirror, from the moment that is being drawn up to its newest update. Times are in server ticks.
class FPoseTrack
{
public:
    struct FUpdate
    {
        uint32 Tick = 0;
        Internal::FPose Pose;
        uint8 Teleports = 0;
        /// Between updates, because of its NetUpdateFrequency.
        uint8 TicksSkipped = 0;
    };

    /// Each update is of a later tick than the last.
    void Add(const FUpdate& Update, double ViewTick, double TickRate);
    /// It never guesses: beyond either end of what it knows, the actor stands.
    Internal::FPose Get(double ViewTick) const;
    void Prefetch() const;

private:
    struct FSample
    {
        double Tick = 0;
        Internal::FPose Pose;
    };

    /// An actor with fewer updates is drawn that much later, so that there is always one to move towards.
    double GetShownTick(double ViewTick) const { return ViewTick - TicksSkipped; }
    double GuessDeparture(const FUpdate& Update, double ViewTick, double TickRate) const;

    std::vector<FSample> Samples;
    uint8 Teleports = 0;
    uint8 TicksSkipped = 0;
};
}
