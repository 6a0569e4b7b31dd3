#include "board/machine_config.h"

#include <string.h>

static bool ranges_are_equal(RefreshRange a, RefreshRange b)
{
    return a.least_hz == b.least_hz && a.most_hz == b.most_hz;
}

static bool timings_are_equal(const VideoTiming *a, const VideoTiming *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* The lists of modes matter, because Direct3D can set any mode that a monitor offers. */
static bool mode_lists_are_equal(const MonitorInfo *a, const MonitorInfo *b)
{
    bool equal = a->mode_count == b->mode_count;
    for (uint32_t i = 0; equal && i < a->mode_count; i++) {
        equal = timings_are_equal(&a->modes[i].timing, &b->modes[i].timing) &&
                a->modes[i].interlaced == b->modes[i].interlaced;
    }
    return equal;
}

static bool inputs_are_equal(const MonitorInput *a, const MonitorInput *b)
{
    return a->bits_per_component == b->bits_per_component && a->tmds_mhz == b->tmds_mhz &&
           a->frl_code == b->frl_code && a->dsc_frl_code == b->dsc_frl_code;
}

static bool monitors_are_equal(const MonitorConfig *a, const MonitorConfig *b)
{
    return timings_are_equal(&a->mode, &b->mode) &&
           ranges_are_equal(a->refresh_range, b->refresh_range) &&
           mode_lists_are_equal(&a->info, &b->info) &&
           inputs_are_equal(&a->info.input, &b->info.input) && a->card == b->card &&
           a->placed == b->placed &&
           (!a->placed || (a->position.x == b->position.x && a->position.y == b->position.y));
}

bool machine_configs_are_equivalent(const MachineConfig *a, const MachineConfig *b)
{
    bool equal = settings_are_equivalent(&a->settings, &b->settings) &&
                 a->monitor_count == b->monitor_count && a->faults.count == b->faults.count;
    for (uint32_t i = 0; equal && i < a->monitor_count; i++) {
        equal = monitors_are_equal(&a->monitors[i], &b->monitors[i]);
    }
    for (size_t i = 0; equal && i < a->faults.count; i++) {
        equal = a->faults.injections[i].kind == b->faults.injections[i].kind &&
                a->faults.injections[i].time_ps == b->faults.injections[i].time_ps;
    }
    return equal;
}
