#pragma once

#include "Measures/ServerReading.h"

#include <Troupe/Transport/HostAndPort.h>

namespace Troupe
{
/// Follows a server through the routes of its admin port that need no token and take nothing from its tick.
class FServerWatch
{
public:
    /// Throws FError if it cannot be read.
    explicit FServerWatch(FHostAndPort InAddress) : Address(std::move(InAddress)), Last(Read()) {}

    /// What happened since the last good reading. A failure gives empty totals and a warning, and the next good reading
    /// makes up for it.
    FServerTotals TakeTotals();

private:
    FServerReading Read() const;
    std::string Get(const std::string& Route) const;

    FHostAndPort Address;
    FServerReading Last;
    bool bFailing = false;
};
}
