/* Timings for a monitor that is described only by its size and refresh rate. */
#ifndef DISPLAY_MODES_H
#define DISPLAY_MODES_H

#include "sim/monitor_info.h"
#include "sim/util/error.h"

enum {
    MODE_MIN_SIDE = 64,
    MODE_MAX_SIDE = 8192,
    MODE_DEFAULT_REFRESH_HZ = 60,
};

#define NO_INTERLACE_TEXT "the display engine scans whole frames, not interlaced fields"

typedef struct ModeRequest {
    Size size;
    bool interlaced, has_rate;
    double refresh_hz;
} ModeRequest;

/*
 * CTA-861's porches where it has the size and rate, DMT's for one of its fractional rates, such as
 * 800x600 at 60.32 Hz, and otherwise CVT's with reduced blanking. The pixel clock is then set to
 * give the rate asked for, to the nearest hertz of that clock.
 */
bool mode_timing(uint32_t width, uint32_t height, double refresh_hz, VideoTiming *timing,
                 Error *error);

/* Parses "1920x1080", "1920x1080@59.94" or "1920x1080i@50". Only the form is checked. */
bool mode_request_parse(const char *text, ModeRequest *request, Error *error);

/* A monitor with no EDID. It prefers `mode`, and has the usual modes no larger and no faster. */
void monitor_info_generic(const VideoTiming *mode, RefreshRange range, MonitorInfo *monitor);

/* Reads a range such as "48-144". Only the form is checked. */
bool refresh_range_read(const char *text, RefreshRange *range);

/* Reads a range, and checks that a head can run it. */
bool refresh_range_parse(const char *text, RefreshRange *range, Error *error);
bool refresh_range_check(RefreshRange range, Error *error);

/* Reads "1920x1080", and returns what follows it, or NULL. */
const char *size_parse(const char *text, uint32_t *width, uint32_t *height);

#endif
