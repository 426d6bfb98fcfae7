#pragma once

#include "Connection.h"
#include "SendContext.h"

namespace Troupe
{
/// Chooses what a client is asked to check: the mirrors in turn, and one's parts and properties as the tick falls.
class FCheckPicker
{
public:
    struct FPick
    {
        /// Nothing if none is due.
        std::optional<FCheck> Check;
        /// The client is known to have the mirror as it is now.
        bool bMirrorIsCurrent = false;
    };

    explicit FCheckPicker(const FSendContext& InContext) : Context(InContext) {}

    /// The check lasts until the next is picked.
    FPick Pick(FConnection& Connection);

private:
    const FSendContext& Context;
    std::array<uint16, FCheck::MaxSums> Sums{};
};
}
