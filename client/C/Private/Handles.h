#pragma once

#include "Session.h"

#include <mutex>

// The process's clients by handle, so that a stale or made-up handle finds nothing.

namespace Troupe::C
{
struct FSharedSession
{
    std::mutex Mutex;
    FSession Session;
};

TroupeClient CreateSession();
/// These two throw if there is no such client. A session that another thread is using ends when that is done.
void DestroySession(TroupeClient Handle);
std::shared_ptr<FSharedSession> FindSession(TroupeClient Handle);

/// Holds a session, and keeps other threads out of it.
class FLockedSession
{
public:
    explicit FLockedSession(TroupeClient Handle) : Shared(FindSession(Handle)), Lock(Shared->Mutex) {}

    FSession* operator->() const { return &Shared->Session; }

private:
    std::shared_ptr<FSharedSession> Shared;
    std::scoped_lock<std::mutex> Lock;
};
}
