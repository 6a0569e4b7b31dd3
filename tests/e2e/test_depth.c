/* `run depth`: its errors, bytes and times against closed forms, and what it shows. */
#include <math.h>
#include <stdlib.h>

#include "tests/e2e/results.h"
#include "tests/support/delays.h"

#define RUN "run depth --mode 800x450@60 --seconds 0.1 --headless "

enum {
    TILE_PX = 8,
    GRID_SIDE = 4,
};

/* From the formats' names. A float has the bits of its significand, the hidden one included. */
typedef struct Expected {
    const char *name;
    int pixel_bytes, depth_bits, stencil_bits, significand_bits;
} Expected;

static const Expected formats[] = {
    {"D16", 2, 16, 0, 0},
    {"D32", 4, 32, 0, 0},
    {"D15S1", 2, 15, 1, 0},
    {"S1D15", 2, 15, 1, 0},
    {"D24S8", 4, 24, 8, 0},
    {"S8D24", 4, 24, 8, 0},
    {"D24X8", 4, 24, 0, 0},
    {"X8D24", 4, 24, 0, 0},
    {"D24X4S4", 4, 24, 4, 0},
    {"X4S4D24", 4, 24, 4, 0},
    {"D24FS8", 4, 24, 8, 21},
    {"D16_UNORM", 2, 16, 0, 0},
    {"D24_UNORM_S8_UINT", 4, 24, 8, 0},
    {"D32_FLOAT", 4, 32, 0, 24},
    {"D32_FLOAT_S8X24_UINT", 8, 32, 8, 24},
};

static json_t *row_of(json_t *run, size_t index)
{
    json_t *rows = member_at(run, "depth");
    REQUIRE(json_array_size(rows) == COUNT_OF(formats));
    json_t *row = json_array_get(rows, index);
    CHECK_TEXT(text_at(row, "format"), formats[index].name);
    return row;
}

static double pixels_of(json_t *row)
{
    return number_at(row, "width") * number_at(row, "height");
}

/*
 * The scene's depths lie just below 1. Cutting one to n bits and repeating those loses anything up
 * to 2^-n, and rounding it to a float anything up to half of that, so the mean is half the bound.
 * Both trips end in 32 bits, which may add half a step of those.
 */
static void errors_follow_from_the_bits_kept(void)
{
    json_t *run = FLIPSIM_JSON(RUN "%s", "");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const Expected *format = &formats[i];
        json_t *row = row_of(run, i);
        const int bits =
            format->significand_bits ? format->significand_bits + 1 : format->depth_bits;
        const double bound = bits < 32 ? ldexp(1, -bits) : 0;
        const double worst = number_at(row, "worst_error");
        CHECK_EQUAL(number_at(row, "depth_bits"), format->depth_bits);
        CHECK(worst <= bound + (format->significand_bits ? ldexp(1, -33) : 0));
        CHECK(worst >= 0.98 * bound);
        CHECK_NEAR(number_at(row, "mean_error"), bound / 2, 0.05 * bound);
    }
    json_decref(run);
}

static void stencil_changes_less_with_more_bits_and_not_at_all_with_eight(void)
{
    json_t *run = FLIPSIM_JSON(RUN "%s", "");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const double changed = number_at(row_of(run, i), "stencil_changed_pixels");
        CHECK_EQUAL(number_at(row_of(run, i), "stencil_bits"), formats[i].stencil_bits);
        CHECK_EQUAL(changed == 0, formats[i].stencil_bits == 8);
        for (size_t j = 0; j < i; j++) {
            const double other = number_at(row_of(run, j), "stencil_changed_pixels");
            CHECK_EQUAL(changed<other, formats[i].stencil_bits> formats[j].stencil_bits);
        }
    }
    json_decref(run);
}

static int copies_of(const Expected *format)
{
    return format->stencil_bits ? 2 : 1;
}

static void each_copy_reads_whole_tiles_and_writes_only_its_channel(void)
{
    json_t *run = FLIPSIM_JSON(RUN "%s", "--timing-only");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        json_t *row = row_of(run, i);
        const double tiles =
            ceil(number_at(row, "width") / TILE_PX) * ceil(number_at(row, "height") / TILE_PX);
        CHECK_EQUAL(number_at(row, "video_bytes"),
                    copies_of(&formats[i]) * tiles * TILE_PX * TILE_PX * formats[i].pixel_bytes);
        CHECK_EQUAL(number_at(row, "link_bytes"),
                    pixels_of(row) * (formats[i].stencil_bits ? 5 : 4));
    }
    json_decref(run);
}

/* Commands cross the link too, and the first tiles are read before it has anything to carry. */
static void a_slow_link_sets_the_time(void)
{
    const double rates_gb_s[] = {0.25, 1};
    for (size_t rate = 0; rate < COUNT_OF(rates_gb_s); rate++) {
        json_t *run = FLIPSIM_JSON(RUN NO_DELAYS_OPTIONS "--timing-only --set link.gb_s=%g",
                                   rates_gb_s[rate]);
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            json_t *row = row_of(run, i);
            const double least_us = number_at(row, "link_bytes") / rates_gb_s[rate] / 1e3;
            CHECK_NEAR(number_at(row, "read_back_us") / least_us, 1.04, 0.04);
        }
        json_decref(run);
    }
}

static void a_slow_unit_sets_the_time(void)
{
    json_t *run = FLIPSIM_JSON(
        RUN NO_DELAYS_OPTIONS "--timing-only --set depth.pixels_per_clock=2 --set gpu.clock_mhz=%d",
        50);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        json_t *row = row_of(run, i);
        const double least_us = copies_of(&formats[i]) * pixels_of(row) / (2 * 50);
        CHECK_NEAR(number_at(row, "read_back_us") / least_us, 1.04, 0.04);
    }
    json_decref(run);
}

/* With interrupts this slow, the upload's last fence has landed before the read-back is sent. */
static json_t *run_with_latency(int latency_us)
{
    return FLIPSIM_JSON(RUN NO_DELAYS_OPTIONS "--timing-only --set driver.interrupt_latency_us=100 "
                                              "--set copy.outstanding=0 --set depth.outstanding=0 "
                                              "--set link.latency_ns=%d",
                        latency_us * 1000);
}

/* Once for the ring's fetch, once for the DMA buffer's, and once for each copy's last write. */
static void latency_is_paid_by_the_copy_and_not_by_the_row(void)
{
    json_t *near = run_with_latency(10);
    json_t *far = run_with_latency(60);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        CHECK_NEAR(number_at(row_of(far, i), "read_back_us") -
                       number_at(row_of(near, i), "read_back_us"),
                   (2 + copies_of(&formats[i])) * 50, 2);
    }
    json_decref(near);
    json_decref(far);
}

static void results_are_identical_with_or_without_simd_and_pixels(void)
{
    const char *const precision[] = {"worst_error", "mean_error", "stencil_changed_pixels"};
    json_t *runs[] = {FLIPSIM_JSON(RUN "%s", ""), FLIPSIM_JSON(RUN "%s", "--set host.simd=off"),
                      FLIPSIM_JSON(RUN "%s", "--timing-only")};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        json_object_del(runs[i], "host_s");
    }
    CHECK(json_equal(runs[0], runs[1]));
    json_object_set_new(member_at(runs[0], "heads.0"), "crc32", json_null());
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (size_t key = 0; key < COUNT_OF(precision); key++) {
            json_object_set_new(row_of(runs[0], i), precision[key], json_null());
        }
    }
    CHECK(json_equal(runs[0], runs[2]));
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        json_decref(runs[i]);
    }
}

/* Of the middle of a format's cell, which is clear of the labels. The original has cell 0. */
static bool shows_color(const Picture *screen, size_t format)
{
    const uint32_t cell = (uint32_t)format + 1;
    const uint32_t width = screen->width / GRID_SIDE;
    const uint32_t y = (2 * (cell / GRID_SIDE) + 1) * screen->height / (2 * GRID_SIDE);
    bool colored = false;
    for (uint32_t x = width / 8; x < width - width / 8; x++) {
        const uint32_t pixel = picture_at(screen, cell % GRID_SIDE * width + x, y);
        colored |= (pixel & 0xff) != (pixel >> 16 & 0xff);
    }
    return colored;
}

static void only_formats_with_stencil_are_shown_in_color(void)
{
    json_decref(FLIPSIM_JSON(RUN "--screenshot %%%s", "depth.png"));
    Picture screen = picture_read(scratch_path("depth.png"));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        CHECK_EQUAL(shows_color(&screen, i), formats[i].stencil_bits > 0);
    }
    free(screen.pixels);
}

static void any_screen_gets_every_format(void)
{
    const char *const screens[] = {
        "--mode 64x64@60 --headless",
        "--mode 333x777@60 --headless --path copy",
        "--mode 64x2048@60 --headless",
        "--mode 2048x64@60 --headless --path composed",
        "--mode 320x200@60 --headless --rotate 90 --format B5G6R5",
        "--mode 320x200@60 --headless --render-size 1x1",
        "--mode 3840x2160@60 --timing-only",
    };
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        Result result = FLIPSIM("run depth --seconds 0.1 %s", screens[i]);
        CHECK_EQUAL(result.status, 0);
        CHECK_TEXT(result.err, "");
        CHECK_CONTAINS(result.out, formats[COUNT_OF(formats) - 1].name);
        result_free(&result);
    }
}

static void a_short_run_says_that_it_is_incomplete(void)
{
    Result result = FLIPSIM("run depth --timing-only --seconds %g", 0.001);
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "of 15 formats; raise --seconds");
    result_free(&result);
}

static void a_lack_of_memory_is_reported(void)
{
    Result result = FLIPSIM("run depth --timing-only --set memory.system_mib=%d", 2);
    CHECK(result.status > 0);
    CHECK_CONTAINS(result.err, "memory.system_mib");
    result_free(&result);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(errors_follow_from_the_bits_kept),
        TEST(stencil_changes_less_with_more_bits_and_not_at_all_with_eight),
        TEST(each_copy_reads_whole_tiles_and_writes_only_its_channel),
        TEST(a_slow_link_sets_the_time),
        TEST(a_slow_unit_sets_the_time),
        TEST(latency_is_paid_by_the_copy_and_not_by_the_row),
        TEST(results_are_identical_with_or_without_simd_and_pixels),
        TEST(only_formats_with_stencil_are_shown_in_color),
        TEST(any_screen_gets_every_format),
        TEST(a_short_run_says_that_it_is_incomplete),
        TEST(a_lack_of_memory_is_reported),
    };
    return RUN_TESTS(cases);
}
