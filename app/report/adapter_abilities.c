#include "app/report/adapter_abilities.h"

#include <string.h>

#include "app/report/json.h"

enum {
    LABEL_COLUMNS = 19,
    LINE_COLUMNS = 100,
};

static const struct {
    const char *key, *label;
} uses[USE_COUNT] = {
    [USE_DISPLAY] = {"display", "Display"},
    [USE_BACK_BUFFER] = {"back_buffer", "Back buffer"},
    [USE_RENDER_TARGET] = {"render_target", "Render target"},
    [USE_DEPTH_STENCIL] = {"depth_stencil", "Depth/stencil"},
    [USE_TEXTURE] = {"texture", "Texture"},
};

json_t *json_from_caps(const ListedAdapter *adapter)
{
    const FsCaps *caps = &adapter->caps;
    /* clang-format off */
    return json_pack("{si si si si si sI si si si}",
        "max_texture_width", (int)caps->max_texture_width,
        "max_texture_height", (int)caps->max_texture_height,
        "max_volume_extent", (int)caps->max_volume_extent,
        "max_samples", (int)adapter->most_samples,
        "num_simultaneous_rts", (int)caps->num_simultaneous_rts,
        "presentation_intervals", (json_int_t)caps->presentation_intervals,
        "master_adapter_ordinal", (int)caps->master_adapter_ordinal,
        "adapter_ordinal_in_group", (int)caps->adapter_ordinal_in_group,
        "number_of_adapters_in_group", (int)caps->number_of_adapters_in_group);
    /* clang-format on */
}

json_t *json_from_formats(const ListedAdapter *adapter)
{
    json_t *formats = json_array();
    for (size_t i = 0; i < adapter->format_count; i++) {
        const AdapterFormat *format = &adapter->formats[i];
        json_t *names = json_array();
        for (FormatUse use = 0; use < USE_COUNT; use++) {
            if (format->serves[use]) {
                names = json_with_item(names, json_string(uses[use].key));
            }
        }
        formats =
            json_with_item(formats, json_pack("{ss sI so}", "name", format->info.name, "code",
                                              (json_int_t)format->info.format, "uses", names));
    }
    return formats;
}

void print_abilities(FILE *out, const ListedAdapter *adapter)
{
    const FsCaps *caps = &adapter->caps;
    fprintf(out, "  %-17s head %u of the card whose master is adapter %u\n", "Group",
            caps->adapter_ordinal_in_group, caps->master_adapter_ordinal);
    fprintf(out, "  %-17s textures %ux%u, volumes %u, %u samples, %u render targets\n", "Limits",
            caps->max_texture_width, caps->max_texture_height, caps->max_volume_extent,
            adapter->most_samples, caps->num_simultaneous_rts);
    for (FormatUse use = 0; use < USE_COUNT; use++) {
        int column = fprintf(out, "  %-17s", uses[use].label);
        for (size_t i = 0; i < adapter->format_count; i++) {
            const AdapterFormat *format = &adapter->formats[i];
            if (!format->serves[use]) {
                continue;
            }
            if (column + (int)strlen(format->info.name) >= LINE_COLUMNS) {
                column = fprintf(out, "\n%*s", LABEL_COLUMNS, "");
            }
            column += fprintf(out, " %s", format->info.name);
        }
        fputc('\n', out);
    }
}
