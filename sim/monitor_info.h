/* What a monitor says of itself. */
#ifndef SIM_MONITOR_INFO_H
#define SIM_MONITOR_INFO_H

#include "sim/video_timing.h"

enum {
    MAX_MONITOR_MODES = 512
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
} MonitorInfo;

#endif
