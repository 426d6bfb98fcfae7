#include <Troupe/Internal/HashIndex.h>

#include <Troupe/Core/Hash.h>

#include <bit>

namespace Troupe::Internal
{
void FHashIndex::Append(uint32 Hash)
{
    const auto Added = static_cast<int32>(Links.size());
    Links.push_back({Hash, INDEX_NONE});
    if (Links.size() > Buckets.size())
    {
        Buckets.assign(2 * std::bit_floor(Links.size()), INDEX_NONE);
        for (int32 Position = 0; Position < Added; ++Position)
        {
            Link(Position);
        }
    }
    Link(Added);
}

void FHashIndex::RemoveAtSwap(int32 Position)
{
    FindReferrer(Position) = Links[Position].Next;
    const auto Last = static_cast<int32>(Links.size() - 1);
    if (Position != Last)
    {
        FindReferrer(Last) = Position;
        Links[Position] = Links[Last];
    }
    Links.pop_back();
}

void FHashIndex::Reset()
{
    Buckets.clear();
    Links.clear();
}

size_t FHashIndex::GetBucket(uint32 Hash) const
{
    return HashWord(Hash) & (Buckets.size() - 1);
}

void FHashIndex::Link(int32 Position)
{
    int32& Head = Buckets[GetBucket(Links[Position].Hash)];
    Links[Position].Next = Head;
    Head = Position;
}

int32& FHashIndex::FindReferrer(int32 Position)
{
    int32* Referrer = &Buckets[GetBucket(Links[Position].Hash)];
    while (*Referrer != Position)
    {
        Referrer = &Links[*Referrer].Next;
    }
    return *Referrer;
}
}
