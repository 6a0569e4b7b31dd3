#include "driver/kernel/segment.h"

void segment_init(Segment *segment, SegmentDescriptor descriptor)
{
    segment->descriptor = descriptor;
    list_init(&segment->ranges);
}

bool segment_place(Segment *segment, Range *range, uint64_t size_bytes, uint64_t alignment_bytes)
{
    uint64_t address = align_up(segment->descriptor.base, alignment_bytes);
    ListNode *follower = &segment->ranges.head;
    LIST_FOR_EACH(Range, used, &segment->ranges, link) {
        if (address + size_bytes <= used->address) {
            follower = &used->link;
            break;
        }
        address = align_up(used->address + used->size_bytes, alignment_bytes);
    }
    if (address + size_bytes > segment->descriptor.base + segment->descriptor.size_bytes) {
        return false;
    }
    range->address = address;
    range->size_bytes = size_bytes;
    list_insert_before(follower, &range->link);
    return true;
}
