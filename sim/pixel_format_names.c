/* The names of pixel formats: flipsim's own, and those of Windows' headers. */
#include "sim/pixel_format.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "sim/util/text.h"

enum {
    API_D3D9,
    API_DDI,
    API_DXGI,
    API_COUNT
};

static const char *const prefixes[API_COUNT] = {"D3DFMT_", "D3DDDIFMT_", "DXGI_FORMAT_"};

/* Direct3D 9 and its DDI name the channels from the highest bit down, and DXGI from the lowest. */
static const char *const names[FORMAT_COUNT][API_COUNT] = {
    [FORMAT_B8G8R8A8] = {"A8R8G8B8", "A8R8G8B8", "B8G8R8A8_UNORM"},
    [FORMAT_B8G8R8X8] = {"X8R8G8B8", "X8R8G8B8", "B8G8R8X8_UNORM"},
    [FORMAT_R8G8B8A8] = {"A8B8G8R8", "A8B8G8R8", "R8G8B8A8_UNORM"},
    [FORMAT_R8G8B8X8] = {"X8B8G8R8", "X8B8G8R8", NULL},
    [FORMAT_A8] = {"A8", "A8", "A8_UNORM"},
    [FORMAT_B5G6R5] = {"R5G6B5", "R5G6B5", "B5G6R5_UNORM"},
    [FORMAT_B5G5R5A1] = {"A1R5G5B5", "A1R5G5B5", "B5G5R5A1_UNORM"},
    [FORMAT_B8G8R8A8_SRGB] = {NULL, NULL, "B8G8R8A8_UNORM_SRGB"},
    [FORMAT_R8G8B8A8_SRGB] = {NULL, NULL, "R8G8B8A8_UNORM_SRGB"},
    [FORMAT_R10G10B10A2] = {"A2B10G10R10", "A2B10G10R10", "R10G10B10A2_UNORM"},
    [FORMAT_R10G10B10_XR_BIAS_A2] = {"A2B10G10R10_XR_BIAS", "A2B10G10R10_XR_BIAS",
                                     "R10G10B10_XR_BIAS_A2_UNORM"},
    [FORMAT_R16G16B16A16_FLOAT] = {"A16B16G16R16F", "A16B16G16R16F", "R16G16B16A16_FLOAT"},
    [FORMAT_D16_LOCKABLE] = {"D16_LOCKABLE", "D16_LOCKABLE", NULL},
    [FORMAT_D32_LOCKABLE] = {"D32_LOCKABLE", "D32_LOCKABLE", NULL},
    [FORMAT_D32F_LOCKABLE] = {"D32F_LOCKABLE", "D32F_LOCKABLE", NULL},
    [FORMAT_S8_LOCKABLE] = {"S8_LOCKABLE", "S8_LOCKABLE", NULL},
    [FORMAT_D16] = {"D16", "D16", NULL},
    [FORMAT_D32] = {"D32", "D32", NULL},
    [FORMAT_D15S1] = {"D15S1", "D15S1", NULL},
    [FORMAT_D24S8] = {"D24S8", "D24S8", NULL},
    [FORMAT_D24X8] = {"D24X8", "D24X8", NULL},
    [FORMAT_D24X4S4] = {"D24X4S4", "D24X4S4", NULL},
    [FORMAT_D24FS8] = {"D24FS8", "D24FS8", NULL},
    [FORMAT_S1D15] = {NULL, "S1D15", NULL},
    [FORMAT_S8D24] = {NULL, "S8D24", NULL},
    [FORMAT_X8D24] = {NULL, "X8D24", NULL},
    [FORMAT_X4S4D24] = {NULL, "X4S4D24", NULL},
    [FORMAT_D16_UNORM] = {NULL, NULL, "D16_UNORM"},
    [FORMAT_D24_UNORM_S8_UINT] = {NULL, NULL, "D24_UNORM_S8_UINT"},
    [FORMAT_D32_FLOAT] = {NULL, NULL, "D32_FLOAT"},
    [FORMAT_D32_FLOAT_S8X24_UINT] = {NULL, NULL, "D32_FLOAT_S8X24_UINT"},
    [FORMAT_NV12] = {NULL, NULL, "NV12"},
    [FORMAT_YUY2] = {"YUY2", "YUY2", "YUY2"},
    [FORMAT_B5G5R5X1] = {"X1R5G5B5", "X1R5G5B5", NULL},
    [FORMAT_B10G10R10A2] = {"A2R10G10B10", "A2R10G10B10", NULL},
    [FORMAT_UYVY] = {"UYVY", "UYVY", NULL},
};

/* A colour format of DXGI's may be written without its _UNORM, as flipsim's own name for it is. */
static bool is_named(PixelFormat format, size_t api, const char *bare)
{
    return names[format][api] &&
           (strcasecmp(bare, names[format][api]) == 0 ||
            (api == API_DXGI && strcasecmp(bare, format_info(format)->name) == 0));
}

static bool parse_bare(size_t api, const char *bare, PixelFormat *format, Error *error)
{
    char list[512] = "";
    for (*format = 1; *format < FORMAT_COUNT; ++*format) {
        if (is_named(*format, api, bare)) {
            return true;
        }
        if (names[*format][api]) {
            text_append(list, sizeof list, "%s%s", *list ? ", " : "", names[*format][api]);
        }
    }
    return FAIL(error, "after %s, whose channels start at the %s bit, give one of %s",
                prefixes[api], api == API_DXGI ? "lowest" : "highest", list);
}

static void remove_part(char *text, const char *part)
{
    char *found = strstr(text, part);
    if (found) {
        memmove(found, found + strlen(part), strlen(found + strlen(part)) + 1);
    }
}

static bool parse_own_name(const char *name, uint32_t support, PixelFormat *format, Error *error)
{
    char bare[64] = "";
    char list[512] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof bare; i++) {
        bare[i] = (char)toupper((unsigned char)name[i]);
    }
    remove_part(bare, "DXGI_FORMAT_");
    remove_part(bare, "D3DFMT_");
    if (bare[0] != 'D') {
        remove_part(bare, "_UNORM");
    }
    for (*format = 1; *format < FORMAT_COUNT; ++*format) {
        if (support == 0 || format_info(*format)->support & support) {
            if (strcmp(bare, format_info(*format)->name) == 0) {
                return true;
            }
            text_append(list, sizeof list, "%s%s", *list ? ", " : "", format_info(*format)->name);
        }
    }
    return FAIL(error, "give one of %s", list);
}

bool format_parse_strictly(const char *name, PixelFormat *format, Error *error)
{
    for (size_t api = 0; api < API_COUNT; api++) {
        if (strncasecmp(name, prefixes[api], strlen(prefixes[api])) == 0) {
            return parse_bare(api, name + strlen(prefixes[api]), format, error);
        }
    }
    return parse_own_name(name, 0, format, error);
}

bool format_parse(const char *name, uint32_t support, PixelFormat *format, Error *error)
{
    return (format_parse_strictly(name, format, error) &&
            (support == 0 || format_info(*format)->support & support)) ||
           parse_own_name(name, support, format, error);
}
