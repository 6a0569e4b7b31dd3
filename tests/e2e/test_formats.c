/* --format, --present-format, --rotate and --render-size, and vectors that convert. */
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

#define EXCLUSIVE "run app --path exclusive --seconds 0.1 --headless "

static void traffic_follows_the_size_of_a_pixel(void)
{
    static const struct {
        const char *arguments;
        double scanned, drawn; /* bytes a pixel */
        bool copied;
    } cases[] = {
        {"", 4, 4, false},
        {"--format B5G6R5", 2, 2, false},
        {"--format dxgi_format_b5g5r5a1_unorm", 2, 2, false},
        {"--format R16G16B16A16_FLOAT", 8, 8, false},
        {"--present-format B5G6R5", 2, 4, true},
        {"--format B5G6R5 --present-format R10G10B10A2", 4, 2, true},
        {"--format B5G6R5 --rotate 180", 2, 2, true},
        {"--render-size 960x540", 4, 1, true},
    };
    const double pixels = 120 * 1920.0 * 1080;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *run = FLIPSIM_JSON("run app --path exclusive --timing-only --seconds 2 --fps 60 %s",
                                   cases[i].arguments);
        /* The first refresh shows the desktop's 32-bit black. */
        CHECK_EQUAL(number_at(run, "memory.clients.scanout.read_bytes"),
                    pixels / 120 * (4 + 119 * cases[i].scanned));
        CHECK_EQUAL(number_at(run, "memory.clients.render.write_bytes"), pixels * cases[i].drawn);
        CHECK_EQUAL(number_at(run, "memory.clients.blit.read_bytes"),
                    pixels * cases[i].drawn * cases[i].copied);
        CHECK_EQUAL(number_at(run, "memory.clients.blit.write_bytes"),
                    pixels * cases[i].scanned * cases[i].copied);
        CHECK_EQUAL(number_at(run, "memory.clients.compositor.write_bytes"), 0);
        json_decref(run);
    }
}

static void a_16_bit_window_is_composed_and_told_why(void)
{
    Result result = FLIPSIM("run app --timing-only --seconds 0.2 --format B5G6R5 --path direct");
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "its format is not the desktop's");
    result_free(&result);
}

static Picture screenshot(const char *arguments)
{
    Result result = FLIPSIM(EXCLUSIVE "%s --screenshot %%shot.png", arguments);
    REQUIRE(result.status == 0);
    result_free(&result);
    return picture_read(scratch_path("shot.png"));
}

static void rotation_turns_the_picture_counter_clockwise(void)
{
    const Picture wide = screenshot("--mode 240x136@60");
    const Picture turned[] = {screenshot("--mode 136x240@60 --rotate 90"),
                              screenshot("--mode 240x136@60 --rotate 180"),
                              screenshot("--mode 136x240@60 --rotate 270")};
    uint32_t wrong[3] = {0};
    for (uint32_t y = 0; y < 136; y++) {
        for (uint32_t x = 0; x < 240; x++) {
            const uint32_t pixel = picture_at(&wide, x, y);
            wrong[0] += picture_at(&turned[0], y, 239 - x) != pixel;
            wrong[1] += picture_at(&turned[1], 239 - x, 135 - y) != pixel;
            wrong[2] += picture_at(&turned[2], 135 - y, x) != pixel;
        }
    }
    for (size_t i = 0; i < COUNT_OF(turned); i++) {
        CHECK_EQUAL(wrong[i], 0);
        free(turned[i].pixels);
    }
    free(wide.pixels);
}

/* At three times the size, every third pixel's centre falls on a source pixel's. */
static void a_small_back_buffer_is_stretched_to_the_screen(void)
{
    const Picture small = screenshot("--mode 160x96@60");
    const Picture large = screenshot("--mode 480x288@60 --render-size 160x96");
    uint32_t wrong = 0;
    uint32_t blended = 0;
    for (uint32_t y = 0; y < 96; y++) {
        for (uint32_t x = 0; x < 160; x++) {
            wrong += picture_at(&large, 3 * x + 1, 3 * y + 1) != picture_at(&small, x, y);
            blended += picture_at(&large, 3 * x, 3 * y + 1) != picture_at(&small, x, y);
        }
    }
    CHECK_EQUAL(wrong, 0);
    CHECK(blended > 0);
    free(small.pixels);
    free(large.pixels);
}

static void bad_values_get_one_line_and_status_2(void)
{
    static const char *const cases[][2] = {
        {"--format", "needs a value"},
        {"--format RGB", "give one of B8G8R8A8"},
        {"--format D24S8", "B5G6R5"},
        {"--present-format A8", "--present-format A8: give one of"},
        {"--rotate 45", "give 0, 90, 180 or 270"},
        {"--rotate -90", "give 0, 90, 180 or 270"},
        {"--render-size 640", "WIDTHxHEIGHT"},
        {"--render-size 0x480", "from 1 to 16384"},
        {"--render-size 640x16385", "from 1 to 16384"},
        {"--render-size 4294967297x1", "from 1 to 16384"},
        {"--render-size 640x480@60", "WIDTHxHEIGHT"},
        {"--render-size 16384x16384 --set memory.video_mib=512", "raise memory.video_mib"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = FLIPSIM(EXCLUSIVE "%s", cases[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, cases[i][1]);
        CHECK_TEXT(strchr(result.err, '\n'), "\n");
        result_free(&result);
    }
}

#define ROW(key, format)                                      \
    "\"" key "\": {\"w\": 3, \"h\": 1, \"format\": \"" format \
    "\", \"pixels\": [\"1\", \"2\", \"3\"]}"
#define DEPTH_COPY(from, to) "{\"op\": \"depthcopy\", " ROW("src", from) ", " ROW("dst", to)

static void vectors_reach_blt_whatever_their_rectangles(void)
{
    static const struct {
        const char *line;
        int status;
        const char *output;
    } cases[] = {
        {DEPTH_COPY("D16", "S8_LOCKABLE") ", \"sub_rects\": []}", 0, "nor stencil in common"},
        {DEPTH_COPY("D16", "D16_LOCKABLE") ", \"dst_rect\": [5,0,8,1]}", 0, "\"write_bytes\":0"},
        {DEPTH_COPY("D16", "D16_LOCKABLE") ", \"color_key\": \"0\"}", 0, "colour key"},
        {DEPTH_COPY("D16", "D16_LOCKABLE") ", \"color_key\": false}", 0, "\"write_bytes\":6"},
        {DEPTH_COPY("D3DFMT_D16", "D32_LOCKABLE") "}", 0, "\"00030003\""},
        {DEPTH_COPY("D17", "D32_LOCKABLE") "}", 2, "is unknown; give one of"},
        {"{\"op\": \"convert\", \"src\": \"same\", \"src_rect\": [0,0,2,1], \"dst_rect\": "
         "[1,0,3,1], "
         "\"sub_rects\": [[1,0,2,1], [2,0,3,1]], " ROW("dst", "B5G6R5_UNORM") "}",
         0, "[\"00000001\",\"00000001\",\"00000002\"]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_text("v.jsonl", cases[i].line);
        Result result = FLIPSIM("golden %%v.jsonl");
        CHECK_EQUAL(result.status, cases[i].status);
        CHECK_CONTAINS(result.out, cases[i].output);
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(traffic_follows_the_size_of_a_pixel),
        TEST(a_16_bit_window_is_composed_and_told_why),
        TEST(rotation_turns_the_picture_counter_clockwise),
        TEST(a_small_back_buffer_is_stretched_to_the_screen),
        TEST(bad_values_get_one_line_and_status_2),
        TEST(vectors_reach_blt_whatever_their_rectangles),
    };
    return RUN_TESTS(cases);
}
