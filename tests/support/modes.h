/* The timing that --mode gives a generic monitor. */
#ifndef TESTS_SUPPORT_MODES_H
#define TESTS_SUPPORT_MODES_H

#include "board/monitor_request.h"

static inline bool timing_from_text(const char *text, VideoTiming *timing, Error *error)
{
    MonitorRequest request = {0};
    MonitorConfig monitor = {0};
    const bool is_valid = monitor_request_parse_mode(&request, text, error) &&
                          monitor_configure(&monitor, &request, DEFAULT_SCREEN_SIZE, error);
    *timing = monitor.mode;
    return is_valid;
}

#endif
