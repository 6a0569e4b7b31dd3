#include "workloads/replay/layout.h"

enum {
    GRID_SIDE = 4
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
static Rect grid_cell(Rect screen, uint32_t index)
{
    const uint32_t width = rect_width(screen) / GRID_SIDE;
    const uint32_t height = rect_height(screen) / GRID_SIDE;
    const uint32_t column = GRID_SIDE - 1 - index / GRID_SIDE % GRID_SIDE;
    return rect_at((int32_t)(column * width), (int32_t)(index % GRID_SIDE * height), width, height);
}

void lay_out_streams(StreamPlace *places, size_t count, Rect screen)
{
    size_t busiest = 0;
    for (size_t i = 0; i < count; i++) {
        places[i].rect = screen;
        busiest = places[i].stream->frame_count > places[busiest].stream->frame_count ? i : busiest;
    }
    uint64_t earlier_end_ps = 0;
    for (uint32_t i = 0, small_windows = 0; i < count; i++) {
        const CaptureStream *stream = places[i].stream;
        const uint64_t end_ps = stream->frames[stream->frame_count - 1].present_ps;
        const bool overlaps_another =
            stream->frames[0].present_ps < earlier_end_ps ||
            (i + 1 < count && places[i + 1].stream->frames[0].present_ps < end_ps);
        earlier_end_ps = MAX(earlier_end_ps, end_ps);
        const CaptureStream *primary = places[busiest].stream;
        places[i].is_secondary =
            i != busiest && end_ps > primary->frames[0].present_ps &&
            stream->frames[0].present_ps < primary->frames[primary->frame_count - 1].present_ps;
        if (overlaps_another && !was_scanned_directly(stream)) {
            places[i].at_the_back = i == busiest;
            places[i].rect = i == busiest ? screen : grid_cell(screen, small_windows++);
        }
    }
}
