#include <Troupe/Internal/OverwrittenFields.h>

#include <Troupe/Internal/Prefetch.h>

namespace Troupe
{
void FOverwrittenFields::Add(uint32 Tick, uint32 Field, FNetValue&& Value, uint16 Depth, size_t& Memory)
{
    Memory += Entries.emplace_back(Tick, Field, std::move(Value)).GetMemory();
    if (Entries.size() >= CompactAt) [[unlikely]]
    {
        KeepNewest(Depth, Memory);
    }
}

void FOverwrittenFields::ForgetUpTo(uint32 Baseline, size_t& Memory)
{
    auto Entry = Entries.begin();
    for (; Entry != Entries.end() && Entry->Tick <= Baseline; ++Entry)
    {
        Memory -= Entry->GetMemory();
    }
    Entries.erase(Entries.begin(), Entry);
}

size_t FOverwrittenFields::MeasureMemory() const
{
    size_t Memory = 0;
    for (const FEntry& Entry : Entries)
    {
        Memory += Entry.GetMemory();
    }
    return Memory;
}

void FOverwrittenFields::Prefetch() const
{
    Troupe::Prefetch(Entries.data(), std::min<size_t>(Entries.size() + 1, 16) * sizeof(FEntry));
}

/// For when the server hears no acknowledgements: it only sends a difference while it remembers the base itself.
void FOverwrittenFields::KeepNewest(uint16 Depth, size_t& Memory)
{
    std::vector<uint32> Left(std::ranges::max_element(Entries, {}, &FEntry::Field)->Field + 1);
    for (const FEntry& Entry : Entries)
    {
        ++Left[Entry.Field];
    }
    std::erase_if(Entries,
                  [&](const FEntry& Entry)
                  {
                      const bool bTooOld = Left[Entry.Field]-- > Depth;
                      Memory -= bTooOld ? Entry.GetMemory() : 0;
                      return bTooOld;
                  });
    CompactAt = static_cast<uint32>(2 * Entries.size() + Slack);
}
}
