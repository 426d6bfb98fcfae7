#pragma once

#include <Troupe/Core/Types.h>

/// Why a player whom UWorld::TravelToZone was to move has stayed.
enum class EZoneTravelFailure : uint8
{
    /// The server is in no cluster, or cannot reach it.
    NoCluster,
    /// No server runs that zone, or none answers.
    ZoneDown,
    ZoneFull,
    AlreadyTravelling,
    /// What is saved of it does not fit a message of NATS.
    TooLarge,
};
