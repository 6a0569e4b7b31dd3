/* flipsim adapters: what an application would find on this machine. */
#include "analysis/adapter_list.h"
#include "app/commands.h"
#include "app/outputs.h"
#include "app/report/adapter_abilities.h"
#include "app/report/json.h"
#include "app/report/link_report.h"
#include "board/machine_files.h"

static json_t *json_from_range(RefreshRange range)
{
    return range.most_hz > 0
               ? json_pack("{sf sf}", "least_hz", range.least_hz, "most_hz", range.most_hz)
               : json_null();
}

static json_t *json_from_axis(TimingAxis axis)
{
    return json_pack("{si si si si}", "front_porch", (int)axis.front_porch, "sync", (int)axis.sync,
                     "back_porch", (int)axis.back_porch, "total", (int)timing_total(axis));
}

static json_t *json_from_monitor_mode(const MonitorMode *mode)
{
    const VideoTiming *timing = &mode->timing;
    /* clang-format off */
    return json_pack("{si si sb sf sb sI so so}",
        "width", (int)timing->horizontal.active,
        "height", (int)timing->vertical.active,
        "interlaced", mode->interlaced,
        "refresh_hz", monitor_mode_hz(mode),
        "preferred", mode->preferred,
        "pixel_clock_hz", (json_int_t)timing->pixel_clock_hz,
        "horizontal", json_from_axis(timing->horizontal),
        "vertical", json_from_axis(timing->vertical));
    /* clang-format on */
}

static json_t *json_from_adapter(const ListedAdapter *adapter, const Settings *settings)
{
    const MonitorInfo *monitor = &adapter->monitor;
    json_t *modes = json_array();
    for (uint32_t i = 0; i < monitor->mode_count; i++) {
        const MonitorMode *mode = &monitor->modes[i];
        const bool fits = link_use(link_request(settings), &monitor->input, &mode->timing).fits;
        modes = json_with_item(
            modes, json_with_member(json_from_monitor_mode(mode), "fits_link", json_boolean(fits)));
    }
    /* clang-format off */
    return json_pack("{s{ss so so so ss?} so so so so so}",
        "monitor",
            "name", monitor->name,
            "input", json_from_monitor_input(&monitor->input),
            "rate_limits", json_from_range(monitor->rate_limits),
            "variable_refresh", json_from_range(monitor->variable_refresh),
            "warnings", *monitor->warnings ? monitor->warnings : NULL,
        "current_mode", json_from_mode(&adapter->current_mode),
        "link", json_from_link(settings, &monitor->input, &adapter->current_mode),
        "modes", modes,
        "formats", json_from_formats(adapter),
        "caps", json_from_caps(adapter));
    /* clang-format on */
}

static void print_range(FILE *out, const char *label, RefreshRange range)
{
    if (range.most_hz > 0) {
        fprintf(out, "  %-17s %g-%g Hz\n", label, range.least_hz, range.most_hz);
    } else {
        fprintf(out, "  %-17s none\n", label);
    }
}

static void print_mode(FILE *out, const MonitorMode *mode, bool fits_link)
{
    const TimingAxis across = mode->timing.horizontal;
    const TimingAxis down = mode->timing.vertical;
    char size[32];
    snprintf(size, sizeof size, "%ux%u%s", across.active, down.active, mode->interlaced ? "i" : "");
    fprintf(out, "  %-11s %8.3f %9.3f  %7u %4u %4u  %7u %4u %4u%s%s\n", size, monitor_mode_hz(mode),
            (double)mode->timing.pixel_clock_hz / 1e6, across.front_porch, across.sync,
            across.back_porch, down.front_porch, down.sync, down.back_porch,
            mode->preferred ? "  preferred" : "", fits_link ? "" : "  exceeds the link");
}

static void print_adapter(FILE *out, const AdapterList *list, uint32_t index)
{
    const ListedAdapter *adapter = &list->adapters[index];
    const MonitorInfo *monitor = &adapter->monitor;
    const VideoTiming *current = &adapter->current_mode;
    fprintf(out, "%sAdapter %u: %s\n  %-17s %s\n", index ? "\n" : "", index, list->machine_name,
            "Monitor", monitor->name);
    fprintf(out, "  %-17s %ux%u at %.3f Hz\n", "Current mode", current->horizontal.active,
            current->vertical.active, timing_refresh_hz(current));
    fprintf(out, "  %-17s ", "Link");
    print_link(out, &list->settings, &monitor->input, current);
    fprintf(out, "  %-17s ", "Input");
    print_monitor_input(out, &monitor->input);
    print_range(out, "Rate limits", monitor->rate_limits);
    print_range(out, "Variable refresh", monitor->variable_refresh);
    print_abilities(out, adapter);
    fprintf(out, "\n  %-11s %8s %9s  %s  %s\n", "mode", "Hz", "MHz", "H front sync back",
            "V front sync back");
    for (uint32_t i = 0; i < monitor->mode_count; i++) {
        const MonitorMode *mode = &monitor->modes[i];
        print_mode(out, mode,
                   link_use(link_request(&list->settings), &monitor->input, &mode->timing).fits);
    }
}

static json_t *json_from_adapters(const AdapterList *list)
{
    json_t *items = json_array();
    for (uint32_t i = 0; i < list->count; i++) {
        items = json_with_item(items, json_from_adapter(&list->adapters[i], &list->settings));
    }
    return json_pack("{si so}", "version", JSON_FORMAT_VERSION, "adapters", items);
}

static bool write_adapters(const Options *options, const AdapterList *list, Error *error)
{
    Outputs outputs;
    bool done = outputs_open(&outputs, options, NULL, error);
    FILE *json = outputs_stream(&outputs, OUTPUT_JSON);
    done = done && (!json || json_write_document(json_from_adapters(list), json, error)) &&
           outputs_commit(&outputs, error);
    for (uint32_t i = 0; done && i < list->count; i++) {
        print_adapter(outputs_summary_stream(&outputs), list, i);
    }
    outputs_discard(&outputs);
    return done;
}

ExitStatus adapters_command(const Options *options, Error *error)
{
    const MonitorInfo *first = &options->config.monitors[0].info;
    const SetupChange *change = &options->run.change;
    const char *machine_name = change->machine_name ? change->machine_name : DEFAULT_MACHINE;
    if (*first->warnings) {
        Error warning;
        error_set(&warning, "%s: %s", change->monitor.edid_path, first->warnings);
        fprintf(stderr, "flipsim: warning: %s\n", warning.text);
    }
    AdapterList list;
    const bool done = adapter_list_read(&list, &options->config, machine_name, error) &&
                      write_adapters(options, &list, error);
    adapter_list_free(&list);
    return exit_status(done);
}
