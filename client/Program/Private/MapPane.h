#pragma once

#include "Scene.h"
#include "Terminal.h"

namespace Troupe
{
/// The world from above, centred on the viewer, with X up and Y to the right.
class FMapPane
{
public:
    /// Until this is first called, the map widens by itself to hold every actor.
    void Zoom(double Factor);

    std::vector<FStyledLine> Draw(const FScene& Scene, FScreenSize Size);

private:
    void FitTo(const FScene& Scene);

    /// From the centre to the nearer edge, in centimetres.
    double Radius = 1000;
    bool bZoomedByUser = false;
};
}
