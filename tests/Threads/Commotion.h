#pragma once

#include "Writes.h"

#include <Troupe/Client/Client.h>

/// A seeded game in the world of an ASimMode, which takes replication down all its paths: actors that come, go, move,
/// doze and change hands, conditions, rules, components, RPCs both ways, and values too large for a packet.
class FCommotion
{
public:
    explicit FCommotion(uint64 Seed) : Dice(Seed) {}

    /// Each of these is called once in a tick.
    void Stir(UWorld& World);
    void Stir(Troupe::FClient& Client);

private:
    void StirActor(ASimActor& Actor, ASimActor& Other);
    void StirWalker(ASimWalker& Walker, ASimActor& Other);
    void CallClients(ASimActor& Actor);
    FVector PickPlace();
    FString MakeText() { return FString::FromInt(++Serial); }

    FDice Dice;
    int32 Serial = 0;
};
