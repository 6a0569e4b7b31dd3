/* The address space of one segment, handed out first-fit. */
#ifndef DRIVER_KERNEL_SEGMENT_H
#define DRIVER_KERNEL_SEGMENT_H

#include "driver/ddi/ddi.h"

/* Embedded in its owner, so that neither placing nor freeing can run out of host memory. */
typedef struct Range {
    ListNode link;
    uint64_t address, size_bytes;
} Range;

typedef struct Segment {
    SegmentDescriptor descriptor;
    List ranges; /* by address */
} Segment;

void segment_init(Segment *segment, SegmentDescriptor descriptor);

/* False if there is no room. */
bool segment_place(Segment *segment, Range *range, uint64_t size_bytes, uint64_t alignment_bytes);

static inline bool range_is_placed(const Range *range)
{
    return list_is_linked(&range->link);
}

static inline void range_free(Range *range)
{
    list_remove(&range->link);
}

#endif
