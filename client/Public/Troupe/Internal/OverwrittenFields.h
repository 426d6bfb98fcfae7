#pragma once

#include <Troupe/Protocol/NetValue.h>

#include <algorithm>

namespace Troupe
{
/// A delta may be against any tick that the client has acknowledged. In place of a copy of the state for each, this
/// keeps the values that were overwritten since the last baseline that the server used, which are very few.
///
/// `Memory` is a running total, which each call brings up to date.
class FOverwrittenFields
{
public:
    /// `Tick` is of the update that replaced the value. `Depth` is the manifest's History.
    void Add(uint32 Tick, uint32 Field, FNetValue&& Value, uint16 Depth, size_t& Memory);
    void ForgetUpTo(uint32 Baseline, size_t& Memory);

    /// What the field held at the baseline, or null if it has not changed since.
    const FNetValue* Find(uint32 Field) const
    {
        const auto Oldest = std::ranges::find(Entries, Field, &FEntry::Field);
        return Oldest != Entries.end() ? &Oldest->Value : nullptr;
    }

    bool IsEmpty() const { return Entries.empty(); }
    size_t MeasureMemory() const;
    void Prefetch() const;

private:
    struct FEntry
    {
        size_t GetMemory() const { return sizeof(FEntry) + Value.GetWeight(); }

        uint32 Tick = 0;
        uint32 Field = 0;
        FNetValue Value;
    };

    static constexpr uint32 Slack = 64;

    void KeepNewest(uint16 Depth, size_t& Memory);

    /// Oldest first.
    std::vector<FEntry> Entries;
    uint32 CompactAt = Slack;
};
}
