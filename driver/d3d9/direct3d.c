/* Adapters, their modes and their capabilities. */
#include "driver/d3d9/direct3d.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver/d3d9/chain.h"

enum {
    D3D9B_SDK_VERSION = 31
};

static void destroy(Object *object)
{
    free(object);
}

static FsResult create(FsMachine machine, uint32_t sdk_version, bool ex, FsDirect3D *direct3d)
{
    Host *host = object_find(machine, OBJECT_MACHINE);
    if (!host || !direct3d) {
        return FS_ERR_INVALIDCALL;
    }
    *direct3d = 0;
    if (sdk_version != FS_SDK_VERSION && sdk_version != D3D9B_SDK_VERSION) {
        return refuse_with(host, FS_ERR_NOTAVAILABLE, "Direct3DCreate9", "give FS_SDK_VERSION");
    }
    Direct3D *made = malloc(sizeof *made);
    if (!made) {
        return FS_ERR_OUTOFMEMORY;
    }
    *made = (Direct3D){{OBJECT_DIRECT3D, host, .destroy = destroy}, ex, .caller = host->caller};
    if (made->caller.process_id == 0) {
        made->caller.process_id = ++host->last_process_id;
    }
    return object_get_handle(&made->object, direct3d);
}

FsResult core_direct3d_create(FsMachine machine, uint32_t sdk_version, FsDirect3D *direct3d)
{
    return create(machine, sdk_version, false, direct3d);
}

FsResult core_direct3d_create_ex(FsMachine machine, uint32_t sdk_version, FsDirect3D *direct3d)
{
    return create(machine, sdk_version, true, direct3d);
}

Output *direct3d_output(const Direct3D *direct3d, uint32_t adapter)
{
    VirtualDesktop *desktop = direct3d ? direct3d->object.host->desktop : NULL;
    return desktop && adapter < desktop->output_count ? &desktop->outputs[adapter] : NULL;
}

static const Output *find_output(FsDirect3D direct3d, uint32_t adapter)
{
    return direct3d_output(object_find(direct3d, OBJECT_DIRECT3D), adapter);
}

uint32_t direct3d_group(const Direct3D *direct3d, uint32_t adapter, uint32_t *adapters)
{
    const VirtualDesktop *desktop = direct3d->object.host->desktop;
    uint32_t count = 0;
    for (uint32_t other = 0; other < desktop->output_count; other++) {
        if (desktop->outputs[other].card == desktop->outputs[adapter].card) {
            adapters[count++] = other;
        }
    }
    return count;
}

uint32_t fs_get_adapter_count(FsDirect3D direct3d)
{
    const Direct3D *self = object_find(direct3d, OBJECT_DIRECT3D);
    return self ? self->object.host->desktop->output_count : 0;
}

/* The hardware has no vendor, and the driver is not certified, so those numbers are 0. */
FsResult fs_get_adapter_identifier(FsDirect3D direct3d, uint32_t adapter, uint32_t flags,
                                   FsAdapterIdentifier *identifier)
{
    const Output *output = find_output(direct3d, adapter);
    if (identifier) {
        *identifier = (FsAdapterIdentifier){0};
    }
    if (!output || !identifier || flags & ~(uint32_t)FS_ENUM_WHQL_LEVEL) {
        return FS_ERR_INVALIDCALL;
    }
    *identifier = (FsAdapterIdentifier){"flipsim", .device_id = output->card,
                                        .device_identifier = "flipsim " FS_VERSION};
    snprintf(identifier->description, sizeof identifier->description, "flipsim GPU %u",
             output->card);
    snprintf(identifier->device_name, sizeof identifier->device_name, "\\\\.\\DISPLAY%u",
             adapter + 1);
    char *next = NULL;
    identifier->driver_version = strtoul(FS_VERSION, &next, 10) << 48;
    identifier->driver_version |= strtoul(next + 1, &next, 10) << 32;
    identifier->driver_version |= strtoul(next + 1, &next, 10) << 16;
    return FS_OK;
}

/* A rate within a fiftieth of a hertz below a whole number is meant as that number. */
static FsDisplayMode describe_mode(const VideoTiming *timing, FsFormat format)
{
    return (FsDisplayMode){timing->horizontal.active, timing->vertical.active,
                           (uint32_t)(timing_refresh_hz(timing) + 0.02), format};
}

static bool can_be_set(const Output *output, const MonitorMode *mode)
{
    Error unused;
    const LinkRequest link = link_request(&output->kernel->sim->settings);
    return !mode->interlaced && link_use(link, &output->monitor.input, &mode->timing).fits &&
           miniport_check_source_mode(&output->kernel->miniport, SOURCE_ALONE, &mode->timing,
                                      &unused);
}

/*
 * Returns the mode at `index`, or NULL past the last. Modes that Direct3D cannot tell apart count
 * once.
 */
static const VideoTiming *mode_at(const Output *output, uint32_t index, uint32_t *count)
{
    FsDisplayMode last = {0};
    *count = 0;
    for (uint32_t i = 0; i < output->monitor.mode_count; i++) {
        const MonitorMode *mode = &output->monitor.modes[i];
        const FsDisplayMode next = describe_mode(&mode->timing, 0);
        if (can_be_set(output, mode) && (next.width != last.width || next.height != last.height ||
                                         next.refresh_rate != last.refresh_rate)) {
            last = next;
            if ((*count)++ == index) {
                return &mode->timing;
            }
        }
    }
    return NULL;
}

const VideoTiming *output_find_mode(const Output *output, uint32_t width, uint32_t height,
                                    uint32_t rate_hz)
{
    const double wanted_hz = timing_refresh_hz(&output->desktop_mode);
    const VideoTiming *best = NULL;
    for (uint32_t i = 0; i < output->monitor.mode_count; i++) {
        const MonitorMode *mode = &output->monitor.modes[i];
        const FsDisplayMode seen = describe_mode(&mode->timing, 0);
        if (seen.width == width && seen.height == height &&
            (rate_hz == 0 || seen.refresh_rate == rate_hz) && can_be_set(output, mode) &&
            (!best || fabs(timing_refresh_hz(&mode->timing) - wanted_hz) <
                          fabs(timing_refresh_hz(best) - wanted_hz))) {
            best = &mode->timing;
        }
    }
    return best;
}

bool output_link_refuses(const Output *output, uint32_t width, uint32_t height, uint32_t rate_hz,
                         Error *error)
{
    for (uint32_t i = 0; i < output->monitor.mode_count; i++) {
        const MonitorMode *mode = &output->monitor.modes[i];
        const FsDisplayMode seen = describe_mode(&mode->timing, 0);
        if (!mode->interlaced && seen.width == width && seen.height == height &&
            (rate_hz == 0 || seen.refresh_rate == rate_hz)) {
            return !link_check(&output->kernel->sim->settings, &output->monitor, &mode->timing,
                               error);
        }
    }
    return false;
}

uint32_t fs_get_adapter_mode_count(FsDirect3D direct3d, uint32_t adapter, FsFormat format)
{
    const Output *output = find_output(direct3d, adapter);
    uint32_t count = 0;
    if (output && d3d_format_is_display(format)) {
        mode_at(output, UINT32_MAX, &count);
    }
    return count;
}

FsResult fs_enum_adapter_modes(FsDirect3D direct3d, uint32_t adapter, FsFormat format,
                               uint32_t index, FsDisplayMode *mode)
{
    const Output *output = find_output(direct3d, adapter);
    uint32_t unused = 0;
    const VideoTiming *timing =
        output && d3d_format_is_display(format) ? mode_at(output, index, &unused) : NULL;
    if (!timing || !mode) {
        return FS_ERR_INVALIDCALL;
    }
    *mode = describe_mode(timing, format);
    return FS_OK;
}

FsDisplayMode output_display_mode(const Host *host, const Output *output)
{
    const Chain *owner = chain_owning(host, output);
    return describe_mode(&output->compositor.display->mode,
                         owner ? d3d_display_format_of(owner->parameters.back_buffer_format)
                               : FS_FORMAT_X8R8G8B8);
}

FsResult fs_get_adapter_display_mode(FsDirect3D direct3d, uint32_t adapter, FsDisplayMode *mode)
{
    const Direct3D *self = object_find(direct3d, OBJECT_DIRECT3D);
    const Output *output = direct3d_output(self, adapter);
    if (!output || !mode) {
        return FS_ERR_INVALIDCALL;
    }
    *mode = output_display_mode(self->object.host, output);
    return FS_OK;
}

FsResult fs_get_adapter_monitor(FsDirect3D direct3d, uint32_t adapter, FsMonitor *monitor)
{
    const Output *output = find_output(direct3d, adapter);
    if (!output || !monitor) {
        return FS_ERR_INVALIDCALL;
    }
    const VideoTiming *mode = &output->compositor.display->mode;
    const Rect rect = output_rect(output);
    *monitor = (FsMonitor){.rect = {rect.left, rect.top, rect.right, rect.bottom},
                           timing_refresh_hz(mode)};
    snprintf(monitor->name, sizeof monitor->name, "%s", output->monitor.name);
    return FS_OK;
}

FsResult core_register_software_device(FsDirect3D direct3d, const FsSoftwareDevice *software)
{
    Direct3D *self = object_find(direct3d, OBJECT_DIRECT3D);
    if (!self || !software) {
        return FS_ERR_INVALIDCALL;
    }
    if (self->software.fill || !software->fill || !software->clear_depth || !software->blt) {
        return refuse(self->object.host, "RegisterSoftwareDevice",
                      "give one table, once, with every function");
    }
    self->software = *software;
    return FS_OK;
}
