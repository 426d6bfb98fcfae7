#pragma once

#include "Solid.h"

#include <vector>

namespace Troupe::Internal
{
/// Where a shape was at the ends of recent ticks.
class FShapeTrail
{
public:
    struct FSample
    {
        double Seconds = 0;
        FSolid Solid;
        /// Its actor's count. Between two samples that differ in it, the shape jumped.
        uint8 Teleports = 0;
    };

    explicit FShapeTrail(const FSample& First) : Samples{First}, Footprint(First.Solid.GetTurningFootprint()) {}

    /// No earlier than the last.
    void Add(const FSample& Sample);
    /// Before the first sample it is as in that one, and likewise after the last.
    FSolid GetAt(double Seconds) const;
    double GetLastSeconds() const { return Samples.back().Seconds; }
    /// Covers it at all times.
    const FFootprintRect& GetFootprint() const { return Footprint; }

private:
    std::vector<FSample>::const_iterator FindAfter(double Seconds) const;

    std::vector<FSample> Samples;
    FFootprintRect Footprint;
};
}
