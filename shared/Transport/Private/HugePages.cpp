#include "HugePages.h"

#include <linux/mman.h>
#include <sys/mman.h>
#include <utility>

namespace Troupe
{
void FHugePages::NoteAllocation([[maybe_unused]] const void* Address)
{
#ifdef MADV_COLLAPSE
    constexpr uintptr_t HugePageBytes = 2 << 20;
    const uintptr_t Page = reinterpret_cast<uintptr_t>(Address) & ~(HugePageBytes - 1);
    if (const uintptr_t Left = std::exchange(Current, Page); Left != Page && Left != 0)
    {
        madvise(reinterpret_cast<void*>(Left), HugePageBytes, MADV_COLLAPSE); // NOLINT(performance-no-int-to-ptr)
    }
#endif
}
}
