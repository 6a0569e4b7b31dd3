/* VESA's formulas, for the modes that an EDID gives only by size and nominal rate. */
#ifndef DISPLAY_EDID_FORMULAS_H
#define DISPLAY_EDID_FORMULAS_H

#include "display/edid/standard_timings.h"

/* The CVT ones are numbered as in DisplayID. */
typedef enum Formula {
    FORMULA_CVT,
    FORMULA_CVT_REDUCED,
    FORMULA_CVT_REDUCED_2,
    FORMULA_CVT_REDUCED_3,
    FORMULA_GTF, /* with the default curve */
} Formula;

/* The pixel clock is 0 where the formula has no answer. */
StandardTiming formula_timing(Formula formula, Size size, uint32_t refresh_hz);

#endif
