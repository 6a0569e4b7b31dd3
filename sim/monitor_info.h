/* A monitor's capabilities, as its EDID gives them. */
#ifndef SIM_MONITOR_INFO_H
#define SIM_MONITOR_INFO_H

#include "sim/plane.h"
#include "sim/video_timing.h"

enum {
    MAX_OUTPUTS = 8, /* monitors on a machine */
    MAX_CARDS = 4,
    MAX_MONITOR_MODES = 512,
    MAX_FRACTIONAL_MODES = 128,
};

typedef struct MonitorMode {
    /*
     * An interlaced mode has a whole frame's lines here, so its fields come at twice the timing's
     * rate.
     */
    VideoTiming timing;
    bool interlaced;
    bool preferred;
} MonitorMode;

typedef enum MonitorInterface {
    INTERFACE_UNSTATED,
    INTERFACE_ANALOG,
    INTERFACE_DVI,
    INTERFACE_HDMI,
    INTERFACE_DISPLAYPORT,
} MonitorInterface;

/* The input that an EDID describes. A 0 is a figure that it does not state. */
typedef struct MonitorInput {
    MonitorInterface interface; /* it is only reported, so a trace does not keep it */
    uint32_t bits_per_component;
    uint32_t tmds_mhz;
    uint32_t frl_code, dsc_frl_code; /* HDMI's Max_FRL_Rate, without and with DSC */
} MonitorInput;

typedef struct MonitorInfo {
    char name[32];
    MonitorInput input;
    RefreshRange variable_refresh; /* zeros if it has none */
    uint32_t mode_count;
    MonitorMode modes[MAX_MONITOR_MODES]; /* distinct, by width, height and rate, lowest first */
    RefreshRange rate_limits; /* the range of its fixed rates; zeros if its EDID gives none */
    char warnings[256];       /* what was wrong with its EDID, on one line */

    /* The 1000/1001 variants of those `modes` that have one. */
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

/* A monitor that has modes prefers exactly one. For a monitor with none, this returns NULL. */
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
