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

static json_t *torn_lines(Path timeline)
{
    json_t *trace = json_load_file(timeline.text, 0, NULL);
    json_t *events = member_at(trace, "traceEvents");
    json_t *lines = json_array();
    for (size_t i = 0; i < json_array_size(events); i++) {
        json_t *line = json_object_get(json_object_get(json_array_get(events, i), "args"), "line");
        if (line && json_number_value(line) >= 0) {
            json_array_append(lines, line);
        }
    }
    json_decref(trace);
    return lines;
}

/* The application finishes before the run does, and the run ends as a refresh does. */
static void whole_jobs_move_equal_bytes_and_tear_within_two_lines(void)
{
    static const char *const twists[] = {"--path composed", "--path direct --tearing",
                                         "--path direct --tearing --machine laptop --gpu-ms 7.1",
                                         "--path direct --tearing --machine phone --gpu-ms 4.3"};
    scratch_text("brief", "duration 400ms\napplication a\nwindow\nrepeat 14\nbegin-frame\n"
                          "test-card\npresent\nend\nwait 1s\nend\n");
    size_t tears = 0;
    for (size_t i = 0; i < COUNT_OF(twists); i++) {
        json_t *runs[2];
        json_t *lines[2];
        for (size_t exact = 0; exact < 2; exact++) {
            runs[exact] = FLIPSIM_JSON("run %%brief %s --mode 1280x720@50 --timing-only --timeline "
                                       "%%flips.json --set memory.detail=%s",
                                       twists[i], exact ? "runs" : "auto");
            lines[exact] = torn_lines(scratch_path("flips.json"));
        }
        is_near(runs[0], runs[1], "memory.total_bytes", 0);
        CHECK_EQUAL(json_array_size(lines[0]), json_array_size(lines[1]));
        for (size_t k = 0; k < json_array_size(lines[1]); k++, tears++) {
            CHECK_NEAR(json_number_value(json_array_get(lines[0], k)),
                       json_number_value(json_array_get(lines[1], k)), 2);
        }
        for (size_t exact = 0; exact < 2; exact++) {
            json_decref(runs[exact]);
            json_decref(lines[exact]);
        }
    }
    CHECK(tears > 20);
}

static void lazy_pixels_give_the_same_pictures(void)
{
    static const char *const loads[] = {
        "desktop",
        "video-window --path overlay --set driver.direct_flip=full",
        "game --tearing --gpu-ms 1",
        "app --path copy --compression 2 --fps 25",
        "app --path direct --machine laptop --set display.fifo_bytes=512",
        "thrash",
        "depth"};
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        json_t *lazy = FLIPSIM_JSON("run %s --mode 640x480 --headless --seconds 0.3", loads[i]);
        json_t *eager = FLIPSIM_JSON(
            "run %s --mode 640x480 --headless --seconds 0.3 --set host.lazy_pixels=off", loads[i]);
        CHECK_TEXT(text_at(lazy, "heads.0.crc32"), text_at(eager, "heads.0.crc32"));
        json_decref(lazy);
        json_decref(eager);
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
        TEST(whole_jobs_move_equal_bytes_and_tear_within_two_lines),
        TEST(lazy_pixels_give_the_same_pictures),
        TEST(pixels_and_listeners_change_nothing),
    };
    return RUN_TESTS(cases);
}
