#include "analysis/adapter_list.h"

#include <stdlib.h>

#include "api/machine.h"
#include "sim/util/array.h"

enum {
    MAX_PROBED_SAMPLES = 16
};

static bool serves(FsDirect3D direct3d, uint32_t adapter, FsFormat format, FormatUse use)
{
    const FsFormat desktop = FS_FORMAT_X8R8G8B8;
    if (use == USE_DISPLAY) {
        return fs_get_adapter_mode_count(direct3d, adapter, format) > 0;
    }
    if (use == USE_BACK_BUFFER) {
        return format && fs_check_device_type(direct3d, adapter, FS_DEVTYPE_HAL, desktop, format,
                                              true) == FS_OK;
    }
    const uint32_t usage = use == USE_RENDER_TARGET   ? FS_USAGE_RENDERTARGET
                           : use == USE_DEPTH_STENCIL ? FS_USAGE_DEPTHSTENCIL
                                                      : 0;
    return fs_check_device_format(direct3d, adapter, FS_DEVTYPE_HAL, desktop, usage,
                                  FS_RTYPE_TEXTURE, format) == FS_OK;
}

static uint32_t most_samples(FsDirect3D direct3d, uint32_t adapter)
{
    uint32_t samples = MAX_PROBED_SAMPLES;
    while (samples > 1 &&
           fs_check_device_multi_sample_type(direct3d, adapter, FS_DEVTYPE_HAL, FS_FORMAT_X8R8G8B8,
                                             true, samples, NULL) != FS_OK) {
        samples--;
    }
    return samples;
}

/* Returns false if out of memory. */
static bool read_adapter(ListedAdapter *adapter, const Output *output, FsDirect3D direct3d,
                         uint32_t index)
{
    *adapter = (ListedAdapter){output->monitor, output->desktop_mode,
                               .most_samples = most_samples(direct3d, index)};
    fs_get_device_caps(direct3d, index, FS_DEVTYPE_HAL, &adapter->caps);
    size_t capacity = 0;
    AdapterFormat format;
    for (uint32_t i = 0; fs_format_at(i, &format.info) == FS_OK; i++) {
        AdapterFormat *formats =
            array_reserve(adapter->formats, &capacity, (size_t)i + 1, sizeof *formats);
        if (!formats) {
            return false;
        }
        for (FormatUse use = 0; use < USE_COUNT; use++) {
            format.serves[use] = serves(direct3d, index, format.info.format, use);
        }
        adapter->formats = formats;
        formats[adapter->format_count++] = format;
    }
    return true;
}

bool adapter_list_read(AdapterList *list, const MachineConfig *config, const char *machine_name,
                       Error *error)
{
    FsMachine machine = 0;
    FsDirect3D direct3d = 0;
    MachineConfig without_pixels = *config;
    without_pixels.timing_only = true;
    *list = (AdapterList){.machine_name = machine_name, .settings = config->settings};
    if (api_machine_create(&without_pixels, machine_name, &machine, error) != FS_OK) {
        return false;
    }
    bool done = fs_direct3d_create(machine, FS_SDK_VERSION, &direct3d) == FS_OK;
    for (; done && list->count < fs_get_adapter_count(direct3d); list->count++) {
        const uint32_t i = list->count;
        done = read_adapter(&list->adapters[i], &api_machine(machine)->desktop.outputs[i], direct3d,
                            i);
    }
    fs_release(machine);
    return done || FAIL_NO_MEMORY(error);
}

void adapter_list_free(AdapterList *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        free(list->adapters[i].formats);
    }
}
