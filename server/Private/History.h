#pragma once

#include <Troupe/Internal/Prefetch.h>
#include <Troupe/Protocol/DeltaCodes.h>
#include <Troupe/Protocol/NetValue.h>

#include <array>

namespace Troupe
{
/// The newest few of something. Most things never change, so it takes room for more than one only when a second comes.
template <class T>
class TRecent
{
public:
    size_t Num() const { return Ring.size(); }
    /// 0 is the newest.
    const T& operator[](size_t Age) const { return Ring[Age <= Newest ? Newest - Age : Newest + Ring.size() - Age]; }

    void Push(T&& Item, size_t Capacity)
    {
        if (Ring.size() < Capacity)
        {
            Newest = Ring.size();
            Ring.reserve(Newest == 1 ? std::min(Capacity, MaxReserved) : 0);
            Ring.push_back(std::move(Item));
            return;
        }
        Newest = Newest + 1 < Capacity ? Newest + 1 : 0;
        Ring[Newest] = std::move(Item);
    }

private:
    /// Past this it grows as a vector does, since a long history is seldom filled.
    static constexpr size_t MaxReserved = 64;

    std::vector<T> Ring;
    size_t Newest = 0;
};

/// The last few values of one field, for sending differences against.
class FFieldHistory
{
public:
    void Push(uint32 SinceTick, FNetValue Value, size_t Depth) { Entries.Push({SinceTick, std::move(Value)}, Depth); }
    /// What the field held at `Tick`, given that it has changed since. Null if that is too long ago.
    const FNetValue* Find(uint32 Tick) const;

private:
    struct FEntry
    {
        uint32 SinceTick = 0;
        FNetValue Value;
    };

    TRecent<FEntry> Entries;
};

/// An actor's location and rotation, and the last few before them. Most deltas need nothing else, so they are kept
/// apart from its other fields, two to a cache line.
class FPoseHistory
{
public:
    using FSteps = std::array<int32, NumPoseFields>;

    struct FMove
    {
        /// A bit for each field that has changed, even if it has changed back.
        uint32 Fields = 0;
        /// Null if that is too long ago.
        const FSteps* From = nullptr;
        const FSteps* To = nullptr;
    };

    /// `Fields` has a bit for each of `Values` that has changed.
    void Push(uint32 Tick, uint32 Fields, FNetValues Values, size_t Depth);

    FMove GetMoveSince(uint32 Tick) const
    {
        uint32 Fields = 0;
        for (size_t Age = 0; Age < Entries.Num(); ++Age)
        {
            const FEntry& Entry = Entries[Age];
            if (Entry.SinceTick <= Tick)
            {
                return {Fields, &Entry.Steps, &Entries[0].Steps};
            }
            Fields |= Entry.Fields;
        }
        return {};
    }

    /// Fetches the entry that the next push overwrites.
    void PrefetchOldest() const { PrefetchLine(Entries.Num() > 0 ? &Entries[Entries.Num() - 1] : nullptr); }

    void PrefetchNewest(size_t Count) const
    {
        for (size_t Age = 0; Age < std::min(Count, Entries.Num()); ++Age)
        {
            PrefetchLine(&Entries[Age]);
        }
    }

private:
    struct alignas(32) FEntry
    {
        uint32 SinceTick = 0;
        uint32 Fields = 0;
        FSteps Steps{};
    };

    TRecent<FEntry> Entries;
};
}
