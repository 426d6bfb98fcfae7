#pragma once

#include "Ledger.h"
#include "Plans.h"

#include <Troupe/World/World.h>

#include <mutex>

namespace Troupe
{
/// The objects outside any actor that one document points at.
class FLooseObjects
{
public:
    explicit FLooseObjects(UWorld& InWorld) : World(InWorld) {}

    /// Returns its id. From any thread.
    uint64 Add(UObject& Object);

    std::vector<UObject*> Objects;

private:
    UWorld& World;
    std::mutex Mutex;
    absl::flat_hash_set<uint64> Ids;
};

/// Copies objects into a run of bytes. It only reads them, so several can work side by side while the game waits.
class FRecordWriter
{
public:
    FRecordWriter(const UWorld& InWorld, const FPlans& InPlans, const FLedger& InLedger, FLooseObjects& InLoose,
                  FPackWriter& InOut)
        : World(InWorld), Plans(InPlans), Ledger(InLedger), Loose(InLoose), Out(InOut)
    {
    }

    /// Adds the records that a writer of this process has written.
    static void Read(FBytesView Bytes, FDocument& OutDocument);

    /// Both with all that lives in it.
    void AddActor(AActor& Actor, const FClassPlan& Plan, ERole Role, FActorId Holder);
    void AddLoose(UObject& Object);

    /// The kept parts of what was added.
    std::vector<FSharedDocument> Kept;

private:
    void AddTree(UObject& Root, const FClassPlan& Plan, const FSavedHead& Head);
    void AddObject(UObject& Object, const FClassPlan& Plan, FSavedHead Head, uint32 Depth);
    void WritePointer(UObject* Target);
    bool WriteTop(UObject& Top);
    void WritePath(const UObject& Target, const UObject& Top);

    const UWorld& World;
    const FPlans& Plans;
    const FLedger& Ledger;
    FLooseObjects& Loose;
    FPackWriter& Out;
};
}
