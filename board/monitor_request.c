#include "board/monitor_request.h"

#include "board/monitor_choice.h"
#include "sim/util/text.h"

bool monitor_request_parse_mode(MonitorRequest *request, const char *text, Error *error)
{
    request->has_mode |= text != NULL;
    return !text || mode_request_parse(text, &request->mode, error);
}

static bool configure_real(MonitorConfig *monitor, const MonitorRequest *request, Error *error)
{
    MonitorInfo *info = &monitor->info;
    const MonitorMode *preferred = monitor_preferred_mode(info);
    const MonitorMode *chosen = NULL;
    if ((request->range.most_hz > 0 && !monitor_choose_range(info, request->range, error)) ||
        !monitor_choose_mode(info, request->has_mode ? &request->mode : NULL, request->range,
                             &chosen, error)) {
        return false;
    }
    if (!request->has_mode && preferred->interlaced) {
        text_append(info->warnings, sizeof info->warnings,
                    "%sit prefers " MODE_FORMAT ", but " NO_INTERLACE_TEXT "; using " MODE_FORMAT,
                    *info->warnings ? "; " : "", MODE_VALUES(preferred), MODE_VALUES(chosen));
    }
    monitor->mode = chosen->timing;
    return true;
}

bool monitor_configure(MonitorConfig *monitor, const MonitorRequest *request, Size usual_size,
                       Error *error)
{
    const RefreshRange range = request->range;
    const ModeRequest mode = request->has_mode ? request->mode : (ModeRequest){.size = usual_size};
    const double usual_hz = range.most_hz > 0 ? range.most_hz : MODE_DEFAULT_REFRESH_HZ;
    monitor->refresh_range = range;
    monitor->info = request->edid;
    if (request->edid.mode_count > 0) {
        return configure_real(monitor, request, error);
    }
    if (mode.interlaced) {
        return FAIL(error, NO_INTERLACE_TEXT "; leave out the i");
    }
    return mode_timing(mode.size.width, mode.size.height,
                       mode.has_rate ? mode.refresh_hz : usual_hz, &monitor->mode, error) &&
           (timing_refresh_hz(&monitor->mode) > range.least_hz ||
            FAIL(error, "%g Hz is below the range of variable refresh; raise the mode's rate",
                 mode.refresh_hz));
}
