#include <Troupe/Protocol/Bits.h>

#include <Troupe/Core/Error.h>

namespace Troupe
{
void FBitWriter::Grow(size_t Bytes)
{
    const size_t Whole = GetWholeBytes();
    Buffer.resize(2 * Buffer.size() + Bytes + 256);
    Cursor.Next = Buffer.data() + Whole;
}

void FBitWriter::WriteBits(const uint8* Bytes, size_t Count)
{
    while (Count > 0)
    {
        const auto Step = static_cast<uint32>(std::min<size_t>(Count, MaxBitsAtOnce));
        uint64 Word = 0;
        std::memcpy(&Word, Bytes, (Step + 7) / 8);
        Write(LowBits(Word, Step), Step);
        Bytes += Step / 8;
        Count -= Step;
    }
}

void ThrowMalformed(const char* What)
{
    throw FError(What);
}

uint64 FBitReader::PeekAtEnd() const
{
    uint64 Word = 0;
    for (size_t Index = Bytes.size(); Index > Position / 8; --Index)
    {
        Word = Word << 8 | Bytes[Index - 1];
    }
    return Word >> (Position % 8);
}

uint64 FBitReader::ReadLongNumber(uint32 Order)
{
    uint32 Length = 0;
    while (!ReadBit())
    {
        if (++Length > std::min(63U, 64 - Order))
        {
            ThrowMalformed("a number is too long");
        }
    }
    const uint64 High = (uint64{1} << Length) + ReadWide(Length) - 1;
    return High << Order | Read(Order);
}
}
