#pragma once

#include <Troupe/Protocol/Messages.h>

#include <absl/container/inlined_vector.h>

#include <bit>

namespace Troupe
{
/// A set of slots as bits, 64 to a word. A usual connection's are few enough to need no allocation.
class FSlotSet
{
public:
    static constexpr size_t SlotsPerWord = 64;

    /// Calls `Visit(FSlot)` for each bit of a set's word number `Word`, in rising order.
    template <class F>
    static void ForEach(size_t Word, uint64 Bits, F&& Visit)
    {
        for (; Bits != 0; Bits &= Bits - 1)
        {
            Visit(GetFirst(Word, Bits));
        }
    }

    static FSlot GetFirst(size_t Word, uint64 Bits)
    {
        return static_cast<FSlot>(Word * SlotsPerWord + std::countr_zero(Bits));
    }

    /// The bits of word number `Word` that stand for the slots below `End`.
    static uint64 GetBitsBelow(size_t Word, size_t End)
    {
        const size_t Count = End - std::min(End, Word * SlotsPerWord);
        return Count < SlotsPerWord ? (uint64{1} << Count) - 1 : UINT64_MAX;
    }

    bool Contains(FSlot Slot) const { return (GetWord(Slot / SlotsPerWord) & GetBit(Slot)) != 0; }
    void Add(FSlot Slot) { AddWord(Slot / SlotsPerWord, GetBit(Slot)); }
    void Add(const FSlotSet& Other)
    {
        for (size_t Word = 0; Word < Other.GetNumWords(); ++Word)
        {
            AddWord(Word, Other.Words[Word]);
        }
    }
    void Remove(FSlot Slot) { RemoveWord(Slot / SlotsPerWord, GetBit(Slot)); }
    void RemoveWord(size_t Word, uint64 Bits)
    {
        if (Word < Words.size())
        {
            Words[Word] &= ~Bits;
        }
    }
    /// Keeps its memory.
    void Reset() { Words.erase(Words.begin(), Words.end()); }

    /// All later words are 0.
    size_t GetNumWords() const { return Words.size(); }
    uint64 GetWord(size_t Word) const { return Word < Words.size() ? Words[Word] : 0; }
    void AddWord(size_t Word, uint64 Bits)
    {
        while (Words.size() <= Word)
        {
            Words.push_back(0);
        }
        Words[Word] |= Bits;
    }

private:
    static uint64 GetBit(FSlot Slot) { return uint64{1} << Slot % SlotsPerWord; }

    absl::InlinedVector<uint64, 3> Words;
};
}
