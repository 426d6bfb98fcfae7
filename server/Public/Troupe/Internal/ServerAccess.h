#pragma once

#include <Troupe/Server/Server.h>

namespace Troupe::Internal
{
/// What Troupe's own tests do to a server. Games have no use for it.
class FServerAccess
{
public:
    /// Has it serve no more than this share of its connections in each tick, as when it is overloaded.
    static void LimitSendShare(FServer& Server, double Share);
};
}
