#include "app/edid_option.h"

#include "board/monitor_choice.h"
#include "display/edid/edid.h"

bool monitor_from_edid(const char *path, const char *mode, const char *vrr, MachineConfig *config,
                       Error *error)
{
    MonitorInfo *monitor = &config->monitor;
    const MonitorMode *chosen = NULL;
    if (!edid_load(path, monitor, error)) {
        return false;
    }
    if (vrr && !monitor_choose_range(monitor, vrr, &config->refresh_range, error)) {
        error_prefix(error, "--vrr %.60s: ", vrr);
        return false;
    }
    if (!monitor_choose_mode(monitor, mode, config->refresh_range, &chosen, error)) {
        error_prefix(error, mode ? "--mode %.60s: " : "%s: ", mode ? mode : path);
        return false;
    }
    config->mode = chosen->timing;
    if (*monitor->warnings) {
        fprintf(stderr, "flipsim: warning: %s: %s\n", path, monitor->warnings);
    }
    const MonitorMode *preferred = monitor_preferred_mode(monitor);
    if (!mode && preferred->interlaced) {
        fprintf(stderr,
                "flipsim: %s prefers " MODE_FORMAT ", but " NO_INTERLACE_TEXT "; using " MODE_FORMAT
                "\n",
                monitor->name, MODE_VALUES(preferred), MODE_VALUES(chosen));
    }
    return true;
}
