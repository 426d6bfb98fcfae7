#include "Agenda.h"

#include <Troupe/World/World.h>

namespace Troupe::Internal
{
bool FAgenda::Add(const std::shared_ptr<FJob>& Job)
{
    if (bClosed || !Job->Owner.IsValid())
    {
        return false;
    }
    Job->Id = FJobId{++LastId};
    Jobs.emplace(Job->Id, Job);
    ByOwner.emplace(Job->OwnerKey, Job->Id);
    return true;
}

void FAgenda::Schedule(FJob& Job, double DueSeconds)
{
    Unschedule(Job);
    Job.DueSeconds = DueSeconds;
    Queue.emplace(DueSeconds, Job.Id);
}

void FAgenda::Unschedule(const FJob& Job)
{
    Queue.erase({Job.DueSeconds, Job.Id});
}

bool FAgenda::IsDue(const FJob& Job) const
{
    return Job.DueSeconds <= GetNow() + TimeTolerance && Job.IsAlive() && Queue.contains({Job.DueSeconds, Job.Id});
}

FJob* FAgenda::Find(FJobId Id) const
{
    const auto Found = Jobs.find(Id);
    return Found != Jobs.end() && Found->second->IsAlive() ? Found->second.get() : nullptr;
}

std::vector<FJobId> FAgenda::GetJobsOf(const UObject& Owner) const
{
    std::vector<FJobId> Ids;
    for (auto Each = ByOwner.lower_bound({&Owner, {}}); Each != ByOwner.end() && Each->first == &Owner; ++Each)
    {
        Ids.push_back(Each->second);
    }
    return Ids;
}

void FAgenda::End(FJobId Id)
{
    // The job is destroyed last, because the destructors of what it holds are game code.
    if (const auto Node = Jobs.extract(Id))
    {
        FJob& Job = *Node.mapped();
        Unschedule(Job);
        ByOwner.erase({Job.OwnerKey, Id});
        Job.Id = {};
    }
}

void FAgenda::EndAllOf(const UObject& Owner)
{
    for (const FJobId Id : GetJobsOf(Owner))
    {
        End(Id);
    }
}

void FAgenda::Close()
{
    bClosed = true;
    while (!ByOwner.empty())
    {
        End(ByOwner.begin()->second);
    }
}

void FAgenda::Tick()
{
    EndOrphans();
    DueNow.assign(Queue.begin(), Queue.upper_bound({GetNow() + TimeTolerance, FJobId{UINT64_MAX}}));
    for (const FEntry& Entry : DueNow)
    {
        // An earlier one may have ended, paused or moved it.
        if (Queue.erase(Entry) > 0)
        {
            const std::shared_ptr<FJob> Job = Jobs.at(Entry.second);
            Job->IsAlive() ? Job->Run() : End(Entry.second);
        }
    }
}

double FAgenda::GetNow() const
{
    return World.GetTimeSeconds();
}

/// Nobody tells us when an object ends that is neither actor nor component, and its timer may never be due. Looking
/// only when the number of jobs has doubled keeps both the cost and the leftovers in proportion.
void FAgenda::EndOrphans()
{
    if (Jobs.size() <= NumAtNextSweep)
    {
        return;
    }
    std::set<FJobId> Orphans;
    for (const auto& [Id, Job] : Jobs)
    {
        if (!Job->IsAlive())
        {
            Orphans.insert(Id);
        }
    }
    for (const FJobId Id : Orphans)
    {
        End(Id);
    }
    NumAtNextSweep = 2 * Jobs.size();
}
}
