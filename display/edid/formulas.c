#include "display/edid/formulas.h"

#include <libxcvt/libxcvt.h>
#include <math.h>
#include <stdlib.h>

enum {
    CELL_PX = 8,
    CVT_CLOCK_STEP_KHZ = 250,
    CVT_LEAST_BACK_PORCH_LINES = 7, /* libxcvt allows fewer */
    MIN_SIDE = 64,
    MAX_SIDE = 16384,
    MAX_HZ = 1024,
    MAX_BLANK_PCT = 90,
};

#define CRT_RETRACE_US 550.0
#define REDUCED_BLANK_US 460.0

static double clock_khz_for(const StandardTiming *timing, uint32_t refresh_hz)
{
    return (double)timing_total(timing->horizontal) * timing_total(timing->vertical) * refresh_hz /
           1000;
}

static uint32_t to_khz(double khz)
{
    return (uint32_t)fmin(khz, UINT32_MAX);
}

static double gtf_blank_pct(double line_us, GtfCurve secondary)
{
    const bool is_secondary = secondary.start_khz > 0 && 1000 / line_us >= secondary.start_khz;
    const GtfCurve curve =
        is_secondary ? secondary : (GtfCurve){.c = 40, .m = 600, .k = 128, .j = 20};
    const double pct = curve.j + (curve.c - curve.j - curve.m * line_us / 1000) * curve.k / 256;
    return fmin(fmax(pct, 0), MAX_BLANK_PCT);
}

StandardTiming gtf_timing(Size size, uint32_t refresh_hz, GtfCurve secondary)
{
    const double estimated_line_us = (1e6 / refresh_hz - CRT_RETRACE_US) / (size.height + 1);
    const uint32_t retrace_lines = MAX((uint32_t)round(CRT_RETRACE_US / estimated_line_us), 3);
    StandardTiming timing = {.vertical = {size.height, 1, 3, retrace_lines - 3}};

    const double line_us = 1e6 / refresh_hz / timing_total(timing.vertical);
    const double blank_pct = gtf_blank_pct(line_us, secondary);
    const uint32_t half_blank_px =
        CELL_PX * (uint32_t)round(size.width * blank_pct / (100 - blank_pct) / (2 * CELL_PX));
    const uint32_t ideal_sync_px =
        CELL_PX * (uint32_t)round(0.08 * (size.width + 2 * half_blank_px) / CELL_PX);
    const uint32_t sync_px = MIN(ideal_sync_px, half_blank_px);
    timing.horizontal = (TimingAxis){size.width, half_blank_px - sync_px, sync_px, half_blank_px};
    timing.pixel_clock_khz = to_khz(round(clock_khz_for(&timing, refresh_hz)));
    return timing;
}

static StandardTiming cvt(Size size, uint32_t refresh_hz, bool reduced)
{
    const uint32_t width = size.width / CELL_PX * CELL_PX;
    struct libxcvt_mode_info *mode =
        libxcvt_gen_mode_info((int)width, (int)size.height, (float)refresh_hz, reduced, false);
    if (!mode) {
        return (StandardTiming){0};
    }
    /* libxcvt widens 1360x768 to 1366, and moves the sync pulse a pixel to the left. */
    const uint32_t sync_start = (uint32_t)align_up(mode->hsync_start, CELL_PX);
    const uint32_t sync_px = mode->hsync_end - mode->hsync_start;
    StandardTiming timing = {
        .pixel_clock_khz = (uint32_t)mode->dot_clock,
        .horizontal = {width, sync_start - width, sync_px, mode->htotal - sync_start - sync_px},
        .vertical = {size.height, mode->vsync_start - mode->vdisplay,
                     mode->vsync_end - mode->vsync_start, mode->vtotal - mode->vsync_end},
    };
    free(mode);
    timing.vertical.back_porch = MAX(timing.vertical.back_porch, CVT_LEAST_BACK_PORCH_LINES);
    /* With reduced blanking the standard takes the clock from the totals, and libxcvt does not. */
    if (reduced) {
        const double steps = floor(clock_khz_for(&timing, refresh_hz) / CVT_CLOCK_STEP_KHZ);
        timing.pixel_clock_khz = to_khz(steps * CVT_CLOCK_STEP_KHZ);
    }
    timing.horizontal.active = size.width;
    return timing;
}

/* Versions 2 and 3 are newer than libxcvt. The third runs 350 ppm fast, and rounds its clock up. */
static StandardTiming later_reduced_cvt(Size size, uint32_t refresh_hz, bool is_third)
{
    const double estimated_line_us = (1e6 / refresh_hz - REDUCED_BLANK_US) / size.height;
    const uint32_t blank_lines = MAX((uint32_t)(REDUCED_BLANK_US / estimated_line_us) + 1, 15);
    StandardTiming timing = {.horizontal = {size.width, 8, 32, 40},
                             .vertical = {size.height, blank_lines - 14, 8, 6}};
    const double khz = clock_khz_for(&timing, refresh_hz);
    timing.pixel_clock_khz =
        to_khz(is_third ? ceil(khz * 1.00035 / CVT_CLOCK_STEP_KHZ) * CVT_CLOCK_STEP_KHZ : khz);
    return timing;
}

StandardTiming formula_timing(Formula formula, Size size, uint32_t refresh_hz)
{
    if (MIN(size.width, size.height) < MIN_SIDE || MAX(size.width, size.height) > MAX_SIDE ||
        refresh_hz == 0 || refresh_hz > MAX_HZ) {
        return (StandardTiming){0};
    }
    return formula <= FORMULA_CVT_REDUCED
               ? cvt(size, refresh_hz, formula == FORMULA_CVT_REDUCED)
               : later_reduced_cvt(size, refresh_hz, formula == FORMULA_CVT_REDUCED_3);
}
