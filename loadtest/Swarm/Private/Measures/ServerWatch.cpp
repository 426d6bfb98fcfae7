#include "Measures/ServerWatch.h"

#include <Troupe/Core/Error.h>
#include <Troupe/Internal/Log.h>
#include <Troupe/Internal/Process.h>

#include <httplib.h>

namespace Troupe
{
FServerTotals FServerWatch::TakeTotals()
{
    try
    {
        const FServerReading Earlier = std::exchange(Last, Read());
        bFailing = false;
        return Last.Since(Earlier);
    }
    catch (const FError& Error)
    {
        if (!std::exchange(bFailing, true))
        {
            Log(ELogLevel::Warning, Error.what());
        }
        return {.bSilent = true};
    }
}

FServerReading FServerWatch::Read() const
{
    try
    {
        const std::string Metrics = Get("/metrics");
        const FTime Time = Now();
        return {Time, Metrics, Get("/metrics/ticks")};
    }
    catch (const FError& Error)
    {
        throw FError("cannot read the server's admin port at " + Address.ToString() + ": " + Error.what());
    }
}

std::string FServerWatch::Get(const std::string& Route) const
{
    constexpr std::chrono::seconds Timeout(5);
    httplib::Client Client(Address.Host, Address.Port);
    Client.set_connection_timeout(Timeout);
    Client.set_read_timeout(Timeout);
    Client.set_default_headers({{"Accept-Encoding", "identity"}});

    const httplib::Result Result = Client.Get(Route);
    if (!Result)
    {
        throw FError(Result.error() == httplib::Error::Connection ? "nothing listens there" : "no answer");
    }
    if (Result->status != 200)
    {
        throw FError(Route + " gave status " + std::to_string(Result->status));
    }
    return Result->body;
}
}
