/* The run: consecutive bytes in one DRAM page, and the unit in which memory is timed and counted.
 */
#ifndef SIM_MEMORY_RUN_H
#define SIM_MEMORY_RUN_H

#include "sim/util/base.h"

typedef struct RunTiming {
    uint64_t grant_ps;      /* when the arbiter chose it; for its requester, this is now */
    uint64_t first_data_ps; /* when its first bytes arrived */
    uint64_t done_ps;       /* when its last bytes arrived */
    uint64_t refresh_ps;    /* how much of its wait was for a refresh */
    uint64_t wake_ps;       /* and how much for its rank to wake */
} RunTiming;

/* A range of rows, columns or bytes. The end is excluded. */
typedef struct Interval {
    uint32_t begin, end;
} Interval;

/* The end is excluded. */
typedef struct AddressRange {
    uint64_t begin, end;
} AddressRange;

static inline bool ranges_overlap(AddressRange a, AddressRange b)
{
    return a.begin < b.end && b.begin < a.end;
}

/* The least range that holds both. Only the first may be empty. */
static inline AddressRange range_union(AddressRange a, AddressRange b)
{
    return a.begin < a.end ? (AddressRange){MIN(a.begin, b.begin), MAX(a.end, b.end)} : b;
}

/* Equal stretches of memory, a pitch apart. */
typedef struct Extent {
    uint64_t address;
    uint32_t bytes;
    uint32_t lines;
    uint32_t pitch_bytes;
} Extent;

static inline uint64_t extent_end_address(const Extent *extent)
{
    return extent->address + (uint64_t)(extent->lines - 1) * extent->pitch_bytes + extent->bytes;
}

static inline AddressRange extent_range(const Extent *extent)
{
    return (AddressRange){extent->address, extent_end_address(extent)};
}

#endif
