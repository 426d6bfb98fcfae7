#pragma once

#include <Troupe/Admin/Vitals.h>
#include <Troupe/Core/Types.h>

#include <optional>
#include <set>
#include <thread>

namespace Troupe
{
/// Keeps the Agones sidecar informed, through its REST API and on a thread of its own: Ready once the server is, and
/// Health for as long as it is healthy. A call that fails is tried again.
class FAgones
{
public:
    /// AGONES_SDK_HTTP_PORT, if that is set. Throws FUsageError if it is no port.
    static std::optional<uint16> FindPort();

    /// After a reload Agones has been told Ready already.
    FAgones(uint16 InPort, const FVitals& InVitals, bool bWasReady = false);

    /// Tells Agones that the server has ended for good. Gives up after a second, with a warning.
    void Shutdown();

private:
    void Run(const std::stop_token& Stop, bool bReady);
    bool Call(const std::string& Path, FDuration Timeout);

    const uint16 Port;
    const FVitals& Vitals;
    /// Those whose last call failed, which has been logged.
    std::set<std::string> FailingPaths;
    std::jthread Thread;
};
}
