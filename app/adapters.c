/* flipsim adapters: what an application would find on this machine. */
#include "api/machine.h"
#include "app/commands.h"
#include "app/outputs.h"
#include "app/report/adapter_abilities.h"
#include "app/report/json.h"
#include "board/machine_files.h"

typedef struct AdapterListing {
    const char *name;
    const MonitorInfo *monitor;
    const VideoTiming *current;
    FsDirect3D direct3d;
    uint32_t index;
} AdapterListing;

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

static json_t *json_from_adapter(const AdapterListing *adapter)
{
    const MonitorInfo *monitor = adapter->monitor;
    json_t *modes = json_array();
    for (uint32_t i = 0; i < monitor->mode_count; i++) {
        modes = json_with_item(modes, json_from_monitor_mode(&monitor->modes[i]));
    }
    /* clang-format off */
    return json_pack("{s{ss so so ss?} so so so so}",
        "monitor",
            "name", monitor->name,
            "rate_limits", json_from_range(monitor->rate_limits),
            "variable_refresh", json_from_range(monitor->variable_refresh),
            "warnings", *monitor->warnings ? monitor->warnings : NULL,
        "current_mode", json_from_mode(adapter->current),
        "modes", modes,
        "formats", json_from_formats(adapter->direct3d, adapter->index),
        "caps", json_from_caps(adapter->direct3d, adapter->index));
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

static void print_mode(FILE *out, const MonitorMode *mode)
{
    const TimingAxis across = mode->timing.horizontal;
    const TimingAxis down = mode->timing.vertical;
    char size[32];
    snprintf(size, sizeof size, "%ux%u%s", across.active, down.active, mode->interlaced ? "i" : "");
    fprintf(out, "  %-11s %8.3f %9.3f  %7u %4u %4u  %7u %4u %4u%s\n", size, monitor_mode_hz(mode),
            mode->timing.pixel_clock_hz / 1e6, across.front_porch, across.sync, across.back_porch,
            down.front_porch, down.sync, down.back_porch, mode->preferred ? "  preferred" : "");
}

static void print_adapter(FILE *out, const AdapterListing *adapter)
{
    const MonitorInfo *monitor = adapter->monitor;
    const VideoTiming *current = adapter->current;
    fprintf(out, "%sAdapter %u: %s\n  %-17s %s\n", adapter->index ? "\n" : "", adapter->index,
            adapter->name, "Monitor", monitor->name);
    fprintf(out, "  %-17s %ux%u at %.3f Hz\n", "Current mode", current->horizontal.active,
            current->vertical.active, timing_refresh_hz(current));
    print_range(out, "Rate limits", monitor->rate_limits);
    print_range(out, "Variable refresh", monitor->variable_refresh);
    print_abilities(out, adapter->direct3d, adapter->index);
    fprintf(out, "\n  %-11s %8s %9s  %s  %s\n", "mode", "Hz", "MHz", "H front sync back",
            "V front sync back");
    for (uint32_t i = 0; i < monitor->mode_count; i++) {
        print_mode(out, &monitor->modes[i]);
    }
}

static json_t *json_from_adapters(const AdapterListing *adapters, size_t count)
{
    json_t *items = json_array();
    for (size_t i = 0; i < count; i++) {
        items = json_with_item(items, json_from_adapter(&adapters[i]));
    }
    return json_pack("{si so}", "version", JSON_FORMAT_VERSION, "adapters", items);
}

static bool write_adapters(const Options *options, const AdapterListing *adapters, size_t count,
                           Error *error)
{
    Outputs outputs;
    bool done = outputs_open(&outputs, options, NULL, error);
    FILE *json = outputs_stream(&outputs, OUTPUT_JSON);
    done = done &&
           (!json || json_write_document(json_from_adapters(adapters, count), json, error)) &&
           outputs_commit(&outputs, error);
    for (size_t i = 0; done && i < count; i++) {
        print_adapter(outputs_summary_stream(&outputs), &adapters[i]);
    }
    outputs_discard(&outputs);
    return done;
}

ExitStatus adapters_command(const Options *options, Error *error)
{
    FsMachine machine = 0;
    FsDirect3D direct3d = 0;
    AdapterListing adapters[MAX_OUTPUTS];
    MachineConfig config = options->config;
    const SetupChange *change = &options->run.change;
    const char *machine_name = change->machine_name ? change->machine_name : DEFAULT_MACHINE;
    if (*config.monitors[0].info.warnings) {
        Error warning;
        error_set(&warning, "%s: %s", change->monitor.edid_path, config.monitors[0].info.warnings);
        fprintf(stderr, "flipsim: warning: %s\n", warning.text);
    }
    config.timing_only = true;
    bool done = api_machine_create(&config, machine_name, &machine, error) == FS_OK &&
                (fs_direct3d_create(machine, FS_SDK_VERSION, &direct3d) == FS_OK ||
                 FAIL(error, NO_MEMORY_TEXT));
    const uint32_t count = fs_get_adapter_count(direct3d);
    for (uint32_t i = 0; i < count; i++) {
        const Output *output = &api_machine(machine)->desktop.outputs[i];
        adapters[i] =
            (AdapterListing){machine_name, &output->monitor, &output->desktop_mode, direct3d, i};
    }
    done = done && write_adapters(options, adapters, count, error);
    fs_release(machine);
    return exit_status(done);
}
