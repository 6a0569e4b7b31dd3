/*
 * The timing generator: where the beam is, and when. A refresh begins with its vertical blank,
 * and a line with its visible pixels. Every edge comes from a count of pixel clocks, so fractional
 * rates do not drift.
 */
#ifndef DISPLAY_RASTER_H
#define DISPLAY_RASTER_H

#include "sim/video_timing.h"

enum {
    RASTER_PREFETCH_LINES = 2 /* the least by which a fetch starts ahead of the picture */
};

typedef struct Raster {
    VideoTiming timing;
    Clock clock;
    uint32_t line_cycles;
    uint64_t origin_ps;
    uint64_t refreshes; /* since the origin */
    /* When this refresh starts, when its first visible pixel comes, and when it ends. */
    uint64_t start_ps, active_ps, end_ps;
} Raster;

bool raster_can_run(const VideoTiming *timing);
void raster_start(Raster *raster, const VideoTiming *timing, uint64_t now_ps);
void raster_next_refresh(Raster *raster);

/* When a line of this refresh begins, counting from the first of its blank. */
uint64_t raster_line_ps(const Raster *raster, uint32_t lines_into_refresh);

/* When the beam reaches a visible pixel of this refresh. */
static inline uint64_t raster_pixel_ps(const Raster *raster, uint32_t x, uint32_t y)
{
    return raster->active_ps + clock_span_ps(raster->clock, (uint64_t)y * raster->line_cycles + x);
}

/* That many lines before this refresh's first visible one, but not before its blank begins. */
uint64_t raster_prefetch_ps(const Raster *raster, uint32_t lines);

/* Visible lines count from 0, and the blank follows them. */
uint32_t raster_scan_line(const Raster *raster, uint64_t now_ps);

#endif
