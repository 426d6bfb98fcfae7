#pragma once

#include <Troupe/Core/Types.h>

namespace Troupe
{
/// Asks the kernel to back a thread's growing heap with huge pages.
///
/// A session is spread over a dozen ordinary pages, so thousands are far more than the processor keeps translations
/// for, and each record would walk the page tables several times. It is only a request: a refusal changes nothing.
class FHugePages
{
public:
    /// When allocations move on to another huge page's worth of memory, the one that they leave is full and is merged.
    void NoteAllocation(const void* Address);

private:
    uintptr_t Current = 0;
};
}
