#pragma once

#include <Troupe/Core/Types.h>

// Each of these throws Troupe::FError. The messages are built out of line, so a check costs its caller one branch.
namespace Troupe::Internal
{
[[noreturn]] void ThrowBadIndex(int64 Index, int64 Size);
[[noreturn]] void ThrowMissingKey();
[[noreturn]] void ThrowNullPointer();

template <typename T>
T* CheckNotNull(T* Pointer)
{
    if (Pointer == nullptr) [[unlikely]]
    {
        ThrowNullPointer();
    }
    return Pointer;
}

inline void CheckIndex(int32 Index, int32 Size)
{
    if (Index < 0 || Index >= Size) [[unlikely]]
    {
        ThrowBadIndex(Index, Size);
    }
}

/// An empty range may start at `Size`.
void CheckRange(int32 Index, int32 Count, int32 Size);
/// Refuses a negative count.
size_t ToSize(int32 Count);
}
