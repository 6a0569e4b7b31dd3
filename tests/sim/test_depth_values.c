/* Depth and stencil conversion, against examples worked in rational arithmetic, and properties. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/pixel/depth.h"
#include "sim/util/endian.h"
#include "tests/support/harness.h"

#define D16L FORMAT_D16_LOCKABLE
#define D32L FORMAT_D32_LOCKABLE
#define D32F FORMAT_D32F_LOCKABLE
#define S8L FORMAT_S8_LOCKABLE

enum {
    BATCH = 4096,
    MAX_PIXELS = 70,
    GUARD_BYTES = 64
};

typedef struct Outcome {
    PixelFormat format;
    uint64_t pixel, earlier_pixel;
} Outcome;

typedef struct Example {
    unsigned number;
    PixelFormat format;
    uint64_t pixel;
    Outcome outcomes[5];
} Example;

/* clang-format off */
#define GIVES(to, result) {.format = (to), .pixel = (result)}
#define UNIT(value) GIVES(D32L, value)
#define NARROWED(d16, d24x8, d24fs8) \
    GIVES(FORMAT_D16, d16), GIVES(FORMAT_D24X8, d24x8), GIVES(FORMAT_D24FS8, d24fs8)
#define ALL_ONES UNIT(0xffffffff), GIVES(FORMAT_D32, 0xffffffff), \
    NARROWED(0xffff, 0xffffff00, 0xf0000000)

/* 17 and 24 have tests of their own. */
static const Example examples[] = {
    {1, FORMAT_D16, 0x1234, {UNIT(0x12341234)}},
    {2, FORMAT_D16, 0x8000, {UNIT(0x80008000), GIVES(D32F, 0x3f000080)}},
    {3, FORMAT_D24S8, 0xabcdef5a,
     {UNIT(0xabcdefab), GIVES(D16L, 0xabcd), GIVES(D32F, 0x3f2bcdf0), GIVES(S8L, 0x5a)}},
    {4, FORMAT_S8D24, 0x5aabcdef,
     {UNIT(0xabcdefab), GIVES(D16L, 0xabcd), GIVES(D32F, 0x3f2bcdf0), GIVES(S8L, 0x5a)}},
    {5, FORMAT_D24X8, 0x1234ff00, {UNIT(0x1234ff12), GIVES(D16L, 0x1234)}},
    {6, FORMAT_D24X8, 0x80000000, {UNIT(0x80000080), GIVES(D32F, 0x3f000001)}},
    {7, FORMAT_D24X8, 0xffffff00, {UNIT(0xffffffff), GIVES(D32F, 0x3f800000)}},
    {8, FORMAT_D24X8, 0x00000100, {UNIT(0x00000100), GIVES(D32F, 0x33800000), GIVES(D16L, 0)}},
    {9, FORMAT_D15S1, 0x8003,
     {UNIT(0x80030006), GIVES(D16L, 0x8003), GIVES(D32F, 0x3f000300), GIVES(S8L, 0x01)}},
    {10, D16L, 0xabcd,
     {UNIT(0xabcdabcd), {FORMAT_D24S8, 0xabcdab77, 0x77}, {FORMAT_D24FS8, 0xe579b500, 0}}},
    {11, D32L, 0x89abcdef,
     {GIVES(FORMAT_D16, 0x89ab), GIVES(FORMAT_X8D24, 0x0089abcd), {FORMAT_D15S1, 0x89ab, 0x0001}}},
    {12, D32F, 0x3f000000, {UNIT(0x80000000), NARROWED(0x8000, 0x80000000, 0xe0000000)}},
    {13, D32F, 0x3f400000, {UNIT(0xbfffffff), NARROWED(0xbfff, 0xbfffff00, 0xe8000000)}},
    {14, D32F, 0x3dcccccd, {UNIT(0x199999a0), NARROWED(0x1999, 0x19999900, 0xb9999a00)}},
    {15, D32F, 0x3f7fffff, {UNIT(0xfffffeff), NARROWED(0xffff, 0xfffffe00, 0xf0000000)}},
    {16, D32F, 0x3f800000, {ALL_ONES}},
    {16, D32F, 0x3fc00000, {ALL_ONES}},
    {18, FORMAT_D24FS8, 0xb9999a11,
     {UNIT(0x19999a00), GIVES(D32F, 0x3dccccd0), GIVES(D16L, 0x1999), GIVES(S8L, 0x11)}},
    {19, FORMAT_D24FS8, 0xffffff00, {UNIT(0xffffffff), GIVES(D32F, 0x3f800000)}},
    {20, FORMAT_D24FS8, 0x00000300, {UNIT(0x00000001), GIVES(D32F, 0x2f800000)}},
    {21, FORMAT_D32, 0xffffff7f, {UNIT(0xffffff7f), GIVES(D32F, 0x3f7fffff)}},
    {21, FORMAT_D32, 0xffffff80, {GIVES(D32F, 0x3f800000)}},
    {22, S8L, 0xcb, {{FORMAT_D24X4S4, 0x1234560b, 0x12345600}, {FORMAT_S1D15, 0x9234, 0x1234}}},
    {23, FORMAT_X4S4D24, 0xfb123456, {GIVES(S8L, 0x0b)}},
};
/* clang-format on */

/* With the reference and with SIMD. */
static bool converts(PixelFormat from, uint64_t pixel, Outcome outcome)
{
    bool ok = true;
    for (int use_simd = 0; use_simd < 2; use_simd++) {
        const DepthConverter converter = depth_converter(from, outcome.format, use_simd);
        uint8_t source[8];
        uint8_t target[8];
        store_le64(source, pixel);
        store_le64(target, outcome.earlier_pixel);
        depth_convert(&converter, target, source, 1);
        ok &= CHECK_EQUAL(load_le(target, converter.to->pixel_bytes), outcome.pixel);
    }
    return ok;
}

static void worked_examples_hold(void)
{
    for (const Example *example = examples; example < examples + COUNT_OF(examples); example++) {
        for (size_t i = 0; i < COUNT_OF(example->outcomes) && example->outcomes[i].format; i++) {
            if (!converts(example->format, example->pixel, example->outcomes[i])) {
                fprintf(stderr, "example %u, outcome %zu\n", example->number, i);
            }
        }
    }
}

static void nans_negatives_and_tiny_numbers_give_zero_in_every_format(void)
{
    /* -0.25, -0, -infinity, the least negative, four NaNs, the least positive, and 2^-33. */
    static const uint32_t floats[] = {0xbe800000, 0x80000000, 0xff800000, 0x80000001, 0x7fc00000,
                                      0x7f800001, 0x7fffffff, 0xffc00000, 0x00000001, 0x2f000000};
    for (PixelFormat to = 1; to < FORMAT_COUNT; to++) {
        const Channel depth = format_info(to)->depth;
        for (size_t i = 0; depth.bits && to != D32F && i < COUNT_OF(floats); i++) {
            converts(D32F, floats[i], (Outcome){to, 0, channel_mask(depth)});
        }
    }
    CHECK_EQUAL(depth_from_float(NAN), 0);
}

static void infinity_and_large_numbers_give_one(void)
{
    static const uint32_t floats[] = {0x3f800001, 0x4f800000, 0x7f7fffff, 0x7f800000};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        converts(D32F, floats[i], (Outcome)UNIT(0xffffffff));
        converts(D32F, floats[i], (Outcome)GIVES(FORMAT_D32_FLOAT, 0x3f800000));
    }
    CHECK_EQUAL(depth_from_float(INFINITY), UINT32_MAX);
}

static void a_copy_needs_a_common_channel(void)
{
    CHECK(!formats_share_a_channel(FORMAT_D24X8, S8L));
    CHECK(!formats_share_a_channel(S8L, FORMAT_D24X8));
    CHECK(formats_share_a_channel(FORMAT_D24S8, S8L));
    CHECK(formats_share_a_channel(FORMAT_D24X8, D16L));
}

static void spare_bits_are_zeroed_unless_the_formats_are_equal(void)
{
    converts(D16L, 0xabcd, (Outcome){FORMAT_D24X4S4, 0xabcdab0f, UINT32_MAX});
    converts(S8L, 0x12, (Outcome){FORMAT_D32_FLOAT_S8X24_UINT, 0x12ffffffff, UINT64_MAX});
    converts(FORMAT_D24X8, 0x123456ff, (Outcome)GIVES(FORMAT_D24X8, 0x123456ff));
    converts(D32F, 0xffc00001, (Outcome)GIVES(D32F, 0xffc00001));
}

static void a_clear_writes_only_its_channels_and_pixels(void)
{
    const FormatInfo *format = format_info(FORMAT_D24S8);
    uint8_t pixels[12];
    memset(pixels, 0x11, sizeof pixels);
    depth_clear(format, pixels, (DepthStencil){.has_depth = true, .depth = 0xabcdef99}, 2);
    depth_clear(format, pixels + 4, (DepthStencil){.has_stencil = true, .stencil = 0x5a}, 1);
    CHECK_EQUAL(load_le32(pixels), 0xabcdef11);
    CHECK_EQUAL(load_le32(pixels + 4), 0xabcdef5a);
    CHECK_EQUAL(load_le32(pixels + 8), 0x11111111);
}

static bool batch_survives_float(PixelFormat format, uint32_t first, bool use_simd)
{
    const DepthConverter out = depth_converter(format, D32F, use_simd);
    const DepthConverter back = depth_converter(D32F, format, use_simd);
    const size_t pixel_bytes = out.from->pixel_bytes;
    uint8_t before[4 * BATCH];
    uint8_t floats[4 * BATCH];
    uint8_t after[4 * BATCH] = {0};
    for (uint32_t i = 0; i < BATCH; i++) {
        store_le(before + i * pixel_bytes, pixel_bytes, (first + i) << out.from->depth.shift);
    }
    depth_convert(&out, floats, before, BATCH);
    depth_convert(&back, after, floats, BATCH);
    return memcmp(before, after, BATCH * pixel_bytes) == 0;
}

static void every_15_16_and_24_bit_depth_survives_float(void)
{
    static const PixelFormat formats[] = {FORMAT_D15S1, FORMAT_D16, FORMAT_D24S8};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (uint32_t first = 0; first >> format_info(formats[i])->depth.bits == 0;
             first += BATCH) {
            REQUIRE(batch_survives_float(formats[i], first, false));
            REQUIRE(batch_survives_float(formats[i], first, true));
        }
    }
}

/* Noise, numbers of every magnitude below 2, and runs of zeros or ones that lie near a tie. */
static uint32_t awkward_dword(Random *random)
{
    const uint32_t noise = low_dword(random_next(random));
    const uint32_t number = (90 + random_below(random, 38)) << 23 | noise >> 9;
    const uint32_t choices[] = {noise, noise >> random_below(random, 32), number, number};
    const uint32_t value = choices[random_below(random, COUNT_OF(choices))];
    const uint32_t run = (1U << random_below(random, 24)) - 1;
    return random_below(random, 2) ? value & ~run : value | run;
}

static double real_depth(const FormatInfo *format, uint32_t code)
{
    if (format->encoding == ENCODING_20E4) {
        const int exponent = (int)(code >> 20);
        return exponent ? ldexp(1 + (code & 0xfffff) / 0x1p20, exponent - 15) : ldexp(code, -34);
    }
    float value = 0;
    memcpy(&value, &code, sizeof value);
    return value;
}

static void floats_round_to_nearest_both_ways(void)
{
    Random random = {1};
    for (unsigned i = 0; i < 200000; i++) {
        const FormatInfo *format = format_info(i % 2 ? D32F : FORMAT_D24FS8);
        const uint32_t word = awkward_dword(&random);
        const double real = real_depth(format, channel_get(word, format->depth));
        const double scaled = (real > 0 ? fmin(real, 1) : 0) * UINT32_MAX;
        REQUIRE(fabs(depth_unpack(format, word).depth - scaled) <= 0.5);

        const DepthStencil value = {.has_depth = true, .depth = word};
        const uint32_t code = channel_get(depth_pack(format, 0, value), format->depth);
        const double exact = word / (double)UINT32_MAX;
        const double error = fabs(real_depth(format, code) - exact);
        REQUIRE(error <= fabs(real_depth(format, code + 1) - exact));
        REQUIRE(code == 0 || error <= fabs(real_depth(format, code - 1) - exact));
    }
}

/* The source ends with its allocation, where a sanitizer sees any read beyond it. */
static bool simd_agrees(PixelFormat from, PixelFormat to, uint64_t seed)
{
    Random random = {seed};
    const DepthConverter reference = depth_converter(from, to, false);
    const DepthConverter fastest = depth_converter(from, to, true);
    const size_t pixels = random_below(&random, MAX_PIXELS + 1);
    const size_t source_bytes = pixels * reference.from->pixel_bytes;
    const size_t lead_bytes = 1 + random_below(&random, 32);
    uint8_t *source = malloc(lead_bytes + source_bytes);
    REQUIRE(source);
    random_fill(&random, source, lead_bytes + source_bytes);
    for (size_t at = 0; at + 4 <= source_bytes; at += 4) {
        store_le32(source + lead_bytes + at, awkward_dword(&random));
    }
    uint8_t expected[8 * MAX_PIXELS + 3 * GUARD_BYTES];
    uint8_t actual[sizeof expected];
    random_fill(&random, expected, sizeof expected);
    memcpy(actual, expected, sizeof actual);
    const size_t at = GUARD_BYTES + random_below(&random, GUARD_BYTES);
    depth_convert(&reference, expected + at, source + lead_bytes, pixels);
    depth_convert(&fastest, actual + at, source + lead_bytes, pixels);
    free(source);
    return memcmp(actual, expected, sizeof actual) == 0;
}

static void simd_equals_the_reference_for_every_pair(void)
{
    const uint64_t pairs = (uint64_t)FORMAT_COUNT * FORMAT_COUNT;
    for (uint64_t seed = 0; seed < 100 * pairs; seed++) {
        const PixelFormat from = (PixelFormat)(seed % FORMAT_COUNT);
        const PixelFormat to = (PixelFormat)(seed % pairs / FORMAT_COUNT);
        if (format_supports(from, SUPPORT_DEPTH_STENCIL) &&
            format_supports(to, SUPPORT_DEPTH_STENCIL) && !CHECK(simd_agrees(from, to, seed))) {
            fprintf(stderr, "%s to %s, seed %" PRIu64 "\n", format_info(from)->name,
                    format_info(to)->name, seed);
            return;
        }
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(worked_examples_hold),
        TEST(nans_negatives_and_tiny_numbers_give_zero_in_every_format),
        TEST(infinity_and_large_numbers_give_one),
        TEST(a_copy_needs_a_common_channel),
        TEST(spare_bits_are_zeroed_unless_the_formats_are_equal),
        TEST(a_clear_writes_only_its_channels_and_pixels),
        TEST(every_15_16_and_24_bit_depth_survives_float),
        TEST(floats_round_to_nearest_both_ways),
        TEST(simd_equals_the_reference_for_every_pair),
    };
    return RUN_TESTS(cases);
}
