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

    /// Stops that widening too.
    void SetRadius(double NewRadius);

    /// `Hud` may be null.
    std::vector<FStyledLine> Draw(const FScene& Scene, FScreenSize Size, const UTerminalHud* Hud);

private:
    void FitTo(const FScene& Scene);

    /// From the centre to the nearer edge, in centimetres.
    double Radius = 1000;
    bool bRadiusChosen = false;
};
}
