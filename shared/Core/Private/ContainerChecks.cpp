#include <Troupe/Internal/ContainerChecks.h>

#include <Troupe/Core/Error.h>

#include <string>

namespace Troupe::Internal
{
void ThrowBadIndex(int64 Index, int64 Size)
{
    throw FError("index " + std::to_string(Index) + " is out of range for size " + std::to_string(Size));
}

void ThrowMissingKey()
{
    throw FError("the map has no such key");
}

void ThrowNullPointer()
{
    throw FError("the shared pointer is null");
}

void CheckRange(int32 Index, int32 Count, int32 Size)
{
    if (Index < 0 || Index > Size)
    {
        ThrowBadIndex(Index, Size);
    }
    if (ToSize(Count) > ToSize(Size - Index))
    {
        ThrowBadIndex(int64{Index} + Count - 1, Size);
    }
}

size_t ToSize(int32 Count)
{
    if (Count < 0)
    {
        throw FError("count " + std::to_string(Count) + " is negative");
    }
    return Count;
}
}
