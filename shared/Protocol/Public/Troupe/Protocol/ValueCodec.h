#pragma once

#include <Troupe/Protocol/Bits.h>
#include <Troupe/Protocol/Manifest.h>
#include <Troupe/Protocol/NetValue.h>

// A field is always written against a base that the reader has too: its value at the baseline, or else zero.

namespace Troupe
{
/// The order of the code for differences. Up to 31 steps either way cost 7 bits.
inline constexpr uint32 ValueOrder = 6;
/// The order of the code for lengths, and for the age of a baseline.
inline constexpr uint32 SmallOrder = 2;

/// NaN becomes 0, and what is out of range clamps.
inline uint64 Quantize(double Value, double Step)
{
    const double Steps = std::clamp(Value / Step, -static_cast<double>(MaxSteps), static_cast<double>(MaxSteps));
    return Steps == Steps ? static_cast<uint64>(static_cast<int64>(Steps + (Steps < 0 ? -0.5 : 0.5))) : 0;
}

/// The bits of a Float or Double field, quantised or not, and back.
uint64 ToRealBits(const FNetType& Type, double Value);
double FromRealBits(const FNetType& Type, uint64 Bits);

/// Small differences of either sign become small numbers.
inline void WriteDifference(FBitWriter& Writer, int64 Difference)
{
    Writer.WriteNumber(static_cast<uint64>(Difference) << 1 ^ static_cast<uint64>(Difference >> 63), ValueOrder);
}

void WriteField(FBitWriter& Writer, const FNetType& Type, const FNetValue& Base, const FNetValue& Value);

/// The part of ReadField that is not worth inlining.
FNetValue ReadOtherField(FBitReader& Reader, const FNetType& Type, const FNetValue& Base, const FValueLimits& Limits);

/// Throws FError for a value that is out of its type's range or past a limit. It allocates no more than its base
/// holds, plus a field for each bit that it reads.
[[gnu::always_inline]] inline FNetValue ReadField(FBitReader& Reader, const FNetType& Type, const FNetValue& Base,
                                                  const FValueLimits& Limits)
{
    if (!Type.bNumber)
    {
        return ReadOtherField(Reader, Type, Base, Limits);
    }
    const uint64 Folded = Reader.ReadNumber(ValueOrder);
    const uint64 Bits = Base.GetBits() + (Folded >> 1 ^ (0 - (Folded & 1)));
    if (Bits - Type.Lowest > Type.Range) [[unlikely]]
    {
        ThrowMalformed("a number is out of its type's range");
    }
    return FNetValue(Bits);
}

/// An RPC's arguments: every field, against zero.
void WriteArguments(FBitWriter& Writer, const FNetType& Parameters, FNetValues Values);
void ReadArguments(FBytesView Bytes, const FNetType& Parameters, const FValueLimits& Limits,
                   std::vector<FNetValue>& OutValues);

/// These throw FError, naming the setting to raise.
void CheckStringSize(size_t Bytes, const FValueLimits& Limits);
void CheckContainerSize(size_t Elements, const FValueLimits& Limits);
}
