#include "sim/memory/aperture.h"

#include <stdlib.h>

bool aperture_init(Aperture *aperture, uint32_t size_mib)
{
    aperture->page_count = low_dword(size_mib * MIB / PAGE_BYTES);
    aperture->entries = calloc(aperture->page_count, sizeof *aperture->entries);
    return aperture->entries != NULL;
}

void aperture_fini(Aperture *aperture)
{
    free(aperture->entries);
}

bool aperture_set(Aperture *aperture, uint64_t first_page, uint32_t count, uint32_t system_page,
                  uint32_t step)
{
    if (first_page > aperture->page_count || count > aperture->page_count - first_page) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        aperture->entries[first_page + i] = system_page + i * step + 1;
    }
    return true;
}

uint64_t aperture_translate(const Aperture *aperture, uint64_t offset_bytes, uint64_t bytes)
{
    const uint64_t size_bytes = (uint64_t)aperture->page_count * PAGE_BYTES;
    if (offset_bytes >= size_bytes || bytes > size_bytes - offset_bytes) {
        return NO_SYSTEM_OFFSET;
    }
    const uint32_t *entries = aperture->entries + offset_bytes / PAGE_BYTES;
    const uint32_t count =
        low_dword(divide_round_up(offset_bytes % PAGE_BYTES + bytes, PAGE_BYTES));
    uint32_t differences = entries[0] == 0;
    for (uint32_t i = 1; i < count; i++) {
        differences |= entries[i] ^ (entries[0] + i);
    }
    return differences ? NO_SYSTEM_OFFSET
                       : (uint64_t)(entries[0] - 1) * PAGE_BYTES + offset_bytes % PAGE_BYTES;
}
