#pragma once

#include <Troupe/Core/Types.h>

namespace Troupe
{
/// How large a value may be, in a property or an RPC's arguments. Each side enforces its own.
struct FValueLimits
{
    int32 MaxStringBytes = 1 << 20;
    int32 MaxContainerElements = 100'000;
    /// Structs and containers inside one another. This limits types, so it is checked once, on the manifest.
    int32 MaxNesting = 16;
};
}
