#pragma once

#include "TickInbox.h"

#include <Troupe/Editor/Census.h>

#include <atomic>

namespace Troupe
{
/// Shares one census among requests, so that what it costs the tick does not depend on how many there are.
class FCensusKeeper
{
public:
    struct FTaken
    {
        Editor::FCensus Census;
        /// The last tick before it was complete.
        uint64 Tick = 0;
    };

    explicit FCensusKeeper(FTickInbox& InInbox) : Inbox(InInbox) {}

    /// Takes a new one if the last is too old. Throws FHttpError if the tick does not get to it.
    std::shared_ptr<const FTaken> Get();
    /// Has the next request see what was just changed.
    void Outdate() { ++Changes; }

private:
    FTickInbox& Inbox;
    std::atomic<uint64> Changes = 0;

    /// Held while a census is taken.
    std::timed_mutex Mutex;
    std::shared_ptr<const FTaken> Latest;
    uint64 LatestChanges = 0;
    FTime Expiry;
};
}
