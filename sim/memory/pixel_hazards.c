#include "sim/memory/pixel_hazards.h"

void accesses_add(Accesses *accesses, AddressRange range, bool writes)
{
    if (range.begin == range.end) {
        return;
    }
    AddressRange *ranges = accesses->ranges[writes];
    uint32_t i = 0;
    while (i < MIN(accesses->counts[writes], MOST_HAZARD_RANGES - 1) &&
           !ranges_overlap(ranges[i], range)) {
        i++;
    }
    ranges[i] = range_union(ranges[i], range);
    accesses->counts[writes] = MAX(accesses->counts[writes], i + 1);
}

void accesses_add_work(Accesses *accesses, const PixelWork *work)
{
    accesses_add(accesses, extent_range(&work->target), true);
    for (size_t i = 0; i < COUNT_OF(work->sources); i++) {
        accesses_add(accesses, work->sources[i], false);
    }
}

static bool work_reads(const PixelWork *work, AddressRange range)
{
    return ranges_overlap(work->sources[0], range) || ranges_overlap(work->sources[1], range);
}

bool accesses_must_follow(const Accesses *accesses, const PixelWork *work)
{
    const AddressRange target = extent_range(&work->target);
    for (size_t writes = 0; writes < 2; writes++) {
        for (uint32_t i = 0; i < accesses->counts[writes]; i++) {
            const AddressRange range = accesses->ranges[writes][i];
            if (ranges_overlap(target, range) || (writes && work_reads(work, range))) {
                return true;
            }
        }
    }
    return false;
}

static bool has_gaps(const Extent *extent)
{
    return extent->lines > 1 && extent->bytes < extent->pitch_bytes;
}

static bool contains(const Extent *outer, const Extent *inner)
{
    if (inner->address < outer->address || extent_end_address(inner) > extent_end_address(outer)) {
        return false;
    }
    return !has_gaps(outer) ||
           ((inner->lines == 1 || inner->pitch_bytes == outer->pitch_bytes) &&
            (inner->address - outer->address) % outer->pitch_bytes + inner->bytes <= outer->bytes);
}

bool overwrites_cover(const Overwrites *overwrites, const Extent *extent)
{
    for (uint32_t i = 0; i < overwrites->count; i++) {
        if (contains(&overwrites->extents[i], extent)) {
            return true;
        }
    }
    return false;
}

static uint64_t area_bytes(const Extent *extent)
{
    return (uint64_t)extent->bytes * extent->lines;
}

/* Preemption splits a frame into jobs, of which each older one lies just above the newer. */
static void add_overwrite(Overwrites *overwrites, const Extent *extent)
{
    Extent *smallest = overwrites->extents;
    for (Extent *other = smallest; other < overwrites->extents + overwrites->count; other++) {
        if (other->bytes == extent->bytes && other->pitch_bytes == extent->pitch_bytes &&
            other->address == extent->address + (uint64_t)extent->lines * extent->pitch_bytes) {
            other->address = extent->address;
            other->lines += extent->lines;
            return;
        }
        smallest = area_bytes(other) < area_bytes(smallest) ? other : smallest;
    }
    if (overwrites->count < MOST_HAZARD_RANGES) {
        overwrites->extents[overwrites->count++] = *extent;
    } else if (area_bytes(extent) > area_bytes(smallest)) {
        *smallest = *extent;
    }
}

void overwrites_step_back(Overwrites *overwrites, const PixelWork *work, bool is_finished)
{
    if (is_finished && work->replaces_target) {
        add_overwrite(overwrites, &work->target);
    }
    for (uint32_t i = overwrites->count; i-- > 0;) {
        if (work_reads(work, extent_range(&overwrites->extents[i]))) {
            overwrites->extents[i] = overwrites->extents[--overwrites->count];
        }
    }
}
