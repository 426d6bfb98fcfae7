#include "ShapeTrail.h"

#include <Troupe/World/Queries.h>

#include <algorithm>

namespace Troupe::Internal
{
void FShapeTrail::Add(const FSample& Sample)
{
    // The old ones go in batches, which keeps the cost of a tick constant. One stays to interpolate from.
    const double Oldest = Sample.Seconds - FCollisionQueryParams::MaxRewindSeconds;
    if (Samples.size() > 1 && Samples[1].Seconds < Oldest - FCollisionQueryParams::MaxRewindSeconds / 2)
    {
        Samples.erase(Samples.begin(), FindAfter(Oldest) - 1);
        Footprint = Samples.front().Solid.GetTurningFootprint();
        for (const FSample& Kept : Samples)
        {
            Footprint = Footprint.Join(Kept.Solid.GetTurningFootprint());
        }
    }
    Samples.push_back(Sample);
    Footprint = Footprint.Join(Sample.Solid.GetTurningFootprint());
}

FSolid FShapeTrail::GetAt(double Seconds) const
{
    const auto After = FindAfter(Seconds);
    if (After == Samples.begin())
    {
        return After->Solid;
    }
    const FSample& Before = *(After - 1);
    if (After == Samples.end() || After->Teleports != Before.Teleports)
    {
        return Before.Solid;
    }
    return FSolid::Blend(Before.Solid, After->Solid, (Seconds - Before.Seconds) / (After->Seconds - Before.Seconds));
}

std::vector<FShapeTrail::FSample>::const_iterator FShapeTrail::FindAfter(double Seconds) const
{
    return std::ranges::upper_bound(Samples, Seconds, {}, &FSample::Seconds);
}
}
