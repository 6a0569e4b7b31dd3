/*
 * The aperture: a range of addresses whose page table leads to system memory.
 *
 * Approximated: an engine translates a surface once, so its pages must follow one another in system
 * memory too. Anything else is a bad address.
 */
#ifndef SIM_MEMORY_APERTURE_H
#define SIM_MEMORY_APERTURE_H

#include "sim/address_map.h"

#define NO_SYSTEM_OFFSET UINT64_MAX

typedef struct Aperture {
    uint32_t page_count;
    uint32_t *entries; /* the number of each system page plus 1; 0 for an unmapped page */
} Aperture;

bool aperture_init(Aperture *aperture, uint32_t size_mib);
void aperture_fini(Aperture *aperture);

/* Points pages at system pages that lie `step` apart. False if they are not all in the aperture. */
bool aperture_set(Aperture *aperture, uint64_t first_page, uint32_t count, uint32_t system_page,
                  uint32_t step);

/* From an offset in the aperture to one in system memory, or NO_SYSTEM_OFFSET. */
uint64_t aperture_translate(const Aperture *aperture, uint64_t offset_bytes, uint64_t bytes);

#endif
