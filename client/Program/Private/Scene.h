#pragma once

#include "StyledLine.h"

#include <Troupe/Client/Client.h>

namespace Troupe
{
struct FSceneActor
{
    const FMirror* Mirror = nullptr;
    /// From the viewer, in centimetres.
    FVector Offset;
    /// False for a controller or a state, whose location means nothing.
    bool bPlaced = true;
    std::string_view Symbol;
    EStyle Style = EStyle::Plain;
};

/// The mirrors as the player sees them, for the map and the table alike. Valid until the client's next Tick.
struct FScene
{
    explicit FScene(const FClient& Client);

    /// Where the pawn is drawn, or the origin.
    FVector Viewpoint;
    /// The pawn, then the nearest first, then those without a place.
    std::vector<FSceneActor> Actors;
};
}
