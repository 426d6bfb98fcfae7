#include <Troupe/Admin/Agones.h>

#include "HttpClient.h"

#include <Troupe/Internal/CommandLine.h>
#include <Troupe/Internal/Log.h>

#include <absl/strings/numbers.h>

namespace Troupe
{
namespace
{
/// Agones asks for one in every 5 seconds unless it is told otherwise.
constexpr FDuration HealthInterval = std::chrono::seconds(1);
constexpr FDuration RetryInterval = std::chrono::milliseconds(100);
/// Of one call, and of all tries at Shutdown together. The two may add up, within the 5 seconds that stopping has.
constexpr FDuration CallTimeout = std::chrono::seconds(1);
}

std::optional<uint16> FAgones::FindPort()
{
    const char* Text = std::getenv("AGONES_SDK_HTTP_PORT");
    if (Text == nullptr)
    {
        return std::nullopt;
    }
    uint32 Number = 0;
    if (!absl::SimpleAtoi(Text, &Number) || Number < 1 || Number > UINT16_MAX)
    {
        throw FUsageError(std::string("AGONES_SDK_HTTP_PORT: '") + Text + "' is not a port from 1 to 65535");
    }
    return static_cast<uint16>(Number);
}

FAgones::FAgones(uint16 InPort, const FVitals& InVitals, bool bWasReady)
    : Port(InPort), Vitals(InVitals), Thread([this, bWasReady](const std::stop_token& Stop) { Run(Stop, bWasReady); })
{
}

void FAgones::Run(const std::stop_token& Stop, bool bReady)
{
    FTime NextHealth = Now();
    for (; !Stop.stop_requested(); std::this_thread::sleep_for(RetryInterval))
    {
        if (Now() >= NextHealth && Vitals.WhyUnhealthy().empty() && Call("/health", CallTimeout))
        {
            NextHealth = Now() + HealthInterval;
        }
        // Only once: a second Ready would put an allocated server back on offer.
        if (!bReady && Vitals.WhyUnready().empty() && Call("/ready", CallTimeout))
        {
            bReady = true;
            Log(ELogLevel::Info, "told Agones that the server is ready");
        }
    }
}

void FAgones::Shutdown()
{
    Thread = {};
    for (const FTime Deadline = Now() + CallTimeout; Now() < Deadline; std::this_thread::sleep_for(RetryInterval))
    {
        if (Call("/shutdown", std::max(Deadline - Now(), RetryInterval)))
        {
            return;
        }
    }
    Log(ELogLevel::Warning, "gave up telling Agones of the shutdown");
}

bool FAgones::Call(const std::string& Path, FDuration Timeout)
{
    try
    {
        const FHttpResponse Response = Fetch({"localhost", Port}, {"POST", Path, "", "{}"}, Timeout);
        if (Response.Status != 200)
        {
            throw FError("it answers " + std::to_string(Response.Status));
        }
        FailingPaths.erase(Path);
        return true;
    }
    catch (const std::exception& Error)
    {
        if (FailingPaths.insert(Path).second)
        {
            Log(ELogLevel::Warning, "the Agones sidecar has not taken " + Path + " yet: " + Error.what());
        }
        return false;
    }
}
}
