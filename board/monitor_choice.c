#include "board/monitor_choice.h"

#include <math.h>

#include "display/edid/parser.h"
#include "display/raster.h"
#include "sim/util/text.h"

#define SAME_RATE_HZ 0.001

static bool has_rate(const MonitorMode *mode, double refresh_hz)
{
    return fabs(refresh_hz / monitor_mode_hz(mode) - 1) <= MODE_RATE_TOLERANCE;
}

/* A monitor with a G-SYNC module, for one, varies its rate without saying so in its EDID. */
static bool assume_range(MonitorInfo *monitor, RefreshRange range, Error *error)
{
    double fastest_hz = monitor->rate_limits.most_hz;
    for (uint32_t i = 0; i < monitor->mode_count; i++) {
        fastest_hz = MAX(fastest_hz, monitor_mode_hz(&monitor->modes[i]));
    }
    if (range.most_hz > fastest_hz * (1 + MODE_RATE_TOLERANCE)) {
        return FAIL(error, "%s runs at up to %.5g Hz; give a range below that, or leave out --edid",
                    monitor->name, fastest_hz);
    }
    edid_warn(monitor, "the EDID states no variable refresh, so %g-%g Hz is assumed",
              range.least_hz, range.most_hz);
    return true;
}

bool monitor_choose_range(MonitorInfo *monitor, RefreshRange range, Error *error)
{
    const RefreshRange limits = monitor->variable_refresh;
    if (limits.most_hz == 0) {
        return assume_range(monitor, range, error);
    }
    return (range.least_hz >= limits.least_hz && range.most_hz <= limits.most_hz) ||
           FAIL(error, "%s varies from %g to %g Hz; give a range within that", monitor->name,
                limits.least_hz, limits.most_hz);
}

static bool refuse_interlaced(const MonitorInfo *monitor, const MonitorMode *mode, Error *error)
{
    const MonitorMode *other = mode_list_progressive_for(monitor, mode);
    if (!other) {
        return FAIL(error,
                    "%s has only interlaced modes, and " NO_INTERLACE_TEXT "; leave out --edid",
                    monitor->name);
    }
    return FAIL(error,
                MODE_FORMAT " is interlaced, and " NO_INTERLACE_TEXT "; use --mode " MODE_FORMAT,
                MODE_VALUES(mode), MODE_VALUES(other));
}

static bool refuse_size(const MonitorInfo *monitor, Error *error)
{
    char sizes[800] = "";
    Size last = {0};
    for (uint32_t i = monitor->mode_count; i-- > 0;) {
        const MonitorMode *mode = &monitor->modes[i];
        if (!mode->interlaced && !monitor_mode_has_size(mode, last)) {
            last = monitor_mode_size(mode);
            text_append(sizes, sizeof sizes, "%s%ux%u", *sizes ? ", " : "", last.width,
                        last.height);
        }
    }
    return FAIL(error, "%s has no such size; choose from %s", monitor->name, sizes);
}

/* Says why no progressive mode answers the request, and what would. */
static bool refuse(const MonitorInfo *monitor, ModeRequest request, Error *error)
{
    char rates[800] = "";
    const MonitorMode *interlaced = NULL;
    for (uint32_t i = 0; i < monitor->mode_count; i++) {
        const MonitorMode *mode = &monitor->modes[i];
        if (!monitor_mode_has_size(mode, request.size)) {
            continue;
        }
        if (!mode->interlaced) {
            text_append(rates, sizeof rates, "%s%.5g", *rates ? ", " : "", monitor_mode_hz(mode));
        } else if (has_rate(mode, request.refresh_hz)) {
            return refuse_interlaced(monitor, mode, error);
        } else {
            interlaced = mode;
        }
    }
    if (interlaced && (request.interlaced || !*rates)) {
        return refuse_interlaced(monitor, interlaced, error);
    }
    if (request.interlaced) {
        return FAIL(error, NO_INTERLACE_TEXT "; leave out the i");
    }
    return *rates ? FAIL(error, "%s has no such rate at %ux%u; choose from %s Hz", monitor->name,
                         request.size.width, request.size.height, rates)
                  : refuse_size(monitor, error);
}

/* Someone who asks for 59.94 Hz means it, if the monitor has that as well as 60. */
static const MonitorMode *nearest_mode(const MonitorInfo *monitor, ModeRequest request)
{
    const MonitorMode *best = mode_list_nearest(monitor, request.size, request.refresh_hz);
    for (uint32_t i = 0; best && request.has_rate && i < monitor->fractional_mode_count; i++) {
        const MonitorMode *mode = &monitor->fractional_modes[i];
        if (monitor_mode_has_size(mode, request.size) &&
            fabs(monitor_mode_hz(mode) - request.refresh_hz) + SAME_RATE_HZ <
                fabs(monitor_mode_hz(best) - request.refresh_hz)) {
            best = mode;
        }
    }
    return best;
}

bool monitor_choose_mode(const MonitorInfo *monitor, const ModeRequest *asked, RefreshRange range,
                         const MonitorMode **chosen, Error *error)
{
    const MonitorMode *preferred = monitor_preferred_mode(monitor);
    const MonitorMode *usual = mode_list_progressive_for(monitor, preferred);
    if (!usual) {
        return refuse_interlaced(monitor, preferred, error);
    }
    ModeRequest request = asked ? *asked : (ModeRequest){.size = monitor_mode_size(usual)};
    if (!request.has_rate) {
        request.refresh_hz = range.most_hz > 0 ? range.most_hz : monitor_mode_hz(preferred);
    }
    *chosen = nearest_mode(monitor, request);
    if (!*chosen || request.interlaced ||
        (request.has_rate && !has_rate(*chosen, request.refresh_hz))) {
        return refuse(monitor, request, error);
    }
    if (!raster_can_run(&(*chosen)->timing)) {
        return FAIL(error,
                    "the display engine cannot scan the timing of " MODE_FORMAT
                    "; choose another with --mode",
                    MODE_VALUES(*chosen));
    }
    return monitor_mode_hz(*chosen) > range.least_hz ||
           FAIL(error, MODE_FORMAT " is below the range of --vrr; choose a faster mode",
                MODE_VALUES(*chosen));
}
