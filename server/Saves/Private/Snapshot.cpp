#include "Snapshot.h"

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Internal/WorldAccess.h>

#include <atomic>
#include <future>

namespace Troupe
{
namespace
{
using Internal::FObjects;
using Internal::FWorldAccess;

/// Beyond this, memory is the limit.
constexpr size_t MaxCopyThreads = 8;
/// How many actors each stage of prefetching runs ahead of the next.
constexpr size_t PrefetchLead = 4;
/// Short text, a few elements, or the head of an object.
constexpr size_t PointeeBytes = 36;

size_t CountBatches(size_t NumActors)
{
    return (NumActors + FSnapshot::ActorsPerBatch - 1) / FSnapshot::ActorsPerBatch;
}

/// Each thread takes the next index that is free, so one that finds no idle core costs nothing.
void ForEachInParallel(size_t Count, const std::function<void(size_t)>& Work)
{
    std::atomic<size_t> Next = 0;
    const auto Run = [&]
    {
        for (size_t Index = Next++; Index < Count; Index = Next++)
        {
            Work(Index);
        }
    };
    std::vector<std::future<void>> Helpers;
    while (Helpers.size() + 1 < std::min<size_t>({Count, std::thread::hardware_concurrency(), MaxCopyThreads}))
    {
        Helpers.push_back(std::async(std::launch::async, Run));
    }
    Run();
    std::ranges::for_each(Helpers, &std::future<void>::get);
}

void PrefetchPointees(const UObject& Object, const FClassPlan& Plan)
{
    for (const ptrdiff_t Offset : Plan.PointerOffsets)
    {
        const void* Pointee = nullptr;
        std::memcpy(static_cast<void*>(&Pointee), reinterpret_cast<const char*>(&Object) + Offset, sizeof Pointee);
        Prefetch(Pointee, PointeeBytes);
    }
    Prefetch(static_cast<const void*>(FObjects::GetInners(Object).GetData()), 1);
}
}

FDocument FSnapshot::FPart::ToDocument() const
{
    FDocument Document = Start;
    for (const FSlice& Slice : Slices)
    {
        FRecordWriter::Read(Slice.Bytes->GetBytes().subspan(Slice.Begin, Slice.End - Slice.Begin), Document);
    }
    for (const FSlice& Slice : Slices)
    {
        std::ranges::for_each(Slice.Kept, [&](const FSharedDocument& Kept) { Document.Append(*Kept); });
    }
    return Document;
}

void FSnapshot::Reserve(size_t NumActors, const std::vector<size_t>& LastSizes)
{
    constexpr size_t GuessedBytesPerActor = 400;
    for (size_t Index = 0; Index <= CountBatches(NumActors); ++Index)
    {
        const size_t Expected = Index < LastSizes.size() ? LastSizes[Index] : GuessedBytesPerActor * ActorsPerBatch;
        (Index < Buffers.size() ? Buffers[Index] : Buffers.emplace_back()).Reserve(Expected * 5 / 4);
    }
}

std::vector<size_t> FSnapshot::GetSizes() const
{
    std::vector<size_t> Sizes(Buffers.size());
    std::ranges::transform(Buffers, Sizes.begin(), &FPackWriter::GetSize);
    return Sizes;
}

template <class F>
FSnapshot::FSlice FSnapshotTaker::WriteSlice(FPackWriter& Out, FLooseObjects& Loose, F&& Write) const
{
    const size_t Begin = Out.GetSize();
    FRecordWriter Writer(World, Plans, Ledger, Loose, Out);
    Write(Writer);
    return {&Out, Begin, Out.GetSize(), std::move(Writer.Kept)};
}

FSnapshot::FSlice FSnapshotTaker::WriteLastSlice(FLooseObjects& Loose, const FSharedDocument& Kept)
{
    return WriteSlice(Snapshot.Buffers[0], Loose,
                      [&](FRecordWriter& Writer)
                      {
                          // NOLINTNEXTLINE(modernize-loop-convert): each may point at more.
                          for (size_t Index = 0; Index < Loose.Objects.size(); ++Index)
                          {
                              UObject& Object = *Loose.Objects[Index];
                              Writer.AddLoose(Object);
                              Ledger.SharedObjects[FObjects::GetSaveId(Object)] = &Object;
                          }
                          if (Kept != nullptr)
                          {
                              Writer.Kept.push_back(Kept);
                          }
                      });
}

void FSnapshotTaker::AddPlayer(std::string Key, APlayerController& Player, const FSharedDocument& Kept)
{
    const auto WriteBelongings = [&](FRecordWriter& Writer)
    {
        for (const auto& [Actor, Holder] : GetBelongings(Player))
        {
            OfPlayers.insert(Actor);
            const ERole Role = Actor == &Player              ? ERole::Controller
                               : Actor == Player.PlayerState ? ERole::PlayerState
                                                             : ERole::Actor;
            Writer.AddActor(*Actor, Plans.Get(*Actor->GetClass()), Role, Holder);
        }
    };
    FLooseObjects Loose(World);
    Snapshot.Parts.push_back({std::move(Key),
                              {World.GetTimeSeconds()},
                              {WriteSlice(Snapshot.Buffers[0], Loose, WriteBelongings), WriteLastSlice(Loose, Kept)}});
}

void FSnapshotTaker::LeaveOut(APlayerController& Player)
{
    for (const FBelonging& Belonging : GetBelongings(Player))
    {
        OfPlayers.insert(Belonging.Actor);
    }
}

void FSnapshotTaker::AddWorld(std::string Key, const FSharedDocument& Kept)
{
    const std::span<AActor* const> Actors(Internal::GetActors(World).begin(), Internal::GetActors(World).end());
    std::vector<FSnapshot::FSlice> Slices(CountBatches(Actors.size()));
    Snapshot.Buffers.resize(std::max(Snapshot.Buffers.size(), 1 + Slices.size()));
    FLooseObjects Loose(World);
    ForEachInParallel(Slices.size(),
                      [&](size_t Batch)
                      {
                          const auto Rest = Actors.subspan(Batch * FSnapshot::ActorsPerBatch);
                          const auto Own = Rest.first(std::min(Rest.size(), FSnapshot::ActorsPerBatch));
                          Slices[Batch] = WriteSlice(Snapshot.Buffers[1 + Batch], Loose,
                                                     [&](FRecordWriter& Writer) { WriteBatch(Own, Writer); });
                      });
    Slices.push_back(WriteLastSlice(Loose, Kept));
    Snapshot.Parts.push_back(
        {std::move(Key), {World.GetTimeSeconds(), FObjects::GetNamesMade(World)}, std::move(Slices)});
}

void FSnapshotTaker::WriteBatch(std::span<AActor* const> Actors, FRecordWriter& Writer) const
{
    const AGameModeBase* Mode = World.GetAuthGameMode();
    const AActor* GameState = World.GetGameState();
    const auto Ahead = [&](size_t Index, size_t Stages) -> const AActor&
    { return *Actors[std::min(Index + Stages * PrefetchLead, Actors.size() - 1)]; };

    for (size_t Index = 0; Index < Actors.size(); ++Index)
    {
        Prefetch(&Ahead(Index, 3), sizeof(AActor) + 128);
        PrefetchPointees(Ahead(Index, 2), Plans.Get(*Ahead(Index, 2).GetClass()));
        for (const UObject* Inner : FObjects::GetInners(Ahead(Index, 1)))
        {
            Prefetch(Inner, sizeof(UActorComponent) + 64);
        }

        AActor& Actor = *Actors[Index];
        const FClassPlan& Plan = Plans.Get(*Actor.GetClass());
        if (Plan.Kind == FClassPlan::EKind::Transient || !IsOfTheWorld(Actor))
        {
            continue;
        }
        if (&Actor == GameState && Mode != nullptr && Actor.GetClass() == Mode->GameStateClass)
        {
            Writer.AddActor(Actor, Plan, ERole::GameState, Mode->GetActorId());
            continue;
        }
        Writer.AddActor(Actor, Plan, &Actor == Mode ? ERole::GameMode : ERole::Actor, {});
    }
}

bool FSnapshotTaker::IsOfTheWorld(const AActor& Actor) const
{
    if (!IsValid(&Actor) || !FWorldAccess::HasFinishedSpawning(Actor) ||
        FWorldAccess::GetControllingPlayer(Actor) != nullptr)
    {
        return false;
    }
    return Actor.GetOwner() == nullptr ||
           !(OfPlayers.contains(&Actor) || (Actor.IsA<APlayerState>() && Actor.GetOwner()->IsA<APlayerController>()));
}
}
