#pragma once

#include "Model.h"
#include "Writes.h"

/// Actors that change in nearly every tick, as most of a real world's do, and their plain model. The server sends such
/// mirrors by a path of their own.
class FWalkers
{
public:
    FWalkers(UWorld& InWorld, FModel& InModel, int32 InCount) : World(InWorld), Model(InModel), Count(InCount) {}

    /// `Owners` is not empty. `NewSecret` never gives the same twice.
    void Stir(FDice& Dice, const std::vector<ASimActor*>& Owners, const std::function<FString()>& NewSecret);
    /// Before the server's tick.
    void Observe();
    /// After the clients' ticks.
    void CheckMirrors();

private:
    /// What a walker held at one step.
    struct FStride
    {
        int32 Mood = 0;
        size_t LoadBytes = 0;
        double X = 0;
        double Yaw = 0;
        uint32 OwnerSecret = 0;
        uint32 OthersSecret = 0;
        FActorId OwningPlayer{};

        bool operator==(const FStride&) const = default;
    };

    static FStride Describe(const ASimWalker& Walker);

    UWorld& World;
    FModel& Model;
    int32 Count;
    /// By step.
    std::map<FActorId, std::vector<FStride>> Trails;
    /// By player and actor.
    std::map<std::pair<int32, FActorId>, int32> StepsShown;
};
