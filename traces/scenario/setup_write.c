/* A setup as the header of a trace. */
#include "traces/scenario/setup.h"

#include "flipsim/version.h"
#include "traces/language/writing.h"

static void write_timing(TextBuffer *out, const VideoTiming *timing)
{
    text_buffer_print(out, " timing=%u", timing->pixel_clock_hz);
    for (size_t i = 0; i < 2; i++) {
        const TimingAxis axis = i == 0 ? timing->horizontal : timing->vertical;
        text_buffer_print(out, ",%u,%u,%u,%u", axis.active, axis.front_porch, axis.sync,
                          axis.back_porch);
    }
}

static void write_range(TextBuffer *out, const char *name, RefreshRange range)
{
    if (range.most_hz > 0) {
        text_buffer_print(out, " %s=%s-%s", name, text_from_number(range.least_hz).text,
                          text_from_number(range.most_hz).text);
    }
}

/* All but where it stands, which follows on the same line. */
static void write_monitor(TextBuffer *out, const VideoTiming *mode, RefreshRange range,
                          const MonitorInfo *info)
{
    text_buffer_print(out, "monitor");
    write_timing(out, mode);
    write_range(out, "vrr", range);
    if (info->mode_count > 0) {
        text_buffer_print(out, " name=");
        write_text(out, &type_verbatim, info->name);
        write_range(out, "offers-vrr", info->variable_refresh);
        write_range(out, "offers-rates", info->rate_limits);
    }
}

static void write_offers(TextBuffer *out, const MonitorInfo *info)
{
    for (const MonitorMode *mode = info->modes; mode < info->modes + info->mode_count; mode++) {
        text_buffer_print(out, "\noffer");
        write_timing(out, &mode->timing);
        text_buffer_print(out, "%s%s", mode->interlaced ? " interlaced" : "",
                          mode->preferred ? " preferred" : "");
    }
    text_buffer_print(out, "\n");
}

static void write_machine(const MachineConfig *config, TextBuffer *out)
{
    size_t count = 0;
    const SettingInfo *table = settings_table(&count);
    for (const SettingInfo *info = table; info < table + count; info++) {
        text_buffer_print(out, "machine-set %s=%s\n", info->name,
                          setting_value_text(&config->settings, info).text);
    }
    write_monitor(out, &config->mode, config->refresh_range, &config->monitor);
    write_offers(out, &config->monitor);
    for (uint32_t i = 0; i < config->more_monitor_count; i++) {
        const MonitorConfig *more = &config->more_monitors[i];
        write_monitor(out, &more->mode, more->refresh_range, &more->monitor);
        text_buffer_print(out, " card=%u", more->card);
        if (more->placed) {
            text_buffer_print(out, " at=%d,%d", more->position.x, more->position.y);
        }
        write_offers(out, &more->monitor);
    }
    for (size_t i = 0; i < config->faults.count; i++) {
        const Injection *fault = &config->faults.injections[i];
        text_buffer_print(out, "fault %s %s\n", injection_name(fault->kind),
                          text_from_time(fault->time_ps).text);
    }
}

static void write_overrides(const ConfigChange *overrides, TextBuffer *out)
{
    text_buffer_print(out, "%s", overrides->given ? "options" : "");
    for (size_t i = 0; config_parameters[i].name; i++) {
        if (overrides->given >> i & 1) {
            text_buffer_print(out, " %s=%s", config_parameters[i].name,
                              config_value_text(&overrides->config, &config_parameters[i]).text);
        }
    }
    text_buffer_print(out, "%s", overrides->given ? "\n" : "");
}

void setup_write(const Setup *setup, TextBuffer *out)
{
    text_buffer_print(out, "recorded version=" FS_VERSION " machine=");
    write_text(out, &type_verbatim, setup->machine_name);
    text_buffer_print(out, "\n");
    write_machine(&setup->config, out);
    write_overrides(&setup->overrides, out);
    text_buffer_print(out, "duration %s\n", setup->ends_with_script ? "script" : "forever");
    if (setup->time_origin_s != 0) {
        text_buffer_print(out, "time-origin %s\n", text_from_number(setup->time_origin_s).text);
    }
}
