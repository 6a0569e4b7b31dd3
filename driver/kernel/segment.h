/*
 * The address space of one segment. The gaps between ranges are listed by size, so that placing and
 * freeing take about the same time however many ranges there are.
 */
#ifndef DRIVER_KERNEL_SEGMENT_H
#define DRIVER_KERNEL_SEGMENT_H

#include "driver/ddi/ddi.h"
#include "sim/util/list.h"

enum {
    GAP_CLASSES = 64
};

/* Embedded in its owner, so that neither placing nor freeing can run out of host memory. */
typedef struct Range {
    ListNode link;
    ListNode gap; /* in Segment.gaps while a gap follows the range */
    struct Segment *segment;
    uint64_t address, size_bytes;
    bool was_used; /* an earlier range may have left data in it */
} Range;

typedef struct Segment {
    SegmentDescriptor descriptor;
    List ranges;            /* by address */
    Range start;            /* an empty range at the base, which owns the first gap */
    List gaps[GAP_CLASSES]; /* by the top bit of their size */
    uint64_t free_bytes;
    uint64_t untouched_from;
} Segment;

void segment_init(Segment *segment, SegmentDescriptor descriptor);

/* False if there is no room. */
bool segment_place(Segment *segment, Range *range, uint64_t size_bytes, uint64_t alignment_bytes);

static inline bool range_is_placed(const Range *range)
{
    return list_is_linked(&range->link);
}

/*
 * Whether there would be room where a range is, if it and those of its neighbours that can move
 * were gone.
 */
bool range_could_make_room(Range *range, uint64_t size_bytes, uint64_t alignment_bytes,
                           bool (*can_move)(Range *neighbour));

/* Returns the size of the gap that it has become part of. Does nothing if it has no place. */
uint64_t range_free(Range *range);

#endif
