/* VESA's formulas, for the modes that an EDID gives only by size and nominal rate. */
#ifndef DISPLAY_EDID_FORMULAS_H
#define DISPLAY_EDID_FORMULAS_H

#include "display/edid/standard_timings.h"

/* These are numbered as in DisplayID. */
typedef enum Formula {
    FORMULA_CVT,
    FORMULA_CVT_REDUCED,
    FORMULA_CVT_REDUCED_2,
    FORMULA_CVT_REDUCED_3,
} Formula;

/* The pixel clock is 0 where the formula has no answer. */
StandardTiming formula_timing(Formula formula, Size size, uint32_t refresh_hz);

/* GTF's blanking parameters, which hold from a line rate upwards. With zeros there is no curve. */
typedef struct GtfCurve {
    double start_khz;
    double c, m, k, j;
} GtfCurve;

/* For the sizes and rates that a standard timing can name. */
StandardTiming gtf_timing(Size size, uint32_t refresh_hz, GtfCurve secondary);

#endif
