#pragma once

#include <Troupe/Core/Types.h>

#include <vector>

class UObject;

namespace Troupe::Internal
{
/// A set of objects, as one bit for each address that an object could have. It never reads an object, and 100,000 fit
/// in the cache, so asking it about a pointer takes a hundredth of the time that following the pointer would.
class FObjectSet
{
public:
    [[gnu::always_inline]] bool Contains(const UObject* Object) const
    {
        const auto Address = reinterpret_cast<uintptr_t>(Object);
        const size_t First = Regions[FindRegion(Address)].FirstWord;
        return (Words[First + GetWord(Address)] & GetBit(Address)) != 0;
    }

    void Add(const UObject* Object)
    {
        const auto Address = reinterpret_cast<uintptr_t>(Object);
        const size_t Known = Regions[FindRegion(Address)].FirstWord;
        const size_t First = Known != 0 ? Known : AddRegion(Address);
        Words[First + GetWord(Address)] |= GetBit(Address);
    }

    void Remove(const UObject* Object)
    {
        const auto Address = reinterpret_cast<uintptr_t>(Object);
        Words[Regions[FindRegion(Address)].FirstWord + GetWord(Address)] &= ~GetBit(Address);
    }

    /// No two objects start within this many bytes.
    static constexpr size_t BytesPerBit = 128;

private:
    static constexpr size_t WordsPerRegion = 256;
    static constexpr size_t BytesPerRegion = WordsPerRegion * 64 * BytesPerBit;

    /// A stretch of addresses. An unused entry leads to the first words, which stay zero.
    struct FRegion
    {
        uintptr_t Number = 0;
        size_t FirstWord = 0;
    };

    static size_t GetWord(uintptr_t Address) { return Address / BytesPerBit / 64 % WordsPerRegion; }
    static uint64 GetBit(uintptr_t Address) { return uint64{1} << (Address / BytesPerBit % 64); }

    /// Its entry, or the unused one that it would get.
    [[gnu::always_inline]] size_t FindRegion(uintptr_t Address) const
    {
        const uintptr_t Number = Address / BytesPerRegion;
        size_t Index = Number * 0x9E3779B97F4A7C15 >> Shift;
        while (Regions[Index].Number != Number && Regions[Index].FirstWord != 0)
        {
            Index = (Index + 1) & (Regions.size() - 1);
        }
        return Index;
    }

    /// Returns its first word.
    size_t AddRegion(uintptr_t Address);

    /// A hash table that is at most an eighth full. Its size is 2 to the power of 64 less `Shift`.
    std::vector<FRegion> Regions = std::vector<FRegion>(16);
    int32 Shift = 60;
    std::vector<uint64> Words = std::vector<uint64>(WordsPerRegion);
};
}
