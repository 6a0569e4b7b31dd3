/* The choices that a conversion between float or XR bias formats leaves open. */
#ifndef SIM_COLOR_RULES_H
#define SIM_COLOR_RULES_H

#include "sim/pixel_format.h"

typedef struct ColorRules {
    /* Between float and XR bias, or within either, nothing is clamped to [0, 1]. */
    bool keeps_range;
    /* Float is not linear light: values go in and out as they are, rounded toward 0. */
    bool raw_float;
} ColorRules;

static inline bool has_extended_range(Encoding encoding)
{
    return encoding == ENCODING_FLOAT || encoding == ENCODING_XR_BIAS;
}

/* Returns those of `rules` that change the result for a pair of formats. */
static inline ColorRules color_rules_for(ColorRules rules, PixelFormat from, PixelFormat to)
{
    const Encoding source = format_info(from)->encoding;
    const Encoding target = format_info(to)->encoding;
    return (ColorRules){rules.keeps_range && has_extended_range(source) &&
                            has_extended_range(target),
                        rules.raw_float && (source == ENCODING_FLOAT || target == ENCODING_FLOAT)};
}

#endif
