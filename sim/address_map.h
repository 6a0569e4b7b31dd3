/* Where video memory, system memory and the aperture lie among the GPU's addresses. */
#ifndef SIM_ADDRESS_MAP_H
#define SIM_ADDRESS_MAP_H

#include "sim/util/base.h"

/* Address 0 is in none of them, so that an unpatched address faults. */
#define VIDEO_MEMORY_BASE UINT64_C(0x100000000)
#define SYSTEM_MEMORY_BASE UINT64_C(0x1000000000)
#define APERTURE_BASE UINT64_C(0x2000000000)

enum {
    PAGE_BYTES = 4096
};

#endif
