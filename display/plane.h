/*
 * Turns a plane's registers into the part of its surface to fetch, and where that goes on the
 * screen.
 */
#ifndef DISPLAY_PLANE_H
#define DISPLAY_PLANE_H

#include "display/registers.h"
#include "sim/pixel/resample.h"
#include "sim/surface_blocks.h"

typedef struct PlanePlan {
    SurfaceView source;     /* the crop; with no pixels, the plane is off */
    Rect visible;           /* on the screen */
    AxisMap x, y;           /* map the visible rectangle to the crop */
    Interval columns, rows; /* the part of the crop that the visible rectangle needs */
    bool blend, masked;
    Extent blocks;   /* what is fetched for that part; with no lines, its linear rows are */
    bool reads_copy; /* the blocks are those of the display's own copy; see fbc.h */
} PlanePlan;

/* A plane that cannot be scanned is off. */
PlanePlan plane_plan(const Memory *memory, uint32_t plane, const PlaneSetup *setup, Rect screen);

/* What a line takes in memory and in the FIFO. Blocks are shared evenly among the lines. */
static inline uint32_t plane_line_bytes(const PlanePlan *plan)
{
    if (plan->blocks.lines > 0) {
        return low_dword(divide_round_up((uint64_t)plan->blocks.bytes * plan->blocks.lines,
                                         plan->rows.end - plan->rows.begin));
    }
    return (plan->columns.end - plan->columns.begin) * plan->source.pixel_bytes;
}

/* The lines that a refresh fetches, those of chroma included. */
static inline uint32_t plane_line_count(const PlanePlan *plan)
{
    const Interval rows = plan->rows;
    return rows.end - rows.begin +
           (plan->source.chroma_bytes > 0 ? (rows.end + 1) / 2 - rows.begin / 2 : 0);
}

/* Whether its pixels leave the FIFO in step with the beam, without passing through line buffers. */
bool plane_is_plain(const PlanePlan *plan);

/* Whether two setups differ only in what an immediate flip can change between two lines. */
bool plane_setups_match(const PlaneSetup *a, const PlaneSetup *b);

#endif
