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

    std::string Summarize() const;
    FValue ToValue() const;
};
}
