/* Timings for a monitor that is described only by its size and refresh rate. */
#ifndef DISPLAY_MODES_H
#define DISPLAY_MODES_H

#include "sim/util/error.h"
#include "sim/video_timing.h"

enum {
    MODE_MIN_SIDE = 64,
    MODE_MAX_SIDE = 8192,
    MODE_DEFAULT_REFRESH_HZ = 60,
};

/*
 * CTA-861's porches where it has the size and rate, otherwise CVT's with reduced blanking. The
 * pixel clock is then set to give the rate asked for, to the nearest hertz of that clock.
 */
bool mode_timing(uint32_t width, uint32_t height, double refresh_hz, VideoTiming *timing,
                 Error *error);

/* The same from "1920x1080@59.94" or "1920x1080". */
bool mode_parse(const char *text, VideoTiming *timing, Error *error);

/* The same with another rate for a text that gives none. */
bool mode_parse_at(const char *text, double default_hz, VideoTiming *timing, Error *error);

/* From "48-144". */
bool refresh_range_parse(const char *text, RefreshRange *range, Error *error);

/* Reads "1920x1080", and returns what follows it, or NULL. */
const char *size_parse(const char *text, uint32_t *width, uint32_t *height);

#endif
