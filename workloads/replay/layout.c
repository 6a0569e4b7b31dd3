#include "workloads/replay/layout.h"

#include "sim/monitor_info.h"

enum {
    GRID_SIDE = 4,
    STRIP_SIDE = 16, /* of the finer grid whose last column lies beside a plane */
};

static bool was_scanned_directly(const CaptureStream *stream)
{
    for (size_t i = 0; i < stream->frame_count; i++) {
        if (present_mode_info(stream->frames[i].mode)->scanned_directly) {
            return true;
        }
    }
    return false;
}

/* Cells fill from the right, away from the frame numbers. */
static Rect grid_cell(Rect screen, uint32_t side, uint32_t columns, uint32_t index)
{
    const uint32_t width = MAX(rect_width(screen) / side, 1);
    const uint32_t height = MAX(rect_height(screen) / side, 1);
    const uint32_t left = rect_width(screen) - (index / side % columns + 1) * width;
    return rect_at((int32_t)left, (int32_t)(index % side * height), width, height);
}

static uint64_t last_present_ps(const CaptureStream *stream)
{
    return stream->frames[stream->frame_count - 1].present_ps;
}

static bool ran_together(const CaptureStream *a, const CaptureStream *b)
{
    return last_present_ps(a) > b->frames[0].present_ps &&
           a->frames[0].present_ps < last_present_ps(b);
}

/* The stream with the most frames on a monitor, or on any for MAX_HEADS; NULL if there is none. */
static StreamPlace *busiest_on(StreamPlace *places, size_t count, uint32_t monitor)
{
    StreamPlace *busiest = NULL;
    for (StreamPlace *place = places; place < places + count; place++) {
        if ((monitor == MAX_HEADS || place->monitor == monitor) &&
            (!busiest || place->stream->frame_count > busiest->stream->frame_count)) {
            busiest = place;
        }
    }
    return busiest;
}

static bool overlaps_next(const StreamPlace *place, const StreamPlace *end)
{
    const StreamPlace *next = place + 1;
    while (next < end && next->monitor != place->monitor) {
        next++;
    }
    return next < end && next->stream->frames[0].present_ps < last_present_ps(place->stream);
}

static void lay_out_monitor(StreamPlace *places, size_t count, StreamPlace *busiest, Rect screen)
{
    const bool has_plane = was_scanned_directly(busiest->stream);
    uint64_t earlier_end_ps = 0;
    uint32_t small_windows = 0;
    for (StreamPlace *place = places; place < places + count; place++) {
        if (place->monitor != busiest->monitor) {
            continue;
        }
        const bool overlaps_another = place->stream->frames[0].present_ps < earlier_end_ps ||
                                      overlaps_next(place, places + count);
        earlier_end_ps = MAX(earlier_end_ps, last_present_ps(place->stream));
        if (place == busiest) {
            place->at_the_back = overlaps_another && !has_plane;
        } else if (has_plane && ran_together(place->stream, busiest->stream)) {
            place->rect = grid_cell(screen, STRIP_SIDE, 1, small_windows++);
            busiest->rect.right = place->rect.left;
        } else if (overlaps_another && !was_scanned_directly(place->stream)) {
            place->rect = grid_cell(screen, GRID_SIDE, GRID_SIDE, small_windows++);
        }
    }
}

void lay_out_streams(StreamPlace *places, size_t count, Rect screen)
{
    const StreamPlace *primary = busiest_on(places, count, MAX_HEADS);
    for (StreamPlace *place = places; place < places + count; place++) {
        place->rect = screen;
        place->is_secondary = place != primary && ran_together(place->stream, primary->stream);
    }
    for (uint32_t monitor = 0; monitor < MAX_HEADS; monitor++) {
        StreamPlace *busiest = busiest_on(places, count, monitor);
        if (busiest) {
            lay_out_monitor(places, count, busiest, screen);
        }
    }
}
