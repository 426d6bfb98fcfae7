#pragma once

#include <Troupe/Core/Rotator.h>
#include <Troupe/Core/Vector.h>
#include <Troupe/Internal/OverwrittenFields.h>
#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Protocol/DeltaCodes.h>
#include <Troupe/Protocol/Manifest.h>

#include <array>
#include <memory>

namespace Troupe
{
/// A mirror's location and rotation, with their history, in two cache lines. Most deltas change nothing else, and a
/// client's poses lie side by side, so that reading those follows no pointer.
class alignas(128) FMirrorPose
{
public:
    using FFields = std::array<uint64, NumPoseFields>;

    const FFields& GetFields() const { return Fields; }
    FVector GetLocation(const FNetClass& OfClass) const;
    FRotator GetRotation(const FNetClass& OfClass) const;
    /// Of the last update, or 0.
    uint32 GetTick() const { return Tick; }
    uint32 GetMovedTick() const { return MovedTick; }
    size_t MeasureMemory() const { return Earlier != nullptr ? Earlier->MeasureMemory() : 0; }

    /// Begins an update, and returns what the fields held at its baseline, which is 0 for a spawn. `Depth` and `Memory`
    /// are as in FOverwrittenFields.
    [[gnu::always_inline]] FFields Begin(uint32 NewTick, uint32 Baseline, uint16 Depth, size_t& Memory)
    {
        FFields Base = Fields;
        uint32 Kept = 0;
        for (uint32 Index = 0, Count = NumSteps; Index < Count; ++Index)
        {
            if (const FStep Step = Steps[Index]; GetTickOf(Step) > Baseline)
            {
                Base[Step.Field] -= Step.Offset;
                Steps[Kept++] = Step;
            }
        }
        NumSteps = static_cast<uint8>(Kept);
        if (Earlier != nullptr || NewTick - Baseline > UINT8_MAX) [[unlikely]]
        {
            LookFurtherBack(NewTick, Baseline, Depth, Memory, Base);
        }
        Tick = NewTick;
        return Base;
    }

    /// For the first update, which is no move and leaves no history.
    void Initialize(uint32 Field, uint64 Bits) { Fields[Field] = Bits; }

    /// Returns whether that changed it.
    [[gnu::always_inline]] bool Set(uint32 Field, uint64 Bits, uint16 Depth, size_t& Memory)
    {
        const auto Offset = static_cast<int64>(Bits - Fields[Field]);
        if (Offset == 0)
        {
            return false;
        }
        if (Offset == static_cast<int16>(Offset) && NumSteps < Steps.size()) [[likely]]
        {
            Steps[NumSteps++] = {static_cast<uint8>(Tick), static_cast<uint8>(Field), static_cast<int16>(Offset)};
        }
        else
        {
            Spill(Depth, Memory);
            Earlier->Add(Tick, Field, FNetValue(Fields[Field]), Depth, Memory);
        }
        Fields[Field] = Bits;
        MovedTick = Field < ActorField::Rotation ? Tick : MovedTick;
        return true;
    }

    void Prefetch() const
    {
        PrefetchLine(this);
        PrefetchLine(&Fields);
    }

    /// The index of the mirror's class, so that a delta is metered without fetching the mirror.
    uint16 Class = 0;

private:
    /// A recent small change. Any other goes to `Earlier`, with all before it.
    struct FStep
    {
        /// The low bits of its tick.
        uint8 Tick = 0;
        uint8 Field = 0;
        int16 Offset = 0;
    };

    uint32 GetTickOf(FStep Step) const { return Tick - static_cast<uint8>(Tick - Step.Tick); }
    void LookFurtherBack(uint32 NewTick, uint32 Baseline, uint16 Depth, size_t& Memory, FFields& InOutBase);
    /// Moves the steps to `Earlier`.
    void Spill(uint16 Depth, size_t& Memory);

    uint8 NumSteps = 0;
    uint32 Tick = 0;
    uint32 MovedTick = 0;
    /// Oldest first.
    std::array<FStep, 15> Steps;
    /// Null while there is nothing before the steps.
    std::unique_ptr<FOverwrittenFields> Earlier;
    FFields Fields{};
};

static_assert(sizeof(FMirrorPose) == 128);
}
