#pragma once

#include <string>
#include <vector>

namespace Troupe
{
/// Which web pages may open a socket. A browser lets any site try, so without this every site that a developer visits
/// could join a server that listens only on that developer's loopback.
class FOriginPolicy
{
public:
    /// `List` is FWebSocketSettings::Origins. Throws FError.
    FOriginPolicy(std::string_view List, bool bInOnLoopback);

    /// Takes a request's headers of these names. Only browsers send an Origin.
    bool Allows(const std::string& Origin, const std::string& Host) const;

private:
    /// In lower case.
    std::vector<std::string> Listed;
    bool bOnLoopback;
};
}
