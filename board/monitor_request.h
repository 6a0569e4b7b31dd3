/* From what a user asks of a monitor, on the command line, in a scenario or in C, to its timing. */
#ifndef BOARD_MONITOR_REQUEST_H
#define BOARD_MONITOR_REQUEST_H

#include "board/machine_config.h"
#include "display/modes.h"

#define DEFAULT_SCREEN_SIZE ((Size){1920, 1080})

/* All zeros asks for nothing in particular. */
typedef struct MonitorRequest {
    bool has_mode;
    ModeRequest mode;
    RefreshRange range;    /* zeros for a fixed rate */
    MonitorInfo edid;      /* with no modes, a generic monitor, which takes any mode */
    const char *edid_path; /* the EDID's file, for messages; may be NULL */
} MonitorRequest;

static inline bool monitor_request_gives_size(const MonitorRequest *request)
{
    return request->has_mode || request->edid.mode_count > 0;
}

static inline bool monitor_request_gives_rate(const MonitorRequest *request)
{
    return (request->has_mode && request->mode.has_rate) || request->edid.mode_count > 0;
}

/* Parses a mode such as "1920x1080@60". NULL leaves the request as it is. */
bool monitor_request_parse_mode(MonitorRequest *request, const char *text, Error *error);

/*
 * Sets the monitor's mode, range and description. A generic monitor has `usual_size` unless a mode
 * is asked for, and runs at the top of its range, or else at 60 Hz, unless a rate is.
 */
bool monitor_configure(MonitorConfig *monitor, const MonitorRequest *request, Size usual_size,
                       Error *error);

#endif
