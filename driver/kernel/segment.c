#include "driver/kernel/segment.h"

/* How many gaps of a class that may be too small are tried before the larger classes. */
enum {
    QUICK_TRIES = 4
};

static unsigned class_of(uint64_t size_bytes)
{
    return GAP_CLASSES - 1 - (unsigned)__builtin_clzll(size_bytes);
}

static uint64_t end_of(const Range *range)
{
    return range->address + range->size_bytes;
}

static Range *range_after(Segment *segment, Range *range)
{
    return range == &segment->start ? LIST_FIRST(&segment->ranges, Range, link)
                                    : LIST_NEXT(&segment->ranges, range, Range, link);
}

static Range *range_before(Segment *segment, Range *range)
{
    Range *before = LIST_PREVIOUS(&segment->ranges, range, Range, link);
    return before ? before : &segment->start;
}

static uint64_t gap_end(Segment *segment, Range *range)
{
    const Range *next = range_after(segment, range);
    return next ? next->address : segment->descriptor.base + segment->descriptor.size_bytes;
}

static uint64_t list_gap(Segment *segment, Range *range)
{
    const uint64_t gap_bytes = gap_end(segment, range) - end_of(range);
    list_remove(&range->gap);
    if (gap_bytes > 0) {
        list_prepend(&segment->gaps[class_of(gap_bytes)], &range->gap);
    }
    return gap_bytes;
}

void segment_init(Segment *segment, SegmentDescriptor descriptor)
{
    *segment = (Segment){descriptor, .start.address = descriptor.base,
                         .free_bytes = descriptor.size_bytes, .untouched_from = descriptor.base};
    list_init(&segment->ranges);
    for (size_t i = 0; i < GAP_CLASSES; i++) {
        list_init(&segment->gaps[i]);
    }
    list_gap(segment, &segment->start);
}

/* The range that a fitting gap follows, or NULL. */
static Range *find_gap(Segment *segment, uint64_t size_bytes, uint64_t alignment_bytes,
                       size_t tries)
{
    for (unsigned size_class = class_of(size_bytes); size_class < GAP_CLASSES; size_class++) {
        size_t tried = 0;
        LIST_FOR_EACH(Range, range, &segment->gaps[size_class], gap) {
            if (align_up(end_of(range), alignment_bytes) + size_bytes <= gap_end(segment, range)) {
                return range;
            }
            if (++tried == tries) {
                break;
            }
        }
    }
    return NULL;
}

bool segment_place(Segment *segment, Range *range, uint64_t size_bytes, uint64_t alignment_bytes)
{
    if (size_bytes > segment->free_bytes) {
        return false;
    }
    Range *before = find_gap(segment, size_bytes, alignment_bytes, QUICK_TRIES);
    before = before ? before : find_gap(segment, size_bytes, alignment_bytes, SIZE_MAX);
    if (!before) {
        return false;
    }
    Range *after = range_after(segment, before);
    const uint64_t address = align_up(end_of(before), alignment_bytes);
    *range = (Range){.segment = segment, address, size_bytes, address < segment->untouched_from};
    list_insert_before(after ? &after->link : &segment->ranges.head, &range->link);
    list_gap(segment, before);
    list_gap(segment, range);
    segment->free_bytes -= size_bytes;
    segment->untouched_from = MAX(segment->untouched_from, end_of(range));
    return true;
}

bool range_could_make_room(Range *range, uint64_t size_bytes, uint64_t alignment_bytes,
                           bool (*can_move)(Range *neighbour))
{
    Segment *segment = range->segment;
    Range *below = range_before(segment, range);
    Range *top = range;
    while (align_up(end_of(below), alignment_bytes) + size_bytes > gap_end(segment, top)) {
        Range *above = range_after(segment, top);
        if (above && can_move(above)) {
            top = above;
        } else if (below != &segment->start && can_move(below)) {
            below = range_before(segment, below);
        } else {
            return false;
        }
    }
    return true;
}

uint64_t range_free(Range *range)
{
    if (!range_is_placed(range)) {
        return 0;
    }
    Segment *segment = range->segment;
    Range *before = range_before(segment, range);
    list_remove(&range->link);
    list_remove(&range->gap);
    segment->free_bytes += range->size_bytes;
    return list_gap(segment, before);
}
