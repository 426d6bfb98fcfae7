#include <Troupe/Internal/TrafficMeter.h>

#include <Troupe/Protocol/Manifest.h>

namespace Troupe
{
std::shared_ptr<const FTrafficMeter::FRows> FTrafficMeter::GetRows(const std::shared_ptr<const FManifest>& Manifest)
{
    if (Manifest != LastManifest)
    {
        FRows Rows;
        for (const FNetClass& Class : Manifest->GetClasses())
        {
            Rows.push_back(&Totals[Class.Name]);
        }
        LastRows = std::make_shared<const FRows>(std::move(Rows));
        LastManifest = Manifest;
    }
    return LastRows;
}
}
