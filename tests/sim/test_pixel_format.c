/* The format table, against what the formats' names and Direct3D's requirements say. */
#include <stdlib.h>
#include <string.h>

#include "sim/pixel_format.h"
#include "tests/support/harness.h"

enum {
    CHANNELS = COLOR_CHANNELS + 2
};

static const char channel_letters[] = "RGBADS";

static Channel channel_at(const FormatInfo *format, size_t index)
{
    if (index < COLOR_CHANNELS) {
        return format->color[index];
    }
    return index == COLOR_CHANNELS ? format->depth : format->stencil;
}

/* A name is letters with widths, among words. Direct3D 9's run from the top bit down. */
static void check_layout(const FormatInfo *format, bool top_down)
{
    const unsigned pixel_bits = 8 * format->pixel_bytes;
    uint64_t masks[CHANNELS] = {0};
    unsigned used_bits = 0;
    for (const char *letter = format->name; *letter; letter++) {
        const bool is_letter = *letter >= 'A' && *letter <= 'Z';
        const unsigned bits = is_letter ? (unsigned)strtoul(letter + 1, NULL, 10) : 0;
        const char *known = strchr(channel_letters, *letter);
        if (bits && known) {
            const unsigned shift = top_down ? pixel_bits - used_bits - bits : used_bits;
            masks[known - channel_letters] = ((UINT64_C(1) << bits) - 1) << shift;
        }
        used_bits += bits;
    }
    CHECK_EQUAL(pixel_bits, used_bits);
    for (size_t i = 0; i < CHANNELS; i++) {
        CHECK_EQUAL(channel_mask(channel_at(format, i)), masks[i]);
    }
    CHECK_EQUAL(format->has_alpha, masks[ALPHA_CHANNEL] != 0);
    CHECK_EQUAL(format->red_first, format->name[0] == 'R');
}

static Encoding encoding_named(const char *name)
{
    if (strstr(name, "FLOAT") || strstr(name, "D32F")) {
        return ENCODING_FLOAT;
    }
    if (strstr(name, "XR_BIAS")) {
        return ENCODING_XR_BIAS;
    }
    return strstr(name, "D24F") ? ENCODING_20E4 : ENCODING_UNORM;
}

static void sizes_masks_and_encodings_follow_from_the_names(void)
{
    for (PixelFormat code = 1; code < FORMAT_COUNT; code++) {
        if (format_is_yuv(code)) {
            continue;
        }
        const FormatInfo *format = format_info(code);
        const bool is_dxgi = !strchr("DSX", format->name[0]) || strstr(format->name, "_UNORM") ||
                             strstr(format->name, "_FLOAT");
        check_layout(format, !is_dxgi);
        CHECK_EQUAL(format->encoding, encoding_named(format->name));
        CHECK_EQUAL(format_is_8888(code), strstr(format->name, "G8") != NULL);
        CHECK_EQUAL(format_is_bgr32(code), strstr(format->name, "B8G8R8") != NULL);
    }
}

/* Returns how many formats are named. */
static size_t check_support(const char *const *names, size_t count, uint32_t support)
{
    for (size_t i = 0; i < count; i++) {
        PixelFormat format = FORMAT_NONE;
        Error error;
        REQUIRE(format_parse(names[i], 0, &format, &error));
        CHECK_EQUAL(format_info(format)->support, support);
        CHECK(format_supports(format, support));
        CHECK_EQUAL(format_supports(format, support | SUPPORT_DISPLAY),
                    (support & SUPPORT_DISPLAY) != 0);
        CHECK_EQUAL(format_is_tiled(format), !(support & SUPPORT_LOCKABLE));
    }
    return count;
}

static void support_is_what_direct3d_requires(void)
{
    /* clang-format off */
    static const char *const scanned[] = {
        "B5G6R5_UNORM", "B5G5R5A1_UNORM", "B8G8R8A8_UNORM", "B8G8R8A8_UNORM_SRGB", "B8G8R8X8_UNORM",
        "R8G8B8A8_UNORM", "R8G8B8A8_UNORM_SRGB", "R10G10B10A2_UNORM", "R10G10B10_XR_BIAS_A2_UNORM",
        "R16G16B16A16_FLOAT", "D3DFMT_X1R5G5B5", "D3DFMT_A2R10G10B10"};
    static const char *const lockable[] = {
        "D16_LOCKABLE", "D32_LOCKABLE", "D32F_LOCKABLE", "S8_LOCKABLE"};
    static const char *const opaque[] = {
        "D16", "D32", "D24X8", "X8D24", "D15S1", "S1D15", "D24S8", "S8D24", "D24X4S4", "X4S4D24",
        "D24FS8", "D32_FLOAT_S8X24_UINT", "D32_FLOAT", "D24_UNORM_S8_UINT", "D16_UNORM"};
    /* clang-format on */
    const uint32_t drawn = SUPPORT_RENDER_TARGET | SUPPORT_LOCKABLE;
    size_t named = check_support(scanned, COUNT_OF(scanned), drawn | SUPPORT_DISPLAY);
    named += check_support(lockable, COUNT_OF(lockable), SUPPORT_DEPTH_STENCIL | SUPPORT_LOCKABLE);
    named += check_support(opaque, COUNT_OF(opaque), SUPPORT_DEPTH_STENCIL);
    named += check_support((const char *[]){"R8G8B8X8"}, 1, drawn);
    named += check_support((const char *[]){"A8_UNORM"}, 1, SUPPORT_LOCKABLE);
    named += check_support((const char *[]){"NV12", "YUY2", "UYVY"}, 3,
                           SUPPORT_VIDEO | SUPPORT_LOCKABLE);
    CHECK_EQUAL(named, FORMAT_COUNT - 1);
}

static void other_codes_are_no_format(void)
{
    static const uint32_t codes[] = {FORMAT_NONE, FORMAT_COUNT, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        CHECK(!format_info(codes[i]) && !format_supports(codes[i], 0));
        CHECK(!format_is_8888(codes[i]) && !format_is_bgr32(codes[i]));
        CHECK(!format_is_tiled(codes[i]));
    }
}

static PixelFormat parse(const char *name, uint32_t support)
{
    PixelFormat format = FORMAT_NONE;
    Error error;
    return format_parse(name, support, &format, &error) ? format : FORMAT_NONE;
}

static void names_parse_to_their_formats(void)
{
    for (PixelFormat code = 1; code < FORMAT_COUNT; code++) {
        CHECK_EQUAL(parse(format_info(code)->name, 0), code);
    }
    CHECK_EQUAL(parse("dxgi_format_b5g6r5_unorm", SUPPORT_DISPLAY), FORMAT_B5G6R5);
    CHECK_EQUAL(parse("DXGI_FORMAT_D16_UNORM", 0), FORMAT_D16_UNORM);
    CHECK_EQUAL(parse("D3DFMT_X1R5G5B5", 0), FORMAT_B5G5R5X1);
    CHECK_EQUAL(parse("D3DFMT_A2R10G10B10", 0), FORMAT_B10G10R10A2);
    CHECK_EQUAL(parse("D3DFMT_D16", 0), FORMAT_D16);
    CHECK_EQUAL(parse("D16", SUPPORT_DISPLAY), FORMAT_NONE);
    CHECK_EQUAL(parse("", 0), FORMAT_NONE);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(sizes_masks_and_encodings_follow_from_the_names),
        TEST(support_is_what_direct3d_requires),
        TEST(other_codes_are_no_format),
        TEST(names_parse_to_their_formats),
    };
    return RUN_TESTS(cases);
}
