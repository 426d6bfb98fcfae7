#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// With thousands of connections, a tick's data is far larger than the cache, and waiting for memory is most of the
// cost. The loops over connections, actors and mirrors know what comes next, and say so with these.

namespace Troupe
{
/// Any address will do, null and freed ones too.
inline void Prefetch(const void* Address, size_t Bytes)
{
    constexpr uintptr_t CacheLineBytes = 64;
    const auto Start = reinterpret_cast<uintptr_t>(Address);
    for (uintptr_t Line = Start & ~(CacheLineBytes - 1); Start != 0 && Line < Start + Bytes; Line += CacheLineBytes)
    {
        __builtin_prefetch(reinterpret_cast<const void*>(Line)); // NOLINT(performance-no-int-to-ptr)
    }
    // g++ takes a function that only prefetches to have no effect, and drops the calls to it.
    asm volatile("");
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
