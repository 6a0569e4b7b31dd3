/* The worked example of docs/guide/machines.md, and --monitor. */
#include <stdlib.h>

#include "tests/e2e/results.h"

/* 144 / 60 = 2.4, so of five frames three stay for two refreshes and two for three. */
static void sixty_frames_on_144_hz_have_an_uneven_cadence(void)
{
    json_t *run = FLIPSIM_JSON("run monitors --timing-only --mode 640x360 --seconds %d", 5);
    CHECK_NEAR(number_at(run, "heads.0.refreshes"), 5 * 60, 1);
    CHECK_NEAR(number_at(run, "heads.1.refreshes"), 5 * 144, 1);
    CHECK_NEAR(number_at(run, "streams.0.displayed_fps"), 60, 1);
    CHECK_NEAR(number_at(run, "streams.1.displayed_fps"), 144, 1);
    CHECK_NEAR(number_at(run, "streams.2.displayed_fps"), 60, 1);
    CHECK_NEAR(number_at(run, "heads.0.cadence.0.refreshes_held.1"), 5 * 60, 4);
    CHECK_NEAR(number_at(run, "heads.0.cadence.1.refreshes_held.1"), 5 * 60, 4);
    CHECK_NEAR(number_at(run, "heads.1.cadence.0.refreshes_held.1"), 5 * 144, 4);
    CHECK_EQUAL(number_at(run, "heads.1.cadence.1.stream"), 2);
    CHECK_NEAR(number_at(run, "heads.1.cadence.1.refreshes_held.2"), 5 * 60 * 0.6, 4);
    CHECK_NEAR(number_at(run, "heads.1.cadence.1.refreshes_held.3"), 5 * 60 * 0.4, 4);
    CHECK_NEAR(number_at(run, "memory.clients.scanout.read_bytes") / (4 * 640 * 360),
               5 * (60 + 144), 2);
    json_decref(run);

    Result result = FLIPSIM("run monitors --timing-only --mode 640x360 --seconds 5");
    CHECK_CONTAINS(result.out, "60% for 2, 40% for 3 (uneven)");
    result_free(&result);
}

static void a_multiple_of_the_rate_is_even(void)
{
    json_t *run = FLIPSIM_JSON(
        "run monitors --timing-only --mode 640x360 --monitor 640x360@%d --seconds 2", 120);
    CHECK_NEAR(number_at(run, "heads.1.cadence.1.refreshes_held.2"), 2 * 60, 4);
    json_decref(run);
}

static void the_screenshot_has_each_head_in_its_place(void)
{
    json_t *run = FLIPSIM_JSON("run monitors --headless --mode 320x200 --monitor %s --seconds 0.2 "
                               "--screenshot %%desk.png",
                               "160x120@75-160-20");
    CHECK_EQUAL(number_at(run, "heads.1.position.x"), -160);
    const Picture picture = picture_read(scratch_path("desk.png"));
    REQUIRE(picture.width == 480 && picture.height == 220);
    const uint32_t background = picture_at(&picture, 479, 219);
    CHECK_EQUAL(picture_at(&picture, 0, 0), background);
    CHECK_EQUAL(picture_at(&picture, 160, 19), 0);
    CHECK_EQUAL(picture_at(&picture, 159, 120), 0);
    /* The spanning window is 128 wide, about the edge that the two share. */
    for (uint32_t x = 160 - 64; x < 160 + 64; x++) {
        CHECK(picture_at(&picture, x, 100) != background);
    }
    CHECK_EQUAL(picture_at(&picture, 160 - 65, 100), background);
    CHECK_EQUAL(picture_at(&picture, 160 + 64, 100), background);
    free(picture.pixels);
    json_decref(run);
}

/* The spanning window is 256x144: all of it goes to system memory, and half is composed. */
static void a_second_card_has_its_own_memory(void)
{
#define TWO_CARDS "run monitors --mode 640x360 --monitor 640x360@120/card1 --seconds 2 %s"
    json_t *run = FLIPSIM_JSON(TWO_CARDS, "--headless");
    const double window_bytes = 4 * 256 * 144;
    CHECK_EQUAL(number_at(run, "heads.1.card"), 1);
    CHECK_NEAR(number_at(run, "memory.clients.scanout.read_bytes") / (4 * 640 * 360), 120, 1);
    CHECK_NEAR(number_at(run, "more_cards.0.memory.clients.scanout.read_bytes") / (4 * 640 * 360),
               240, 1);
    CHECK_NEAR(number_at(run, "memory.clients.compositor.read_bytes") / window_bytes,
               120 * (1 + 0.5 + 1), 6);
    CHECK_NEAR(number_at(run, "heads.1.cadence.1.refreshes_held.2"), 120, 4);
    json_t *timed = FLIPSIM_JSON(TWO_CARDS, "--timing-only");
    CHECK(json_equal(member_at(run, "more_cards"), member_at(timed, "more_cards")));
    json_decref(timed);
    json_decref(run);
}

static void a_bad_monitor_is_explained(void)
{
    static const char *const rows[][2] = {
        {"wide", "--monitor wide"},
        {"640x480+1920", "+X+Y"},
        {"640x480+1920+0+", "+X+Y"},
        {"640x480+99999999999999999999+0", "+X+Y"},
        {"640x480+100+100", "overlaps monitor 1"},
        {"640x480+1921+0", "must touch"},
        {"64x64 --monitor 64x64 --monitor 64x64 --monitor 64x64", "4 heads"},
        {"64x64/card2", "no gaps"},
        {"64x64/gpu1", "/card1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Result result = FLIPSIM("run monitors --timing-only --monitor %s", rows[i][0]);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, rows[i][1]);
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(sixty_frames_on_144_hz_have_an_uneven_cadence),
        TEST(a_multiple_of_the_rate_is_even),
        TEST(the_screenshot_has_each_head_in_its_place),
        TEST(a_second_card_has_its_own_memory),
        TEST(a_bad_monitor_is_explained),
    };
    return RUN_TESTS(cases);
}
