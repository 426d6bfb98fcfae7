#include "CensusKeeper.h"

#include <Troupe/Internal/Process.h>
#include <Troupe/Server/Server.h>

namespace Troupe
{
namespace
{
/// Some fifty times what an actor takes to copy.
constexpr FDuration CensusLifePerActor = std::chrono::microseconds(10);
constexpr FDuration CensusPatience = std::chrono::seconds(10);
}

std::shared_ptr<const FCensusKeeper::FTaken> FCensusKeeper::Get()
{
    const std::unique_lock Lock(Mutex, CensusPatience);
    if (!Lock)
    {
        throw FHttpError(503, "the tick did not get to the request in time, so nothing was done");
    }
    if (const uint64 ChangesNow = Changes; Latest == nullptr || LatestChanges != ChangesNow || Now() >= Expiry)
    {
        const auto Taken = std::make_shared<FTaken>(FTaken{Editor::FCensus(Latest ? Latest->Census.GetCount() : 0)});
        const auto TakeSlice = [&](FServer& Server)
        {
            Taken->Tick = Server.GetStats().Ticks;
            return Taken->Census.Continue(Server.GetWorld());
        };
        while (!Inbox.Do(TakeSlice))
        {
        }
        Latest = Taken;
        LatestChanges = ChangesNow;
        Expiry = Now() + CensusLifePerActor * static_cast<int64>(Taken->Census.GetCount());
    }
    return Latest;
}
}
