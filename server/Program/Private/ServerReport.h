#pragma once

#include <Troupe/Core/Value.h>
#include <Troupe/Server/ServerStats.h>

namespace Troupe
{
/// What a server did, from its start to its end.
struct FServerReport
{
    std::string Game;
    double Seconds = 0;
    FServerStats Stats;
    std::vector<FPropertyTraffic> Traffic;
    /// Of the time in ticks and polls, what more threads would not shorten.
    double SerialShare = 0;

    std::string Summarize() const;
    FValue ToValue() const;
};
}
