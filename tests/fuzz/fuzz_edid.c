/* Any bytes give a well-formed monitor, or a one-line error. */
#include <string.h>

#include "display/edid/edid.h"
#include "display/mode_list.h"
#include "tests/fuzz/fuzz.h"

static void check_axis(TimingAxis axis)
{
    REQUIRE(axis.active > 0);
    REQUIRE(MAX(axis.sync, MAX(axis.front_porch, axis.back_porch)) <= 1U << 17);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    MonitorInfo monitor;
    Error error = {""};
    if (!edid_parse("fuzz", data, size, &monitor, &error)) {
        REQUIRE(error.text[0] && !strchr(error.text, '\n'));
        return 0;
    }
    uint32_t preferred = 0;
    REQUIRE(monitor.mode_count <= MAX_MONITOR_MODES);
    for (uint32_t i = 0; i < monitor.mode_count; i++) {
        const MonitorMode *mode = &monitor.modes[i];
        check_axis(mode->timing.horizontal);
        check_axis(mode->timing.vertical);
        REQUIRE(monitor_mode_hz(mode) > 0);
        REQUIRE(i == 0 || mode[-1].timing.horizontal.active <= mode->timing.horizontal.active);
        preferred += mode->preferred;
    }
    REQUIRE(preferred == 1);
    const MonitorMode *usable =
        mode_list_progressive_for(&monitor, monitor_preferred_mode(&monitor));
    REQUIRE(!usable || !usable->interlaced);
    REQUIRE(monitor.variable_refresh.least_hz <= monitor.variable_refresh.most_hz);
    for (const char *letter = monitor.name; *letter; letter++) {
        REQUIRE(*letter >= ' ' && *letter <= '~');
    }
    return 0;
}
