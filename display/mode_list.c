#include "display/mode_list.h"

#include <math.h>
#include <string.h>

#define SAME_RATE_HZ 0.0005

static int compare(const MonitorMode *a, const MonitorMode *b)
{
    const Size first = monitor_mode_size(a);
    const Size second = monitor_mode_size(b);
    const double faster_hz = monitor_mode_hz(a) - monitor_mode_hz(b);
    if (first.width != second.width) {
        return first.width < second.width ? -1 : 1;
    }
    if (first.height != second.height) {
        return first.height < second.height ? -1 : 1;
    }
    if (fabs(faster_hz) >= SAME_RATE_HZ) {
        return faster_hz < 0 ? -1 : 1;
    }
    return (int)a->interlaced - (int)b->interlaced;
}

bool mode_list_add(MonitorInfo *monitor, MonitorMode mode)
{
    MonitorMode *modes = monitor->modes;
    for (uint32_t i = 0; mode.preferred && i < monitor->mode_count; i++) {
        modes[i].preferred = false;
    }
    uint32_t at = 0;
    while (at < monitor->mode_count && compare(&modes[at], &mode) < 0) {
        at++;
    }
    const bool is_listed = at < monitor->mode_count && compare(&modes[at], &mode) == 0;
    if (is_listed || monitor->mode_count == MAX_MONITOR_MODES) {
        if (mode.preferred) {
            modes[MIN(at, MAX_MONITOR_MODES - 1)] = mode;
        }
        return is_listed;
    }
    memmove(&modes[at + 1], &modes[at], (monitor->mode_count++ - at) * sizeof mode);
    modes[at] = mode;
    return true;
}

const MonitorMode *mode_list_nearest(const MonitorInfo *monitor, Size size, double refresh_hz)
{
    const MonitorMode *best = NULL;
    for (uint32_t i = 0; i < monitor->mode_count; i++) {
        const MonitorMode *mode = &monitor->modes[i];
        if (!mode->interlaced && monitor_mode_has_size(mode, size) &&
            (!best ||
             fabs(monitor_mode_hz(mode) - refresh_hz) < fabs(monitor_mode_hz(best) - refresh_hz))) {
            best = mode;
        }
    }
    return best;
}

/* The rate counts too, or a television's 1080i mode would be replaced by its 24 Hz film mode. */
static int similarity(const MonitorMode *candidate, const MonitorMode *mode)
{
    const Size size = monitor_mode_size(candidate);
    const Size limit = monitor_mode_size(mode);
    const bool fits = size.width <= limit.width && size.height <= limit.height;
    const bool keeps_up = monitor_mode_hz(candidate) > 0.75 * monitor_mode_hz(mode);
    return 2 * fits + keeps_up;
}

const MonitorMode *mode_list_progressive_for(const MonitorInfo *monitor, const MonitorMode *mode)
{
    if (!mode->interlaced) {
        return mode;
    }
    const MonitorMode *best = NULL;
    uint64_t best_pixels = 0;
    for (uint32_t i = 0; i < monitor->mode_count; i++) {
        const MonitorMode *candidate = &monitor->modes[i];
        const Size size = monitor_mode_size(candidate);
        const uint64_t pixels = (uint64_t)size.width * size.height;
        const int gain = best ? similarity(candidate, mode) - similarity(best, mode) : 1;
        if (!candidate->interlaced && (gain > 0 || (gain == 0 && pixels > best_pixels))) {
            best = candidate;
            best_pixels = pixels;
        }
    }
    return best ? mode_list_nearest(monitor, monitor_mode_size(best), monitor_mode_hz(mode)) : NULL;
}
