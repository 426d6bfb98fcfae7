#include "History.h"

#include <utility>

namespace Troupe
{
const FNetValue* FFieldHistory::Find(uint32 Tick) const
{
    for (size_t Age = 0; Age < Entries.Num(); ++Age)
    {
        if (Entries[Age].SinceTick <= Tick)
        {
            return &Entries[Age].Value;
        }
    }
    return nullptr;
}

void FPoseHistory::Push(uint32 Tick, uint32 Fields, FNetValues Values, size_t Depth)
{
    FEntry Entry{Tick, Fields};
    for (size_t Field = 0; Field < NumPoseFields; ++Field)
    {
        const auto Steps = static_cast<int64>(Values[Field].GetBits());
        // The very edge of the world is one step too far. A pose there is no base, and so is sent whole.
        if (!std::in_range<int32>(Steps))
        {
            Entries = {};
            return;
        }
        Entry.Steps[Field] = static_cast<int32>(Steps);
    }
    Entries.Push(FEntry(Entry), Depth + 1);
}
}
