#pragma once

#include "Scene.h"
#include "Terminal.h"

namespace Troupe
{
/// A row for each actor, with its properties.
class FTablePane
{
public:
    void Scroll(int32 Rows) { FirstRow += Rows; }

    std::vector<FStyledLine> Draw(const FScene& Scene, FScreenSize Size);

private:
    int32 FirstRow = 0;
};
}
