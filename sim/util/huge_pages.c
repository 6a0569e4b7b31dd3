#include "sim/util/huge_pages.h"

#include <stdlib.h>
#include <sys/mman.h>

void prefer_huge_pages(uint8_t *block, size_t byte_count)
{
    const size_t lead_bytes = (size_t)(-(uintptr_t)block % HUGE_PAGE_BYTES);
    if (!block || byte_count < lead_bytes + HUGE_PAGE_BYTES) {
        return;
    }
#ifdef MADV_HUGEPAGE
    const size_t rest_bytes = byte_count - lead_bytes;
    madvise(block + lead_bytes, rest_bytes - rest_bytes % HUGE_PAGE_BYTES, MADV_HUGEPAGE);
#endif
}

uint8_t *allocate_in_huge_pages(size_t byte_count)
{
    const size_t alignment_bytes = byte_count >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : 64;
    const size_t size_bytes = align_up(byte_count, alignment_bytes);
    uint8_t *block = aligned_alloc(alignment_bytes, size_bytes);
    prefer_huge_pages(block, size_bytes);
    return block;
}
