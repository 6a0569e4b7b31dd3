/*
 * From the planes' FIFOs to the monitor: converts and scales each plane, and blends them from the
 * bottom up over black. It adds no delay. Pixels that came too late show as UNDERRUN_COLOR.
 *
 * Runs are copied as they are fetched, so a line shows what memory held then. A single plane that
 * matches the screen bypasses the blending.
 */
#ifndef DISPLAY_MIXER_H
#define DISPLAY_MIXER_H

#include "display/line_fetch.h"
#include "display/monitor.h"
#include "sim/pixel/kernels/kernels.h"

#define UNDERRUN_COLOR UINT32_C(0xffff00ff)

typedef struct MixerInput {
    const LineFetch *fetch;
    bool on;
    SurfaceView copy; /* a copy of the crop, as far as it has been fetched */
    size_t capacity_bytes;
    bool late_rows[SURFACE_MAX_SIDE];
    Resampler resampler;
} MixerInput;

typedef struct Mixer {
    Sim *sim;
    Monitor *monitor;
    PixelKernels kernels;
    ScanoutConverter converter;
    const LineFetch *bypass; /* the plane that bypasses the blending, or NULL */
    uint32_t next_line;
    MixerInput inputs[PLANE_COUNT];
    uint8_t line[4 * SURFACE_MAX_SIDE], layer[4 * SURFACE_MAX_SIDE];
} Mixer;

/* The mixer must start as all zeros. A timing-only run calls only these two functions. */
void mixer_init(Mixer *mixer, Monitor *monitor, const LineFetch *fetches);
void mixer_fini(Mixer *mixer);

/* Call it once the planes' fetches have begun. */
void mixer_begin_refresh(Mixer *mixer, const ColorSetup *color);
void mixer_take(Mixer *mixer, uint32_t plane, const FetchedRun *run);

/* Sends the monitor the lines for which every plane has its rows. */
void mixer_advance(Mixer *mixer);

/* Sends the monitor the remaining lines, once the fetches have ended. */
void mixer_end_refresh(Mixer *mixer);

#endif
