#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// With thousands of connections, a tick's data is far larger than the cache, and waiting for memory is most of the
// cost. The loops over connections, actors and mirrors know what comes next, and say so with these.

namespace Troupe
{
/// Any address will do, null and freed ones too.
template <class F>
void ForEachCacheLine(const void* Address, size_t Bytes, F&& Visit)
{
    constexpr uintptr_t CacheLineBytes = 64;
    const auto Start = reinterpret_cast<uintptr_t>(Address);
    for (uintptr_t Line = Start & ~(CacheLineBytes - 1); Start != 0 && Line < Start + Bytes; Line += CacheLineBytes)
    {
        Visit(reinterpret_cast<const void*>(Line)); // NOLINT(performance-no-int-to-ptr)
    }
}

/// `Locality` 3 is into the first-level cache, and 2 into the second. A burst of the second kind leaves lines out.
template <int Locality = 3>
[[gnu::always_inline]] inline void PrefetchLine(const void* Address)
{
    __builtin_prefetch(Address, 0, Locality);
    // g++ takes a function that only prefetches to have no effect, and drops the calls to it.
    asm volatile("");
}

inline void PrefetchLines(std::span<const void* const> Lines)
{
    for (const void* Line : Lines)
    {
        PrefetchLine(Line);
    }
}

inline void Prefetch(const void* Address, size_t Bytes)
{
    ForEachCacheLine(Address, Bytes, [](const void* Line) { PrefetchLine(Line); });
}

template <class T>
void Prefetch(std::span<T> Items)
{
    Prefetch(static_cast<const void*>(Items.data()), Items.size_bytes());
}

template <class T>
void PrefetchObject(const T& Object)
{
    Prefetch(std::span(&Object, 1));
}

/// From one member of an object to the first word of a later one.
inline void PrefetchThrough(const void* First, const void* Last)
{
    Prefetch(First, static_cast<const char*>(Last) - static_cast<const char*>(First) + sizeof(void*));
}

/// In one of Abseil's hash tables. Inlined whole, for the same reason as above.
template <class TTable, class TKey>
[[gnu::flatten]] void PrefetchKey(const TTable& Table, const TKey& Key)
{
    Table.prefetch(Key);
    asm volatile("");
}

/// Takes each index below `Count` through the stages, each stage a turn ahead of the next. The last does the work, and
/// each of the others prefetches what the one after it reads, so that a chain of pointers is followed without waiting.
template <class... F>
void Pipeline(size_t Count, F&&... Stages)
{
    for (size_t Turn = 0; Turn + 1 < Count + sizeof...(F); ++Turn)
    {
        // An index that is not due yet wraps round, and is not below `Count`.
        size_t Index = Turn + 1;
        ((--Index < Count ? static_cast<void>(Stages(Index)) : void()), ...);
    }
}
}
