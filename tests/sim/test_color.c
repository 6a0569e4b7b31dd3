/* Colour conversion, against pixman, real-valued formulas and properties. */
#include <inttypes.h>
#include <math.h>
#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/pixel/color.h"
#include "sim/util/endian.h"
#include "tests/support/harness.h"

#define BGRA FORMAT_B8G8R8A8
#define RGBA FORMAT_R8G8B8A8
#define TEN_BIT FORMAT_R10G10B10A2
#define XR FORMAT_R10G10B10_XR_BIAS_A2
#define HALF FORMAT_R16G16B16A16_FLOAT

enum {
    WORDS = 1 << 16,
    MAX_PIXELS = 300,
    GUARD_BYTES = 64
};

/* Kept from case to case, so that their tables are built once. */
static ColorConverter reference, fastest;

static void select_pair(PixelFormat from, PixelFormat to)
{
    color_converter_select(&reference, from, to, false);
    color_converter_select(&fastest, from, to, true);
}

/* By the reference, with which SIMD must agree. */
static uint64_t convert(PixelFormat from, PixelFormat to, uint64_t pixel)
{
    uint8_t source[8];
    uint8_t expected[8] = {0};
    uint8_t actual[8] = {0};
    store_le64(source, pixel);
    select_pair(from, to);
    color_convert(&reference, expected, source, 1);
    color_convert(&fastest, actual, source, 1);
    REQUIRE(load_le64(actual) == load_le64(expected));
    return load_le64(expected);
}

static uint32_t convert_channel(PixelFormat from, PixelFormat to, size_t index, uint32_t code)
{
    const uint64_t pixel = (uint64_t)code << format_info(from)->color[index].shift;
    return channel_get(convert(from, to, pixel), format_info(to)->color[index]);
}

static void known_pixels_convert(void)
{
    CHECK_EQUAL(convert(FORMAT_B5G6R5, BGRA, 3 << 11 | 48 << 5 | 28), 0xff18c3e7);
    CHECK_EQUAL(convert(BGRA, FORMAT_B5G6R5, 0x00ff0307), 0xf800);
    CHECK_EQUAL(convert(BGRA, RGBA, 0x11223344), 0x11443322);
    CHECK_EQUAL(convert(BGRA, FORMAT_B8G8R8X8, 0x11223344), 0xff223344);
    CHECK_EQUAL(convert(BGRA, FORMAT_B8G8R8A8_SRGB, 0x11223344), 0x11223344);
    CHECK_EQUAL(convert(FORMAT_R8G8B8A8_SRGB, BGRA, 0x11223344), 0x11443322);
    CHECK_EQUAL(convert(BGRA, TEN_BIT, 0x80ff8001), 2U << 30 | 0x004 << 20 | 0x202 << 10 | 0x3ff);
    CHECK_EQUAL(convert(FORMAT_B8G8R8X8, HALF, 0x00ff0000), 0x3c00000000003c00);
    CHECK_EQUAL(convert(HALF, HALF, 0x7e01fc00c0004000), 0x7e01fc00c0004000);
}

static void one_bit_alpha_is_all_or_nothing(void)
{
    for (uint32_t alpha = 0; alpha < 256; alpha++) {
        const uint64_t narrow = convert(BGRA, FORMAT_B5G5R5A1, alpha << 24);
        CHECK_EQUAL(convert(FORMAT_B5G5R5A1, BGRA, narrow), alpha >= 128 ? 0xff000000 : 0);
    }
}

static void every_16_bit_colour_survives_32_bits(void)
{
    static const PixelFormat narrow[] = {FORMAT_B5G6R5, FORMAT_B5G5R5A1};
    static const PixelFormat wide[] = {BGRA, RGBA, TEN_BIT, XR};
    static uint8_t before[2 * WORDS], between[4 * WORDS], after[2 * WORDS];
    for (size_t word = 0; word < WORDS; word++) {
        store_le(before + 2 * word, 2, word);
    }
    for (size_t i = 0; i < 2 * COUNT_OF(narrow) * COUNT_OF(wide); i++) {
        const ColorConverter *converter = i % 2 ? &fastest : &reference;
        select_pair(narrow[i / 2 % 2], wide[i / 4]);
        color_convert(converter, between, before, WORDS);
        select_pair(wide[i / 4], narrow[i / 2 % 2]);
        color_convert(converter, after, between, WORDS);
        CHECK(memcmp(before, after, sizeof before) == 0);
    }
}

static void convert_by_pixman(pixman_format_code_t from, pixman_format_code_t to, uint32_t *target,
                              uint32_t *source, int pixels)
{
    pixman_image_t *in = pixman_image_create_bits(from, pixels, 1, source, 4 * pixels);
    pixman_image_t *out = pixman_image_create_bits(to, pixels, 1, target, 4 * pixels);
    pixman_image_composite32(PIXMAN_OP_SRC, in, NULL, out, 0, 0, 0, 0, 0, 0, pixels, 1);
    pixman_image_unref(in);
    pixman_image_unref(out);
}

static void integer_formats_agree_with_pixman(void)
{
    static const struct {
        PixelFormat ours;
        pixman_format_code_t theirs;
    } formats[] = {{BGRA, PIXMAN_a8r8g8b8},
                   {RGBA, PIXMAN_a8b8g8r8},
                   {FORMAT_B5G6R5, PIXMAN_r5g6b5},
                   {FORMAT_B5G5R5A1, PIXMAN_a1r5g5b5}};
    uint32_t source[4096];
    uint32_t expected[COUNT_OF(source)];
    uint8_t actual[sizeof source];
    random_fill(&(Random){1}, source, sizeof source);
    for (size_t from = 0; from < COUNT_OF(formats); from++) {
        for (size_t to = 0; to < COUNT_OF(formats); to++) {
            convert_by_pixman(formats[from].theirs, formats[to].theirs, expected, source,
                              COUNT_OF(source));
            select_pair(formats[from].ours, formats[to].ours);
            color_convert(&reference, actual, (const uint8_t *)source, COUNT_OF(source));
            CHECK(memcmp(actual, expected, COUNT_OF(source) * reference.to->pixel_bytes) == 0);
        }
    }
}

static double half_value(uint32_t half)
{
    const int exponent = (int)(half >> 10 & 31);
    const double fraction = (half & 1023) / 1024.0;
    const double finite = exponent ? (1 + fraction) * exp2(exponent - 15) : fraction * 0x1p-14;
    const double special = fraction > 0 ? NAN : INFINITY;
    return (half >> 15 ? -1 : 1) * (exponent == 31 ? special : finite);
}

static double saturate(double value)
{
    return value > 0 ? fmin(value, 1) : 0;
}

static double srgb_encode(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static double srgb_decode(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

/* To nearest, but for the half step of the 16-bit value that a conversion passes through. */
static bool is_rounded(double code, double fraction, double most)
{
    return CHECK_NEAR(code, fraction * most, 0.5 + 0.5 * most / UINT16_MAX);
}

/* NaNs, infinities and negatives included. */
static void every_half_is_clamped_encoded_and_rounded(void)
{
    for (uint32_t half = 0; half < WORDS; half++) {
        const size_t index = half % ALPHA_CHANNEL;
        const double light = saturate(half_value(half));
        const double encoded = srgb_encode(light);
        const uint64_t bytes = convert(HALF, RGBA, half * UINT64_C(0x0001000100010001));
        REQUIRE(CHECK_NEAR(bytes >> 8 * index & 0xff, 255 * encoded, 0.5));
        REQUIRE(CHECK_NEAR(bytes >> 24, 255 * light, 0.5));
        REQUIRE(is_rounded(convert_channel(HALF, TEN_BIT, index, half), encoded, 1023));
        REQUIRE(is_rounded(convert_channel(HALF, XR, index, half) - 384.0, encoded, 510));
    }
}

/* Within half a step, once the encoded value has moved by `slack`. */
static bool is_nearest_half(uint32_t half, double encoded, double slack)
{
    const double below = half > 0 ? (half_value(half - 1) + half_value(half)) / 2 : 0;
    const double above = (half_value(half) + half_value(half + 1)) / 2;
    return srgb_decode(encoded + slack) >= below && srgb_decode(encoded - slack) <= above;
}

static void integers_become_the_nearest_half_in_linear_light(void)
{
    for (uint32_t code = 0; code < 256; code++) {
        const uint64_t halves = convert(RGBA, HALF, code * UINT64_C(0x01010101));
        CHECK(is_nearest_half(halves & 0xffff, code / 255.0, 0));
        CHECK_NEAR(half_value(high_dword(halves) >> 16), code / 255.0, code / 255.0 * 0x1p-11);
        CHECK_EQUAL(convert(HALF, RGBA, halves), code * UINT64_C(0x01010101));
    }
    for (uint32_t code = 0; code < 1024; code++) {
        const size_t index = code % ALPHA_CHANNEL;
        const uint32_t half = convert_channel(TEN_BIT, HALF, index, code);
        CHECK(is_nearest_half(half, code / 1023.0, 1.0 / UINT16_MAX));
        CHECK_EQUAL(convert_channel(HALF, TEN_BIT, index, half), code);
        CHECK(is_nearest_half(convert_channel(XR, HALF, index, code),
                              saturate((code - 384.0) / 510), 1.0 / UINT16_MAX));
    }
}

static void xr_bias_is_offset_scaled_and_clamped(void)
{
    for (uint32_t code = 0; code < 1024; code++) {
        const size_t index = code % ALPHA_CHANNEL;
        const double value = saturate((code - 384.0) / 510);
        is_rounded(convert_channel(XR, BGRA, index, code), value, 255);
        is_rounded(convert_channel(XR, TEN_BIT, index, code), value, 1023);
        is_rounded(convert_channel(TEN_BIT, XR, index, code) - 384.0, code / 1023.0, 510);
        CHECK_EQUAL(convert_channel(BGRA, XR, index, code / 4), 384 + code / 4 * 2);
    }
    for (uint32_t alpha = 0; alpha < 4; alpha++) {
        CHECK_EQUAL(convert_channel(XR, BGRA, ALPHA_CHANNEL, alpha), 85 * alpha);
    }
}

/* A filter can make any wide value, even those that no format widens to. */
static void simd_packs_every_wide_value_like_the_reference(void)
{
    static WidePixel wide[WORDS];
    static uint8_t expected[8 * WORDS], actual[8 * WORDS];
    for (uint32_t i = 0; i < COLOR_CHANNELS * WORDS; i++) {
        wide[i % WORDS].channels[i / WORDS] = (uint16_t)(i + i / WORDS * 12345);
    }
    for (PixelFormat to = 1; to < FORMAT_COUNT; to++) {
        for (int rounds = 0; rounds < 2 && format_supports(to, SUPPORT_RENDER_TARGET); rounds++) {
            select_pair(rounds ? HALF : BGRA, to);
            color_pack(&reference, expected, wide, WORDS);
            color_pack(&fastest, actual, wide, WORDS);
            CHECK(memcmp(actual, expected, (size_t)WORDS * reference.to->pixel_bytes) == 0);
        }
    }
}

/* The source ends with its allocation, where a sanitizer sees any read beyond it. */
static bool simd_agrees(uint64_t seed)
{
    Random random = {seed};
    const size_t pixels = random_below(&random, random_below(&random, 8) ? 50 : MAX_PIXELS);
    const size_t lead_bytes = 1 + random_below(&random, 32);
    const size_t source_bytes = lead_bytes + pixels * reference.from->pixel_bytes;
    uint8_t *source = malloc(source_bytes);
    REQUIRE(source);
    random_fill(&random, source, source_bytes);
    struct {
        uint8_t pixels[8 * MAX_PIXELS + 3 * GUARD_BYTES];
        WidePixel wide[MAX_PIXELS + GUARD_BYTES];
    } expected, actual;
    random_fill(&random, &expected, sizeof expected);
    actual = expected;
    const size_t at = GUARD_BYTES + random_below(&random, GUARD_BYTES);
    color_convert(&reference, expected.pixels + at, source + lead_bytes, pixels);
    color_convert(&fastest, actual.pixels + at, source + lead_bytes, pixels);
    color_unpack(&reference, expected.wide, source + lead_bytes, pixels);
    color_unpack(&fastest, actual.wide, source + lead_bytes, pixels);
    free(source);
    return memcmp(&actual, &expected, sizeof actual) == 0;
}

static void simd_equals_the_reference_for_every_pair(void)
{
    const uint64_t pairs = (uint64_t)FORMAT_COUNT * FORMAT_COUNT;
    for (uint64_t seed = 0; seed < 200 * pairs; seed++) {
        const PixelFormat from = (PixelFormat)(seed % FORMAT_COUNT);
        const PixelFormat to = (PixelFormat)(seed % pairs / FORMAT_COUNT);
        if (!format_supports(from, SUPPORT_RENDER_TARGET) ||
            !format_supports(to, SUPPORT_RENDER_TARGET)) {
            continue;
        }
        select_pair(from, to);
        if (!CHECK(simd_agrees(seed))) {
            fprintf(stderr, "%s to %s, seed %" PRIu64 "\n", reference.from->name,
                    reference.to->name, seed);
            return;
        }
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(known_pixels_convert),
        TEST(one_bit_alpha_is_all_or_nothing),
        TEST(every_16_bit_colour_survives_32_bits),
        TEST(integer_formats_agree_with_pixman),
        TEST(every_half_is_clamped_encoded_and_rounded),
        TEST(integers_become_the_nearest_half_in_linear_light),
        TEST(xr_bias_is_offset_scaled_and_clamped),
        TEST(simd_packs_every_wide_value_like_the_reference),
        TEST(simd_equals_the_reference_for_every_pair),
    };
    return RUN_TESTS(cases);
}
