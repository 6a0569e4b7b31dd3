/*
 * Fetches a plane's lines through a FIFO.
 *
 * A run is requested as soon as the FIFO will have room for it, so the fetch stays up to one FIFO
 * ahead. The level needs no events: it follows from the fetch's position and the time. A run whose
 * data comes after it was needed has underrun.
 *
 * The beam drains a plain plane's FIFO at the pixel clock. A scaled, mirrored or YUV plane drains
 * evenly into line buffers, one line ahead of the beam.
 *
 * The plane's pixel pipe runs on the display's core clock, up to a line ahead of the beam.
 *
 * The FIFO holds a compressed plane as it is stored, and so lasts longer.
 *
 * Approximated: a run asks for at most a quarter of the FIFO, and for whatever more has drained by
 * its grant. It is late or on time as a whole.
 */
#ifndef DISPLAY_LINE_FETCH_H
#define DISPLAY_LINE_FETCH_H

#include "display/fifo_advice.h"
#include "display/plane.h"
#include "display/raster.h"

/* What has just been fetched of the plan's source: a part of one line, or some whole ones. */
typedef struct FetchedRun {
    Interval rows;  /* of the crop */
    Interval bytes; /* from the crop's left edge */
    bool starts_row;
    bool chroma;
    bool late;
} FetchedRun;

typedef struct LineFetch LineFetch;

/* These are called from inside memory's loop, with the time that it has reached. */
typedef struct FetchHooks {
    void (*deliver)(LineFetch *fetch, const FetchedRun *run); /* only if `delivers` */
    void (*between_rows)(LineFetch *fetch, uint64_t now_ps);
    void (*first_underrun)(LineFetch *fetch, uint64_t now_ps);
    void *context;
} FetchHooks;

struct LineFetch {
    MemoryPort port;
    FetchHooks hooks;
    uint32_t plane;
    PlanePlan plan;
    MemoryWatch watch;

    Drain drain;
    uint64_t prefetch_ps;
    uint32_t refill_bytes;
    uint32_t line_bytes, line_count; /* lines of chroma count too */
    uint32_t line, offset_bytes;     /* the next to fetch */
    uint32_t starved_line;           /* from this one on the pixel pipe is behind the beam */
    uint32_t rows_done;
    bool on_chroma;
    bool delivers; /* its owner wants the pixels */
    FetchLag lag;
    uint64_t comfort_ps;      /* a run with less margin than this has strained the FIFO */
    bool is_comfortable;      /* the last run did not */
    bool next_row_matters;    /* its owner has something to do at the next `between_rows` */
    bool has_immediate_flips; /* its head has had one */
    bool is_advancing; /* memory is moving it on by whole lines, in which nothing may be latched */

    bool torn;
    FifoRecord record;
};

void line_fetch_init(LineFetch *fetch, Memory *memory, uint32_t plane, FetchHooks hooks);

/* Starts fetching a refresh. With a plane that is off, the fetch stays idle. */
void line_fetch_begin(LineFetch *fetch, const PlanePlan *plan, const Raster *raster,
                      uint64_t prefetch_ps);

/*
 * Continues in another surface of the same layout, or in none. Call it from `between_rows` or while
 * idle.
 */
void line_fetch_switch(LineFetch *fetch, const SurfaceView *source);

/* The FIFO's level, for a fetch that has begun. A run counts from its grant. */
uint32_t line_fetch_level_bytes(const LineFetch *fetch, uint64_t now_ps);

/* Abandons whatever was not fetched in time, and completes `record`. */
void line_fetch_end(LineFetch *fetch);

/* Where on the screen the next line goes. */
static inline uint32_t line_fetch_screen_line(const LineFetch *fetch)
{
    const Rect visible = fetch->plan.visible;
    return (uint32_t)visible.top +
           low_dword((uint64_t)fetch->line * rect_height(visible) / fetch->line_count);
}

static inline bool line_fetch_has_begun(const LineFetch *fetch)
{
    return fetch->line > 0 || fetch->offset_bytes > 0;
}

static inline bool line_fetch_is_over(const LineFetch *fetch)
{
    return fetch->line >= fetch->line_count || !fetch->plan.source.pixels;
}

#endif
