#pragma once

#include <Troupe/Internal/ActorFlow.h>
#include <Troupe/Object/WeakObjectPtr.h>

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <memory_resource>
#include <set>
#include <vector>

namespace Troupe::Internal
{
/// Absorbs rounding, so that a span of 0.1f seconds is three ticks at 30 Hz and not four.
constexpr double TimeTolerance = 1e-5;

class FAgenda;

/// Something that a world does when its time comes: a timer or a latent action. The agenda holds it for as long as it
/// runs, so it may end itself.
class FJob
{
public:
    FJob(FAgenda& InAgenda, const UObject& InOwner) : Agenda(InAgenda), OwnerKey(&InOwner), Owner(&InOwner) {}
    FJob(const FJob&) = delete;
    FJob& operator=(const FJob&) = delete;
    virtual ~FJob() = default;

    FJobId GetId() const { return Id; }
    /// Has it neither ended nor lost its owner?
    bool IsAlive() const { return Id != FJobId{} && Owner.IsValid(); }

protected:
    /// It is not called again unless it asks to be.
    virtual void Run() = 0;

    FAgenda& Agenda;
    /// Only for use while the job is alive, or has been within this tick.
    const UObject* const OwnerKey;
    double DueSeconds = 0;

private:
    friend class FAgenda;

    TWeakObjectPtr<const UObject> Owner;
    FJobId Id{};
};

/// A world's jobs, in order of time. A tick looks only at those that are due.
class FAgenda
{
public:
    explicit FAgenda(UWorld& InWorld) : World(InWorld) {}

    /// Returns false, and keeps nothing, if the job's owner or the world has ended.
    bool Add(const std::shared_ptr<FJob>& Job);
    void Schedule(FJob& Job, double DueSeconds);
    void Unschedule(const FJob& Job);
    bool IsDue(const FJob& Job) const;

    /// Null unless it is alive.
    FJob* Find(FJobId Id) const;
    std::vector<FJobId> GetJobsOf(const UObject& Owner) const;

    void End(FJobId Id);
    void EndAllOf(const UObject& Owner);
    /// Ends every job, and takes no more.
    void Close();

    /// Runs what is due now. What becomes due meanwhile waits for the next call, so each call ends.
    void Tick();
    double GetNow() const;
    UWorld& GetWorld() const { return World; }

private:
    using FEntry = std::pair<double, FJobId>;

    void EndOrphans();

    UWorld& World;
    absl::flat_hash_map<FJobId, std::shared_ptr<FJob>> Jobs;
    /// So that a job which is scheduled again and again allocates nothing.
    std::pmr::unsynchronized_pool_resource Nodes;
    std::pmr::set<FEntry> Queue{&Nodes};
    std::pmr::set<std::pair<const UObject*, FJobId>> ByOwner{&Nodes};
    std::vector<FEntry> DueNow;
    uint64 LastId = 0;
    size_t NumAtNextSweep = 0;
    bool bClosed = false;
};
}
