#pragma once

#include "MirrorTable.h"

namespace Troupe
{
enum class ECloseness : uint8
{
    OutOfView,
    /// It stays in view if it is there already.
    Tolerated,
    Wanted,
};

/// The actors that the viewers in a box might see, found once for all of them, and how close each is to one viewer.
class FNeighbourhood
{
public:
    /// The closeness of any actor, in a form that a loop can keep in registers.
    struct FSight
    {
        ECloseness operator[](FActorIndex Actor) const { return Closeness[Numbers[Actor]]; }

        const uint32* Numbers = nullptr;
        const ECloseness* Closeness = nullptr;
    };

    explicit FNeighbourhood(const FActorTable& InActors) : Actors(InActors) {}

    void Find(const FVector& Low, const FVector& High);
    /// Judges every actor for a viewer in the box, who wants those of the two lists wherever they are. Returns how many
    /// are wanted.
    size_t LookFrom(const FVector& View, std::span<const FActorIndex> Owned, std::span<const FActorIndex> Chosen);
    FSight GetSight() const { return {Numbers.data(), Closeness.data()}; }
    /// The wanted actors that have no mirror. It spoils the sight.
    void ListWantedBeside(std::span<const FMirrorTag> Mirrors, std::vector<FActorIndex>& OutActors);

private:
    /// Candidates side by side, so that the compiler tests several at once.
    struct FBatch
    {
        static constexpr size_t Size = 16;
        std::array<float, Size> X, Y, Z, EnterSquared, LeaveSquared;
    };

    /// Takes the members from this one on off the list.
    void Shorten(size_t Count);
    uint32 Enrol(FActorIndex Actor);

    const FActorTable& Actors;

    /// The first stands for all that are not listed. Then come the grid's candidates, filled up to whole batches, those
    /// that are always relevant, and those of the viewer at hand.
    std::vector<FActorIndex> Members;
    std::vector<ECloseness> Closeness;
    /// For each actor, its place among the members.
    std::vector<uint32> Numbers;
    /// The members that are the same for all viewers.
    size_t NumShared = 0;

    std::vector<FGrid::FCandidate> QueryMemory;
    std::vector<FBatch> Batches;
    /// What their places are relative to.
    FVector Origin;
};
}
