/*
 * Whole frames are walked through, which in small pages costs the host page faults and TLB misses.
 */
#ifndef SIM_UTIL_HUGE_PAGES_H
#define SIM_UTIL_HUGE_PAGES_H

#include "sim/util/base.h"

#define HUGE_PAGE_BYTES (2 * MIB)

/* A hint for the huge pages that lie wholly in a block, which may be NULL. The host may ignore it.
 */
void prefer_huge_pages(uint8_t *block, size_t byte_count);

/* A block for free(), not cleared, and aligned at least to a cache line. NULL on failure. */
uint8_t *allocate_in_huge_pages(size_t byte_count);

#endif
