#pragma once

#include <Troupe/Core/Types.h>

#include <vector>

namespace Troupe::Internal
{
/// Finds positions in a dense array by hash. It never sees the elements, so one copy of the code serves every
/// TSet and TMap; its owner repeats each append and removal here.
class FHashIndex
{
public:
    /// With `GetNext`, walks the positions that may hold `Hash`. Both end with INDEX_NONE.
    int32 GetFirst(uint32 Hash) const { return Buckets.empty() ? INDEX_NONE : Buckets[GetBucket(Hash)]; }
    int32 GetNext(int32 Position) const { return Links[Position].Next; }

    void Append(uint32 Hash);
    /// The last position takes the place of `Position`.
    void RemoveAtSwap(int32 Position);
    void Reset();

private:
    struct FLink
    {
        uint32 Hash;
        int32 Next;
    };

    size_t GetBucket(uint32 Hash) const;
    void Link(int32 Position);
    /// The bucket or link that leads to `Position`.
    int32& FindReferrer(int32 Position);

    /// The head of each chain. Their number is a power of two, and no less than that of the links.
    std::vector<int32> Buckets;
    std::vector<FLink> Links;
};
}
