/* Memory's closed form against its definition, which is to serve every run. */
#include <stdio.h>

#include "tests/e2e/results.h"

#define PICK(random, list) (list)[random_below(random, COUNT_OF(list))]

enum {
    SETUPS = 24
};

static bool is_near(json_t *fast, json_t *exact, const char *path, double share)
{
    const double expected = number_at(exact, path);
    return CHECK_NEAR(number_at(fast, path), expected, share * expected);
}

/* A job that the end of the run cuts short may have got a little further. */
static bool agree(json_t *fast, json_t *exact)
{
    static const char *const counts[] = {"heads.0.underruns", "streams.0.presented",
                                         "streams.0.displayed"};
    bool agrees = is_near(fast, exact, "memory.total_bytes", 0.002);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        agrees &= is_near(fast, exact, counts[i], 0);
    }
    static const char *const times[] = {"memory.energy_mj", "streams.0.latency_ms.mean",
                                        "engines.blit.busy_pct", "engines.render.busy_pct"};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        agrees &= is_near(fast, exact, times[i], 0.02);
    }
    return agrees;
}

static void the_closed_form_agrees_with_the_runs(void)
{
    static const char *const loads[] = {"app --path composed",
                                        "app --path direct",
                                        "app --path copy",
                                        "heavy-game",
                                        "video",
                                        "game",
                                        "app --path direct --tearing --gpu-ms 3.3 --fps 170",
                                        "app --path composed --compression 2",
                                        "app --path composed --render-size 800x600",
                                        "app --vrr 48-144 --fps 70 --gpu-ms 9"};
    static const char *const machines[] = {"discrete", "laptop", "handheld", "phone", "steam-deck"};
    static const char *const modes[] = {"640x480", "1280x720", "1920x1080", "1920x1080@144",
                                        "3840x2160"};
    static const char *const twists[] = {"", "--set display.fifo_bytes=8192",
                                         "--set display.fifo_bytes=524288",
                                         "--set memory.stall_every_ms=3.1"};
    Random random = {20};
    for (int i = 0; i < SETUPS; i++) {
        const char *load = PICK(&random, loads);
        const char *machine = PICK(&random, machines);
        const char *mode = PICK(&random, modes);
        char setup[256];
        snprintf(setup, sizeof setup,
                 "run %s --machine %s --mode %s %s --timing-only --seconds 0.2", load, machine,
                 mode, PICK(&random, twists));
        json_t *fast = FLIPSIM_JSON("%s", setup);
        json_t *exact = FLIPSIM_JSON("%s --set memory.detail=runs", setup);
        if (!agree(fast, exact)) {
            puts(setup);
        }
        json_decref(fast);
        json_decref(exact);
    }
}

static void the_pictures_are_the_same(void)
{
    static const char *const loads[] = {"app --path composed", "video-window",
                                        "game --compression 2", "desktop"};
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        json_t *fast = FLIPSIM_JSON("run %s --mode 640x480 --headless --seconds 0.3", loads[i]);
        json_t *exact = FLIPSIM_JSON(
            "run %s --mode 640x480 --headless --seconds 0.3 --set memory.detail=runs", loads[i]);
        CHECK_TEXT(text_at(fast, "heads.0.crc32"), text_at(exact, "heads.0.crc32"));
        json_decref(fast);
        json_decref(exact);
    }
}

static void pixels_and_listeners_change_nothing(void)
{
#define WATCHED "run app --path composed --machine phone --mode 640x480 --seconds 0.205 "
    static const char *const ways[] = {"--headless", "--timing-only --vcd %waves.vcd",
                                       "--timing-only --timeline %timeline.json --warm-up 0.1003"};
    json_t *plain = FLIPSIM_JSON(WATCHED "%s", "--timing-only");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        json_t *watched = FLIPSIM_JSON(WATCHED "%s", ways[i]);
        CHECK(json_equal(member_at(watched, "memory"), member_at(plain, "memory")));
        CHECK(json_equal(member_at(watched, "streams"), member_at(plain, "streams")));
        json_decref(watched);
    }
    json_decref(plain);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_closed_form_agrees_with_the_runs),
        TEST(the_pictures_are_the_same),
        TEST(pixels_and_listeners_change_nothing),
    };
    return RUN_TESTS(cases);
}
