#include "driver/runtime/swap_chain_damage.h"

#include <stdlib.h>

#include "driver/runtime/blt.h"

/* A buffer that is further behind than this is taken to be stale all over. */
enum {
    UPDATES_KEPT = MAX_BUFFERS
};

static Rect whole_of(const SwapChain *chain)
{
    return rect_at(0, 0, chain->back_buffer.width, chain->back_buffer.height);
}

Status damage_note_frame(SwapChain *chain, const Frame *frame, const PresentArgs *args)
{
    if (!chain->updates && args->dirty_count > 0) {
        chain->updates = malloc(UPDATES_KEPT * sizeof *chain->updates);
        if (!chain->updates) {
            return STATUS_NO_MEMORY;
        }
        for (size_t i = 0; i < UPDATES_KEPT; i++) {
            chain->updates[i] = region_of(whole_of(chain));
        }
    }
    if (chain->updates) {
        chain->updates[frame->sequence % UPDATES_KEPT] = present_args_region(args, whole_of(chain));
    }
    return STATUS_SUCCESS;
}

/*
 * Returns the region that the frames after `after`, up to and including `last`, updated. It may be
 * an overestimate.
 */
static Region updated_between(const SwapChain *chain, uint64_t after, uint64_t last)
{
    Region updated = {0};
    if (after == 0 || last - after >= UPDATES_KEPT) {
        return region_of(whole_of(chain));
    }
    for (uint64_t sequence = after + 1; sequence <= last; sequence++) {
        region_add_all_or_bound(&updated, &chain->updates[sequence % UPDATES_KEPT]);
    }
    return updated;
}

typedef struct Copy {
    Device *device;
    Allocation *source, *target;
    const Rect *holes; /* the rectangles that the copy leaves alone */
    uint32_t hole_count;
} Copy;

static Status copy_rect(const Copy *copy, Rect rect)
{
    return device_blt(copy->device,
                      &(BltArgs){copy->source, rect, copy->target, .target_rect = rect});
}

/* No hole has its top or bottom edge inside the band. */
static Status copy_band(const Copy *copy, Rect band)
{
    Status status = STATUS_SUCCESS;
    while (status == STATUS_SUCCESS && band.left < band.right) {
        Rect first = {band.right, band.top, band.right, band.bottom};
        for (uint32_t i = 0; i < copy->hole_count; i++) {
            const Rect hole = rect_intersection(copy->holes[i], band);
            first = !rect_is_empty(hole) && hole.left < first.left ? hole : first;
        }
        status = first.left > band.left
                     ? copy_rect(copy, (Rect){band.left, band.top, first.left, band.bottom})
                     : STATUS_SUCCESS;
        band.left = first.right;
    }
    return status;
}

/*
 * This avoids Region, which becomes inexact past its limit and would then overwrite the new
 * drawing.
 */
static Status copy_around_holes(const Copy *copy, Rect rect)
{
    Status status = STATUS_SUCCESS;
    while (status == STATUS_SUCCESS && rect.top < rect.bottom) {
        Rect band = rect;
        for (uint32_t i = 0; i < copy->hole_count; i++) {
            const Rect hole = rect_intersection(copy->holes[i], rect);
            if (!rect_is_empty(hole)) {
                band.bottom = MIN(band.bottom, hole.top > rect.top ? hole.top : hole.bottom);
            }
        }
        status = copy_band(copy, band);
        rect.top = band.bottom;
    }
    return status;
}

static Status copy_region(const Copy *copy, const Region *region)
{
    Status status = STATUS_SUCCESS;
    for (uint32_t i = 0; status == STATUS_SUCCESS && i < region->count; i++) {
        status = copy_around_holes(copy, region->rects[i]);
    }
    return status;
}

Status damage_complete_back_buffer(SwapChain *chain, Frame *frame, const PresentArgs *args)
{
    const bool copies = swap_chain_presents_by_blt(chain);
    if (!chain->past[0] || (copies && chain->copy_source_is_current)) {
        return STATUS_SUCCESS;
    }
    const uint64_t held = copies ? 0 : frame_buffer_sequence(frame);
    const Region stale = updated_between(chain, held, frame->sequence - 1);
    if (stale.count == 0) {
        return STATUS_SUCCESS;
    }
    Copy copy = {chain->device, chain->past[0], NULL, args->dirty_rects, args->dirty_count};
    frame_unseal(frame);
    const Status status = swap_chain_back_buffer(chain, &copy.target);
    return status == STATUS_SUCCESS ? copy_region(&copy, &stale) : status;
}

Status damage_copy_to_frame(SwapChain *chain, const Frame *frame)
{
    const Region stale = updated_between(chain, frame_buffer_sequence(frame), frame->sequence);
    const Status status =
        copy_region(&(Copy){chain->device, chain->copy_source, .target = frame->surface}, &stale);
    return status == STATUS_SUCCESS ? device_flush(chain->device) : status;
}
