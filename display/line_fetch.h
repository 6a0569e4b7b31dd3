/*
 * Fetches a surface's lines through a FIFO that the beam drains.
 *
 * A run is requested as soon as the FIFO will have room for it, so the fetch stays up to one FIFO
 * ahead of the beam. The level needs no events: it follows from the two positions. A run whose
 * data comes after the beam has underrun, and its pixels show as UNDERRUN_COLOR.
 *
 * Approximated: a run is at most a quarter of the FIFO, and is late or on time as a whole.
 */
#ifndef DISPLAY_LINE_FETCH_H
#define DISPLAY_LINE_FETCH_H

#include "display/monitor.h"
#include "display/raster.h"
#include "sim/surface.h"

#define UNDERRUN_COLOR UINT32_C(0xffff00ff)

/* These are called from inside memory's loop, with the time that stands for now. */
typedef struct FetchHooks {
    void (*before_line)(void *context, uint64_t now_ps);
    void (*first_underrun)(void *context, uint64_t now_ps);
    void *context;
} FetchHooks;

typedef struct LineFetch {
    MemoryPort port;
    const Raster *raster;
    Monitor *monitor;
    FetchHooks hooks;

    SurfaceView view; /* with no pixels, nothing is fetched and the picture is black */
    MemoryWatch watch;
    uint32_t x, y; /* the next pixel to fetch */
    bool torn, underrun;
    ScanoutConverter converter;
} LineFetch;

void line_fetch_init(LineFetch *fetch, Memory *memory, const Raster *raster, Monitor *monitor,
                     FetchHooks hooks);

/* Between refreshes, or from `before_line`. */
void line_fetch_set_surface(LineFetch *fetch, const SurfaceView *view);

void line_fetch_begin_refresh(LineFetch *fetch);

/* Gives the monitor whatever was not fetched in time, and settles `torn` and `underrun`. */
void line_fetch_end_refresh(LineFetch *fetch);

/* From the first run of a refresh to its last. */
bool line_fetch_in_progress(const LineFetch *fetch);

#endif
