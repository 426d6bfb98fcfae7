#pragma once

#include <Troupe/Internal/Bytes.h>

#include <algorithm>
#include <bit>
#include <cstring>

// Bits fill each byte from its least significant end.
//
// A number of order K is an Exp-Golomb code: with N = (value >> K) + 1 being L + 1 bits long, it is L zeros, a one,
// the low L bits of N, and the low K bits of the value. Values below 2^K take K + 1 bits.

namespace Troupe
{
static_assert(std::endian::native == std::endian::little);

/// The most bits that one 8-byte access can move, wherever in a byte they begin.
inline constexpr uint32 MaxBitsAtOnce = 56;

constexpr uint64 LowBits(uint64 Value, uint32 Count)
{
    return Value & ((uint64{1} << Count) - 1);
}

/// A place in a buffer that is known to have room. As a local it lives in registers, which a writer cannot.
struct FBitCursor
{
    /// `Value` has no bits beyond `Count`, which is at most MaxBitsAtOnce. It overwrites the 8 bytes at `Next`.
    void Write(uint64 Value, uint32 Count)
    {
        const uint64 Word = Partial | (Value << PartialBits);
        const uint32 Bits = PartialBits + Count;
        uint8* const At = Next;
        Next += Bits / 8;
        Partial = Word >> (Bits & ~7U);
        PartialBits = Bits % 8;
        std::memcpy(At, &Word, 8);
    }

    uint8* Next = nullptr;
    uint64 Partial = 0;
    uint32 PartialBits = 0;
};

class FBitWriter
{
public:
    FBitWriter() = default;
    FBitWriter(FBitWriter&&) = default;
    FBitWriter& operator=(FBitWriter&&) = default;

    /// As in FBitCursor.
    void Write(uint64 Value, uint32 Count)
    {
        Reserve(0);
        Cursor.Write(Value, Count);
    }

    /// For a loop that writes up to `Bytes`, and then hands the cursor back.
    FBitCursor Borrow(size_t Bytes)
    {
        Reserve(Bytes);
        return Cursor;
    }
    void Return(const FBitCursor& Borrowed) { Cursor = Borrowed; }

    void WriteBit(bool bValue) { Write(bValue ? 1 : 0, 1); }

    void WriteWide(uint64 Value, uint32 Count)
    {
        const uint32 Low = std::min(Count, 32U);
        Write(LowBits(Value, Low), Low);
        Write(LowBits(Value >> 32, Count - Low), Count - Low);
    }

    /// With order 0, the value is below 2^63.
    void WriteNumber(uint64 Value, uint32 Order)
    {
        const uint64 High = (Value >> Order) + 1;
        const uint32 Length = std::bit_width(High) - 1;
        if (2 * Length + 1 + Order <= MaxBitsAtOnce) [[likely]]
        {
            Write((((LowBits(Value, Order) << Length | LowBits(High, Length)) << 1) | 1) << Length,
                  2 * Length + 1 + Order);
            return;
        }
        WriteWide(uint64{1} << Length, Length + 1);
        WriteWide(High, Length);
        Write(LowBits(Value, Order), Order);
    }

    /// Appends the first `Count` bits of `Bytes`.
    void WriteBits(const uint8* Bytes, size_t Count);
    /// Pads with zeros to a whole byte.
    void Align() { Write(0, (8 - Cursor.PartialBits) % 8); }
    /// Removes and returns the last `Count` bits, which are at most MaxBitsAtOnce and begin a byte.
    uint64 TakeBack(uint32 Count)
    {
        Reserve(0);
        Cursor = {Cursor.Next - Count / 8};
        uint64 Word = 0;
        std::memcpy(&Word, Cursor.Next, 8);
        return LowBits(Word, Count);
    }
    void Reset() { Cursor = {Buffer.data()}; }

    size_t GetBitCount() const { return GetWholeBytes() * 8 + Cursor.PartialBits; }
    FBytesView GetBytes() const { return {Buffer.data(), (GetBitCount() + 7) / 8}; }

private:
    size_t GetWholeBytes() const { return static_cast<size_t>(Cursor.Next - Buffer.data()); }

    void Reserve(size_t Bytes)
    {
        if (GetWholeBytes() + Bytes + 8 > Buffer.size()) [[unlikely]]
        {
            Grow(Bytes);
        }
    }
    void Grow(size_t Bytes);

    FBytes Buffer;
    FBitCursor Cursor;
};

/// Thrown for whatever a peer sent that breaks the protocol or a limit.
[[noreturn]] void ThrowMalformed(const char* What);

/// Throws, through ThrowMalformed, on reading past the end.
class FBitReader
{
public:
    explicit FBitReader(FBytesView InBytes) : Bytes(InBytes) {}

    uint64 Read(uint32 Count)
    {
        const uint64 Value = LowBits(Peek(), Count);
        Skip(Count);
        return Value;
    }

    bool ReadBit() { return Read(1) != 0; }

    /// Reads the next `Count` bits only if they are `Value`.
    bool ReadIfNext(uint64 Value, uint32 Count)
    {
        const bool bMatches = LowBits(Peek(), Count) == Value;
        Skip(bMatches ? Count : 0);
        return bMatches;
    }

    uint64 ReadWide(uint32 Count)
    {
        const uint32 Low = std::min(Count, 32U);
        const uint64 Value = Read(Low);
        return Value | Read(Count - Low) << 32;
    }

    [[gnu::always_inline]] uint64 ReadNumber(uint32 Order)
    {
        const uint64 Word = Peek();
        const uint32 Length = std::countr_zero(Word);
        if (2 * Length + 1 + Order > MaxBitsAtOnce) [[unlikely]]
        {
            return ReadLongNumber(Order);
        }
        Skip(2 * Length + 1 + Order);
        const uint64 Rest = Word >> (Length + 1);
        return ((uint64{1} << Length) + LowBits(Rest, Length) - 1) << Order | LowBits(Rest >> Length, Order);
    }

    size_t GetBitsLeft() const { return Bytes.size() * 8 - Position; }

    /// A field can be one bit here and 16 bytes once it is read, so what one message's containers add is limited.
    void CountNewFields(size_t Count)
    {
        constexpr size_t MaxNewFields = size_t{1} << 23;
        NewFields += Count;
        if (NewFields > MaxNewFields)
        {
            ThrowMalformed("one message adds more than 8,388,608 values to containers");
        }
    }

private:
    uint64 Peek() const
    {
        if (Position / 8 + 8 > Bytes.size()) [[unlikely]]
        {
            return PeekAtEnd();
        }
        uint64 Word = 0;
        std::memcpy(&Word, Bytes.data() + Position / 8, 8);
        return Word >> (Position % 8);
    }

    void Skip(uint32 Count)
    {
        if (Count > GetBitsLeft()) [[unlikely]]
        {
            ThrowMalformed("packed values end early");
        }
        Position += Count;
    }

    uint64 PeekAtEnd() const;
    uint64 ReadLongNumber(uint32 Order);

    FBytesView Bytes;
    size_t Position = 0;
    size_t NewFields = 0;
};

/// Writes ascending indices as the gaps between them: a one and a gap for each, and a zero to end the list.
class FIndexWriter
{
public:
    explicit FIndexWriter(FBitWriter& InWriter) : Writer(InWriter) {}

    void Write(size_t Index)
    {
        if (Index == Next) [[likely]]
        {
            Writer.Write(0b11, 2);
        }
        else
        {
            Writer.WriteBit(true);
            Writer.WriteNumber(Index - Next, 0);
        }
        Next = Index + 1;
    }

    void End() { Writer.WriteBit(false); }

private:
    FBitWriter& Writer;
    size_t Next = 0;
};

/// Reads such a list, calling `Visit` for each index, which is below `Limit`.
template <class F>
void ReadIndices(FBitReader& Reader, size_t Limit, F&& Visit)
{
    for (size_t Next = 0;; ++Next)
    {
        uint64 Gap = 0;
        if (!Reader.ReadIfNext(0b11, 2))
        {
            if (!Reader.ReadBit())
            {
                return;
            }
            Gap = Reader.ReadNumber(0);
        }
        if (Gap >= Limit - Next)
        {
            ThrowMalformed("an index is out of range");
        }
        Next += Gap;
        Visit(Next);
    }
}
}
