#include "Neighbourhood.h"

#include <cstring>

namespace Troupe
{
void FNeighbourhood::Shorten(size_t Count)
{
    for (; Members.size() > Count; Members.pop_back())
    {
        Numbers[Members.back()] = 0;
    }
}

uint32 FNeighbourhood::Enrol(FActorIndex Actor)
{
    Members.push_back(Actor);
    return Numbers[Actor] = static_cast<uint32>(Members.size() - 1);
}

void FNeighbourhood::Find(const FVector& Low, const FVector& High)
{
    Shorten(0);
    const auto NoActor = static_cast<FActorIndex>(Actors.GetCapacity());
    Numbers.resize(NoActor + 1);
    Enrol(NoActor);

    Origin = Low;
    const std::span<const FGrid::FCandidate> Candidates = Actors.GetGrid().Query(Low, High, QueryMemory);
    const FGrid::FCandidate OutOfReach{.EnterSquared = -1, .LeaveSquared = -1, .Actor = NoActor};
    Batches.resize((Candidates.size() + FBatch::Size - 1) / FBatch::Size);
    for (size_t Index = 0; Index < Batches.size() * FBatch::Size; ++Index)
    {
        FBatch& Batch = Batches[Index / FBatch::Size];
        const size_t Lane = Index % FBatch::Size;
        const FGrid::FCandidate& Candidate = Index < Candidates.size() ? Candidates[Index] : OutOfReach;
        Batch.X[Lane] = Candidate.X;
        Batch.Y[Lane] = Candidate.Y;
        Batch.Z[Lane] = Candidate.Z;
        Batch.EnterSquared[Lane] = Candidate.EnterSquared;
        Batch.LeaveSquared[Lane] = Candidate.LeaveSquared;
        Enrol(Candidate.Actor);
    }
    std::ranges::for_each(Actors.GetAlwaysRelevant(), [this](FActorIndex Actor) { Enrol(Actor); });
    NumShared = Members.size();
}

size_t FNeighbourhood::LookFrom(const FVector& View, std::span<const FActorIndex> Owned,
                                std::span<const FActorIndex> Chosen)
{
    Shorten(NumShared);
    Closeness.resize(std::max(Closeness.size(), NumShared + Owned.size() + Chosen.size()));
    const auto ViewX = static_cast<float>(View.X - Origin.X);
    const auto ViewY = static_cast<float>(View.Y - Origin.Y);
    const auto ViewZ = static_cast<float>(View.Z - Origin.Z);

    Closeness.front() = ECloseness::OutOfView;
    ECloseness* Next = Closeness.data() + 1;
    uint32 NumWanted = 0;
    for (const FBatch& Batch : Batches)
    {
        std::array<uint8, FBatch::Size> Lanes;
        for (size_t Lane = 0; Lane < FBatch::Size; ++Lane)
        {
            const float X = Batch.X[Lane] - ViewX;
            const float Y = Batch.Y[Lane] - ViewY;
            const float Z = Batch.Z[Lane] - ViewZ;
            const float DistanceSquared = X * X + Y * Y + Z * Z;
            const auto bWanted = static_cast<uint32>(DistanceSquared <= Batch.EnterSquared[Lane]);
            Lanes[Lane] =
                static_cast<uint8>(static_cast<uint32>(DistanceSquared <= Batch.LeaveSquared[Lane]) + bWanted);
            NumWanted += bWanted;
        }
        std::memcpy(std::exchange(Next, Next + FBatch::Size), Lanes.data(), FBatch::Size);
    }
    std::fill(Next, Closeness.data() + NumShared, ECloseness::Wanted);
    NumWanted += Closeness.data() + NumShared - Next;

    for (const std::span<const FActorIndex> List : {Owned, Chosen})
    {
        for (const FActorIndex Actor : List)
        {
            const bool bListed = Numbers[Actor] != 0;
            ECloseness& Own = Closeness[bListed ? Numbers[Actor] : Enrol(Actor)];
            NumWanted += bListed && Own == ECloseness::Wanted ? 0 : 1;
            Own = ECloseness::Wanted;
        }
    }
    return NumWanted;
}

void FNeighbourhood::ListWantedBeside(std::span<const FMirrorTag> Mirrors, std::vector<FActorIndex>& OutActors)
{
    ECloseness* const First = Closeness.data();
    const uint32* const NumberOf = Numbers.data();
    for (const FMirrorTag Tag : Mirrors)
    {
        First[Tag.Standing != EStanding::Free ? NumberOf[Tag.Actor] : 0] = ECloseness::OutOfView;
    }
    OutActors.clear();
    ECloseness* const End = First + Members.size();
    for (ECloseness* At = First; (At = std::find(At, End, ECloseness::Wanted)) != End; ++At)
    {
        OutActors.push_back(Members[At - First]);
    }
}
}
