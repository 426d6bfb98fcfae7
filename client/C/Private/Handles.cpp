#include "Handles.h"

#include "Boundary.h"

#include <openssl/crypto.h>

#include <unordered_map>

namespace Troupe::C
{
namespace
{
struct FHandleTable
{
    /// OpenSSL would tear itself down at exit, before a host's own exit handlers have destroyed their clients.
    FHandleTable() { OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr); }

    std::mutex Mutex;
    std::unordered_map<TroupeClient, std::shared_ptr<FSharedSession>> Sessions;
    /// Far from any small number, and wide, so that a binding that cuts handles to 32 bits fails at once.
    TroupeClient Last = TroupeClient{0x7472} << 32;
};

/// Never destroyed, for the sake of those exit handlers too.
FHandleTable& GetHandleTable()
{
    static FHandleTable& Table = *new FHandleTable;
    return Table;
}
}

TroupeClient CreateSession()
{
    FHandleTable& Table = GetHandleTable();
    const std::scoped_lock Lock(Table.Mutex);
    return Table.Sessions.emplace(++Table.Last, std::make_shared<FSharedSession>()).first->first;
}

void DestroySession(TroupeClient Handle)
{
    // Outlives the lock, so that logging out holds up no other client.
    const std::shared_ptr<FSharedSession> Ending = FindSession(Handle);
    FHandleTable& Table = GetHandleTable();
    const std::scoped_lock Lock(Table.Mutex);
    Table.Sessions.erase(Handle);
}

std::shared_ptr<FSharedSession> FindSession(TroupeClient Handle)
{
    FHandleTable& Table = GetHandleTable();
    const std::scoped_lock Lock(Table.Mutex);
    const auto Found = Table.Sessions.find(Handle);
    if (Found == Table.Sessions.end())
    {
        throw FRefusal(TROUPE_ERROR_NO_CLIENT,
                       "there is no client " + std::to_string(Handle) + ": it was destroyed, or never created");
    }
    return Found->second;
}
}
