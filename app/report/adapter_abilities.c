#include "app/report/adapter_abilities.h"

#include <string.h>

#include "app/report/json.h"

enum {
    MOST_SAMPLES = 16,
    LABEL_COLUMNS = 19,
    LINE_COLUMNS = 100,
};

typedef enum Use {
    USE_DISPLAY,
    USE_BACK_BUFFER,
    USE_RENDER_TARGET,
    USE_DEPTH_STENCIL,
    USE_TEXTURE,
    USE_COUNT
} Use;

static const struct {
    const char *key, *label;
    uint32_t usage;
} uses[USE_COUNT] = {
    [USE_DISPLAY] = {"display", "Display", 0},
    [USE_BACK_BUFFER] = {"back_buffer", "Back buffer", 0},
    [USE_RENDER_TARGET] = {"render_target", "Render target", FS_USAGE_RENDERTARGET},
    [USE_DEPTH_STENCIL] = {"depth_stencil", "Depth/stencil", FS_USAGE_DEPTHSTENCIL},
    [USE_TEXTURE] = {"texture", "Texture", 0},
};

static bool serves(FsDirect3D direct3d, uint32_t adapter, FsFormat format, Use use)
{
    const FsFormat desktop = FS_FORMAT_X8R8G8B8;
    if (use == USE_DISPLAY) {
        return fs_get_adapter_mode_count(direct3d, adapter, format) > 0;
    }
    if (use == USE_BACK_BUFFER) {
        return format && fs_check_device_type(direct3d, adapter, FS_DEVTYPE_HAL, desktop, format,
                                              true) == FS_OK;
    }
    return fs_check_device_format(direct3d, adapter, FS_DEVTYPE_HAL, desktop, uses[use].usage,
                                  FS_RTYPE_TEXTURE, format) == FS_OK;
}

static uint32_t most_samples(FsDirect3D direct3d, uint32_t adapter)
{
    uint32_t samples = MOST_SAMPLES;
    while (samples > 1 &&
           fs_check_device_multi_sample_type(direct3d, adapter, FS_DEVTYPE_HAL, FS_FORMAT_X8R8G8B8,
                                             true, samples, NULL) != FS_OK) {
        samples--;
    }
    return samples;
}

static FsCaps caps_of(FsDirect3D direct3d, uint32_t adapter)
{
    FsCaps caps = {0};
    fs_get_device_caps(direct3d, adapter, FS_DEVTYPE_HAL, &caps);
    return caps;
}

json_t *json_from_caps(FsDirect3D direct3d, uint32_t adapter)
{
    const FsCaps caps = caps_of(direct3d, adapter);
    /* clang-format off */
    return json_pack("{si si si si si sI si si si}",
        "max_texture_width", (int)caps.max_texture_width,
        "max_texture_height", (int)caps.max_texture_height,
        "max_volume_extent", (int)caps.max_volume_extent,
        "max_samples", (int)most_samples(direct3d, adapter),
        "num_simultaneous_rts", (int)caps.num_simultaneous_rts,
        "presentation_intervals", (json_int_t)caps.presentation_intervals,
        "master_adapter_ordinal", (int)caps.master_adapter_ordinal,
        "adapter_ordinal_in_group", (int)caps.adapter_ordinal_in_group,
        "number_of_adapters_in_group", (int)caps.number_of_adapters_in_group);
    /* clang-format on */
}

json_t *json_from_formats(FsDirect3D direct3d, uint32_t adapter)
{
    json_t *formats = json_array();
    FsFormatInfo info;
    for (uint32_t i = 0; fs_format_at(i, &info) == FS_OK; i++) {
        json_t *names = json_array();
        for (Use use = 0; use < USE_COUNT; use++) {
            if (serves(direct3d, adapter, info.format, use)) {
                names = json_with_item(names, json_string(uses[use].key));
            }
        }
        formats = json_with_item(formats, json_pack("{ss sI so}", "name", info.name, "code",
                                                    (json_int_t)info.format, "uses", names));
    }
    return formats;
}

void print_abilities(FILE *out, FsDirect3D direct3d, uint32_t adapter)
{
    const FsCaps caps = caps_of(direct3d, adapter);
    fprintf(out, "  %-17s head %u of the card whose master is adapter %u\n", "Group",
            caps.adapter_ordinal_in_group, caps.master_adapter_ordinal);
    fprintf(out, "  %-17s textures %ux%u, volumes %u, %u samples, %u render targets\n", "Limits",
            caps.max_texture_width, caps.max_texture_height, caps.max_volume_extent,
            most_samples(direct3d, adapter), caps.num_simultaneous_rts);
    for (Use use = 0; use < USE_COUNT; use++) {
        FsFormatInfo info;
        int column = fprintf(out, "  %-17s", uses[use].label);
        for (uint32_t i = 0; fs_format_at(i, &info) == FS_OK; i++) {
            if (!serves(direct3d, adapter, info.format, use)) {
                continue;
            }
            if (column + (int)strlen(info.name) >= LINE_COLUMNS) {
                column = fprintf(out, "\n%*s", LABEL_COLUMNS, "");
            }
            column += fprintf(out, " %s", info.name);
        }
        fputc('\n', out);
    }
}
