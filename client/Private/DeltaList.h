#pragma once

#include <Troupe/Protocol/DeltaCodes.h>
#include <Troupe/Protocol/ValueCodec.h>

// These read what stands between a packet's deltas, and leave each delta to `Visit(Slot, Baseline, PoseFields)`. The
// slot is below `NumSlots`, and the baseline is 0 if the server gave no sound one.

namespace Troupe
{
/// As `PoseFields`, which is otherwise a bit for each difference that follows: any fields of the mirror's parts follow.
inline constexpr uint32 AnyFields = 0;

inline uint32 GetBaselineOfAge(uint64 Age, uint32 Tick)
{
    return Age < Tick ? static_cast<uint32>(Tick - Age) : 0;
}

/// What follows a code that begins a delta.
inline uint32 ReadPoseFields(EDeltaCode Code, FBitReader& Reader)
{
    if (Code == EDeltaCode::Mirror)
    {
        return AnyFields;
    }
    const auto Fields = static_cast<uint32>(Code == EDeltaCode::Pose ? Reader.Read(NumPoseFields) : 0);
    if (Fields == 0)
    {
        ThrowMalformed("a delta has a bad code");
    }
    return Fields;
}

inline EDeltaCode ReadDeltaCode(FBitReader& Reader)
{
    return static_cast<EDeltaCode>(Reader.Read(DeltaCodeBits - 1));
}

/// The start of a delta that travels alone, in a stream.
inline uint32 ReadLoneDeltaCode(FBitReader& Reader)
{
    return Reader.ReadBit() ? WalkFields : ReadPoseFields(ReadDeltaCode(Reader), Reader);
}

template <class F>
void ReadDeltaGroup(FBitReader& Reader, uint32 Tick, size_t NumSlots, F&& Visit)
{
    size_t Next = 0;
    const auto TakeSlot = [&]
    {
        if (Next >= NumSlots)
        {
            ThrowMalformed("an index is out of range");
        }
        return Next++;
    };
    for (uint32 Baseline = 0;;)
    {
        if (Reader.ReadBit()) [[likely]]
        {
            Visit(TakeSlot(), Baseline, WalkFields);
        }
        else if (const EDeltaCode Code = ReadDeltaCode(Reader); Code == EDeltaCode::Skip)
        {
            Next += 1 + std::min<uint64>(Reader.ReadNumber(0), NumSlots);
        }
        else if (Code != EDeltaCode::Baseline)
        {
            Visit(TakeSlot(), Baseline, ReadPoseFields(Code, Reader));
        }
        else if (const uint64 Age = Reader.ReadNumber(SmallOrder); Age != 0)
        {
            Baseline = GetBaselineOfAge(Age, Tick);
        }
        else
        {
            return;
        }
    }
}

/// Only recordings hold these.
template <class F>
void ReadDeltasOfProtocol1(FBitReader& Reader, uint32 Tick, size_t NumSlots, F&& Visit)
{
    uint32 Baseline = 0;
    ReadIndices(Reader, NumSlots,
                [&](size_t Slot)
                {
                    Baseline = Reader.ReadBit() ? GetBaselineOfAge(Reader.ReadNumber(SmallOrder), Tick) : Baseline;
                    Visit(Slot, Baseline, AnyFields);
                });
}
}
