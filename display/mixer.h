/*
 * From the planes' FIFOs to the monitor: converts and scales each plane, and blends them from the
 * bottom up over black. It adds no delay. Pixels that came too late show as UNDERRUN_COLOR.
 *
 * Runs are taken as they are fetched, so a line shows what memory held then. Where the lowest plane
 * has a line to itself, its pixels go straight to the monitor. A line is not made again while its
 * planes and their rows stay the same.
 */
#ifndef DISPLAY_MIXER_H
#define DISPLAY_MIXER_H

#include "display/color_converter.h"
#include "display/mixer_input.h"
#include "display/monitor.h"

#define UNDERRUN_COLOR UINT32_C(0xffff00ff)

typedef struct Mixer {
    Sim *sim;
    Monitor *monitor;
    const PixelKernels *kernels;
    MixerInput inputs[PLANE_COUNT];
    ColorSetup color;
    ScanoutConverter blended_converter, direct_converter;

    MixerInput *direct;     /* the plane that may bypass the blending, or NULL */
    bool is_alone;          /* it is the only plane, and fills the screen */
    uint32_t direct_pixels; /* that it has fetched of its next row */
    bool is_direct[SURFACE_MAX_SIDE], is_stale[SURFACE_MAX_SIDE]; /* by line */
    uint32_t next_line;
    bool is_sound; /* the last refresh ended, with every row on time */

    uint8_t line[4 * SURFACE_MAX_SIDE], layer[4 * SURFACE_MAX_SIDE];
} Mixer;

/* The mixer must start as all zeros. A timing-only run calls only these two functions. */
void mixer_init(Mixer *mixer, Monitor *monitor, PixelQueue *queue, const LineFetch *fetches);
void mixer_fini(Mixer *mixer);

/* Call it once the planes' fetches have begun. */
void mixer_begin_refresh(Mixer *mixer, const ColorSetup *color);
void mixer_take(Mixer *mixer, uint32_t plane, const FetchedRun *run);

/* Makes every line again in the next refresh. Call it when the monitor has lost its picture. */
static inline void mixer_start_afresh(Mixer *mixer)
{
    mixer->is_sound = false;
}

/* Sends the monitor the lines for which every plane has its rows. */
void mixer_advance(Mixer *mixer);

/* Sends the monitor the remaining lines, once the fetches have ended. */
void mixer_end_refresh(Mixer *mixer);

#endif
