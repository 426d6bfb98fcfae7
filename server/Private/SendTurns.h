#pragma once

#include <Troupe/World/WorldTypes.h>

#include <cmath>
#include <numbers>

namespace Troupe
{
/// In which ticks one connection is served, when only a share of them are served in each.
class FSendTurns
{
public:
    /// Multiples of the golden ratio spread the players evenly over the ticks, however many there are.
    explicit FSendTurns(FActorId Player) : Credit(std::fmod(static_cast<uint32>(Player) * std::numbers::phi, 1.0)) {}

    /// Call it once in each tick. It returns 0 if the connection rests, and otherwise the ticks since its last turn.
    uint32 Take(double Share, bool bCannotWait)
    {
        ++Waited;
        Credit += Share;
        if (Credit < 1 && !bCannotWait)
        {
            return 0;
        }
        Credit -= Credit >= 1 ? 1 : 0;
        return std::exchange(Waited, 0);
    }

    /// In place of Take, for a tick in which the connection has to rest.
    void Skip() { ++Waited; }

private:
    double Credit;
    uint32 Waited = 0;
};
}
