#pragma once

#include <Troupe/Core/Types.h>

#include <algorithm>
#include <array>
#include <bit>

namespace Troupe
{
/// Picks the most urgent items that fill a size, in two passes over them and without sorting. Urgencies within about
/// 3% of each other count as the same, and then those that are asked about first are taken.
class FUrgencyCutoff
{
public:
    void Count(float Urgency, uint32 Size) { Sizes[GetLevel(Urgency)] += Size; }

    /// Call it once all are counted. The last item that is taken may go beyond `Room`.
    void Settle(size_t Room)
    {
        for (Level = NumLevels - 1; Level > 0 && Sizes[Level] < Room; --Level)
        {
            Room -= Sizes[Level];
        }
        RoomAtLevel = static_cast<int64>(Room);
    }

    bool Take(float Urgency, uint32 Size)
    {
        const uint32 Own = GetLevel(Urgency);
        const bool bTaken = Own > Level || (Own == Level && RoomAtLevel > 0);
        RoomAtLevel -= Own == Level ? Size : 0;
        return bTaken;
    }

private:
    static constexpr uint32 NumLevels = 1024;

    /// The bits of a positive float rise with it. These levels reach from 2^-10 to 2^22.
    static uint32 GetLevel(float Urgency)
    {
        constexpr uint32 Shift = 18;
        constexpr uint32 Lowest = std::bit_cast<uint32>(0x1p-10f) >> Shift;
        return std::clamp(std::bit_cast<uint32>(Urgency) >> Shift, Lowest, Lowest + NumLevels - 1) - Lowest;
    }

    std::array<uint32, NumLevels> Sizes{};
    uint32 Level = 0;
    int64 RoomAtLevel = 0;
};
}
