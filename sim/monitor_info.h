/* What a monitor says of itself. */
#ifndef SIM_MONITOR_INFO_H
#define SIM_MONITOR_INFO_H

#include "sim/video_timing.h"

enum {
    MAX_OUTPUTS = 8, /* monitors on a machine */
    MAX_CARDS = 4,
    MAX_HEADS = 4, /* on a card */
    MAX_MONITOR_MODES = 512,
    MAX_FRACTIONAL_MODES = 128,
};

typedef struct MonitorMode {
    VideoTiming timing; /* if interlaced: a whole frame's lines, so fields come at twice its rate */
    bool interlaced;
    bool preferred;
} MonitorMode;

typedef struct MonitorInfo {
    char name[32];
    RefreshRange variable_refresh; /* zeros if it has none */
    uint32_t mode_count;
    MonitorMode modes[MAX_MONITOR_MODES]; /* distinct, by width, height and rate, lowest first */
    RefreshRange rate_limits; /* of the fixed rates that it takes; zeros if it does not say */
    char warnings[256];       /* what was wrong with its EDID, on one line */

    /* Those of `modes` that it also takes at 1000/1001 of the rate, as they then are. */
    uint32_t fractional_mode_count;
    MonitorMode fractional_modes[MAX_FRACTIONAL_MODES];
} MonitorInfo;

/* Fields a second, if it is interlaced. */
static inline double monitor_mode_hz(const MonitorMode *mode)
{
    return timing_refresh_hz(&mode->timing) * (mode->interlaced ? 2 : 1);
}

static inline Size monitor_mode_size(const MonitorMode *mode)
{
    return (Size){mode->timing.horizontal.active, mode->timing.vertical.active};
}

static inline bool monitor_mode_has_size(const MonitorMode *mode, Size size)
{
    return mode->timing.horizontal.active == size.width &&
           mode->timing.vertical.active == size.height;
}

/* A monitor that has modes prefers exactly one. Otherwise NULL. */
static inline const MonitorMode *monitor_preferred_mode(const MonitorInfo *monitor)
{
    for (uint32_t i = 0; i < monitor->mode_count; i++) {
        if (monitor->modes[i].preferred) {
            return &monitor->modes[i];
        }
    }
    return NULL;
}

#endif
