#include "api/trace_header.h"

#include <inttypes.h>

#include "flipsim/version.h"
#include "sim/util/text.h"
#include "traces/language/writing.h"

static void write_timing(TextBuffer *out, const VideoTiming *timing)
{
    text_buffer_print(out, " timing=%" PRIu64, timing->pixel_clock_hz);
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

static void write_count(TextBuffer *out, const char *name, uint32_t count)
{
    if (count > 0) {
        text_buffer_print(out, " %s=%u", name, count);
    }
}

/* Writes a `monitor` statement except for its position, which the caller adds on the same line. */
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
        write_count(out, "offers-bits", info->input.bits_per_component);
        write_count(out, "offers-tmds-mhz", info->input.tmds_mhz);
        write_count(out, "offers-frl", info->input.frl_code);
        write_count(out, "offers-dsc-frl", info->input.dsc_frl_code);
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
    for (uint32_t i = 0; i < config->monitor_count; i++) {
        const MonitorConfig *monitor = &config->monitors[i];
        write_monitor(out, &monitor->mode, monitor->refresh_range, &monitor->info);
        if (i > 0) {
            text_buffer_print(out, " card=%u", monitor->card);
        }
        if (monitor->placed) {
            text_buffer_print(out, " at=%d,%d", monitor->position.x, monitor->position.y);
        }
        write_offers(out, &monitor->info);
    }
    for (size_t i = 0; i < config->faults.count; i++) {
        const Injection *fault = &config->faults.injections[i];
        text_buffer_print(out, "fault %s %s\n", injection_name(fault->kind),
                          text_from_time(fault->time_ps).text);
    }
}

void trace_header_write(const TraceHeader *header, TextBuffer *out)
{
    text_buffer_print(out, "recorded version=" FS_VERSION " machine=");
    write_text(out, &type_verbatim, text_file_name(header->machine_name));
    text_buffer_print(out, "\n");
    write_machine(header->config, out);
    text_buffer_print(out, "%s", header->options ? header->options : "");
    text_buffer_print(out, "duration %s\n", header->ends_with_script ? "script" : "forever");
    if (header->time_origin_s != 0) {
        text_buffer_print(out, "time-origin %s\n", text_from_number(header->time_origin_s).text);
    }
}
