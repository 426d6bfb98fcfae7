#include <Troupe/Internal/ObjectSet.h>

#include <Troupe/Object/Object.h>

namespace Troupe::Internal
{
static_assert(sizeof(UObject) >= FObjectSet::BytesPerBit);

size_t FObjectSet::AddRegion(uintptr_t Address)
{
    const size_t First = Words.size();
    if (8 * First / WordsPerRegion > Regions.size())
    {
        --Shift;
        for (const FRegion& Region : std::exchange(Regions, std::vector<FRegion>(2 * Regions.size())))
        {
            if (Region.FirstWord != 0)
            {
                Regions[FindRegion(Region.Number * BytesPerRegion)] = Region;
            }
        }
    }
    Words.resize(First + WordsPerRegion);
    Regions[FindRegion(Address)] = {Address / BytesPerRegion, First};
    return First;
}
}
