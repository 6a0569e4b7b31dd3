#include "display/edid/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "display/mode_list.h"
#include "sim/util/text.h"

/* Smaller detailed timings are padding, such as a descriptor filled with 01. */
#define LEAST_SIDE 64

void edid_warn(MonitorInfo *monitor, const char *format, ...)
{
    char text[sizeof monitor->warnings];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!strstr(monitor->warnings, text)) {
        text_append(monitor->warnings, sizeof monitor->warnings, "%s%s",
                    *monitor->warnings ? "; " : "", text);
    }
}

void edid_add_timing(EdidParser *parser, const StandardTiming *timing, Claim claim)
{
    MonitorMode mode;
    if (!timing || timing->pixel_clock_khz == 0 ||
        MIN(timing->horizontal.active, timing->vertical.active) < LEAST_SIDE) {
        return;
    }
    if (!standard_timing_to_mode(timing, &mode)) {
        edid_warn(parser->monitor, "modes with a pixel clock above %u MHz are left out",
                  UINT32_MAX / 1000000);
        return;
    }
    mode.preferred = claim > parser->best_claim;
    parser->best_claim = MAX(parser->best_claim, claim);
    if (!mode_list_add(parser->monitor, mode)) {
        edid_warn(parser->monitor, "only %d modes are kept", MAX_MONITOR_MODES);
    }
}

void edid_add_variable_refresh(EdidParser *parser, uint32_t least_hz, uint32_t most_hz)
{
    RefreshRange *range = &parser->monitor->variable_refresh;
    if (least_hz > 0 && least_hz < most_hz &&
        (most_hz > range->most_hz || (most_hz == range->most_hz && least_hz < range->least_hz))) {
        *range = (RefreshRange){least_hz, most_hz};
    }
}

void edid_set_name(EdidParser *parser, Bytes text)
{
    char *name = parser->monitor->name;
    if (*name) {
        return;
    }
    size_t length = 0;
    for (; length + 1 < sizeof parser->monitor->name && byte_at(text, length) >= ' '; length++) {
        name[length] = (char)(byte_at(text, length) <= '~' ? byte_at(text, length) : '?');
    }
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    name[length] = '\0';
}

TimingAxis edid_axis(uint32_t active, uint32_t blank, uint32_t front_porch, uint32_t sync)
{
    TimingAxis axis = {.active = active, .front_porch = MIN(front_porch, blank)};
    axis.sync = MIN(sync, blank - axis.front_porch);
    axis.back_porch = blank - axis.front_porch - axis.sync;
    return axis;
}
