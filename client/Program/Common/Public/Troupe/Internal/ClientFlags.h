#pragma once

#include <Troupe/Client/ClientSettings.h>
#include <Troupe/Internal/CommandLine.h>

namespace Troupe
{
/// The flags that the client and the bots share: where to connect, whom to trust, the simulated link and the limits.
class FClientFlags
{
public:
    /// Must outlive the command line's Run.
    explicit FClientFlags(FCommandLine& CommandLine);

    /// Has a simulated link only if a flag asks for a fault.
    FClientSettings GetSettings() const;
    uint64 GetSeed() const { return Link.Seed; }

private:
    FClientSettings Settings;
    FLinkSettings Link;
};
}
