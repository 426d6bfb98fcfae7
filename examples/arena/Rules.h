#pragma once

#include <Troupe/Troupe.h>

/// How far a player sees, in centimetres. Nothing that it can do reaches further.
inline constexpr float SightDistance = 2000;

// What each kind of shape is in this game.

/// Walls and what players build, which stop both walking and bullets.
inline constexpr ECollisionChannel ECC_Obstacle = ECC_WorldStatic;
inline constexpr ECollisionChannel ECC_Pickup = ECC_GameTraceChannel1;
inline constexpr ECollisionChannel ECC_Swamp = ECC_GameTraceChannel2;

inline constexpr uint32 SolidTypes = ECC_TO_BITFIELD(ECC_Obstacle) | ECC_TO_BITFIELD(ECC_Pawn);

/// The nearest living pawn of that class within `Range` that no obstacle hides, other than `Seeker` and its owner. It
/// works on either side.
APawn* FindTarget(const AActor& Seeker, double Range, TSubclassOf<APawn> Class = APawn::StaticClass());

/// Is no obstacle but `From` itself on the way?
bool IsWayClear(const AActor& From, const FVector& To);
