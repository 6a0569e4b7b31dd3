/* `bench`, against arithmetic that is done here. */
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/results.h"

#define SCREEN_GB (4e-9 * 640 * 480)
#define REFERENCES (2 * 0.375) /* the screens that the decoder reads for a frame */

static json_t *find_row(json_t *bench, const char *workload, const char *path)
{
    json_t *rows = member_at(bench, "rows");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        if (!strcmp(text_at(row, "workload"), workload) && !strcmp(text_at(row, "path"), path)) {
            return row;
        }
    }
    fail_fatally(workload, __FILE__, __LINE__);
}

static void each_case_moves_the_screens_that_it_should(void)
{
    static const struct {
        const char *workload, *path, *claim;
        double screens_a_second;
    } cases[] = {
        {"light game", "copy", "", 6 * 60},
        {"light game", "composed", "", 4 * 60},
        {"light game", "direct", "holds", 2 * 60},
        {"heavy game", "direct", "less", 10 * 60},
        {"RGB video, 24 fps", "direct", "holds", 24 * (REFERENCES + 1) + 60},
        {"RGB video, 30 fps", "self refresh", "", 30 * (REFERENCES + 1) + 30},
        {"NV12 video, 24 fps", "direct", "refused", 24 * (REFERENCES + 0.375 + 0.375 + 1) + 60},
        {"NV12 video, 24 fps", "overlay", "", 24 * REFERENCES + 0.375 * (24 + 60)},
        {"NV12 video, 60 fps", "copy", "", 60 * (REFERENCES + 0.375 + 0.375 + 1 + 2 + 1)},
        {"idle desktop", "composed", "", 60},
        {"idle desktop", "self refresh", "", 0},
        {"light game, 10 fps", "direct", "less", 10 + 60},
        {"light game, 60 fps on 144 Hz", "direct", "holds", 60 + 144},
        {"25% changes", "composed", "", 60 * 3 * 0.25 + 60},
        {"16 bits a pixel", "exclusive", "", 60},
    };
    json_t *bench = FLIPSIM_JSON("bench --mode %s", "640x480");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *row = find_row(bench, cases[i].workload, cases[i].path);
        const double gb_s = cases[i].screens_a_second * SCREEN_GB;
        CHECK_NEAR(number_at(row, "gb_s"), gb_s, gb_s / 200);
        CHECK_NEAR(number_at(row, "closed_form_gb_s"), gb_s, gb_s / 1e5);
        CHECK_TEXT(text_at(row, "claim"), cases[i].claim);
    }
    json_t *film = find_row(bench, "RGB video, 24 fps", "direct");
    CHECK_NEAR(number_at(film, "saving_pct"), 100 * (1 - (1.75 * 24 + 60) / (3.75 * 24 + 60)), 0.1);
    CHECK_TEXT(text_at(film, "closed_form"), "1.75f + R");
    CHECK(number_at(film, "energy_saving_pct") > 0);
    CHECK_NEAR(number_at(find_row(bench, "light game", "composed"), "latency_ms") -
                   number_at(find_row(bench, "light game", "direct"), "latency_ms"),
               1000.0 / 60, 0.01);

    /* A row's command gives its figures. */
    json_t *again = FLIPSIM_JSON("%s", text_at(film, "command") + strlen("flipsim "));
    CHECK(number_at(again, "steady.gb_s") == number_at(film, "gb_s"));
    json_decref(again);
    json_decref(bench);
}

/* DirectFlip removes two screens a frame, which 2:1 compression halves and a resolve gives back. */
static void savings_are_given_in_bytes_milliwatts_and_minutes(void)
{
    json_t *bench = FLIPSIM_JSON("bench --mode %s --fps 60", "640x480");
    json_t *rows = member_at(bench, "rows");
    size_t found = 0;
    for (size_t i = 1; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_t *composed = json_array_get(rows, i - 1);
        if (!*text_at(row, "pays") || strcmp(text_at(row, "machine"), "phone") != 0) {
            continue;
        }
        const double screens[] = {2, 1, 0};
        REQUIRE(found < COUNT_OF(screens));
        CHECK_NEAR(number_at(row, "saved_gb_s"), 60 * SCREEN_GB * screens[found],
                   0.03 * 60 * SCREEN_GB);
        CHECK_NEAR(number_at(row, "gained_minutes"),
                   15 * 60e3 *
                       (1 / number_at(row, "total_mw") - 1 / number_at(composed, "total_mw")),
                   1e-6);
        found++;
    }
    CHECK_EQUAL(found, 3);
    json_decref(bench);
}

static void it_takes_a_scenario_a_trace_and_a_capture(void)
{
    static const char *const inputs[] = {"own.scenario", "own.trace", "own.csv"};
    scratch_text(
        "own.scenario",
        "application own fps=30\nwindow\nrepeat\nbegin-frame\ntest-card\npresent\nend\nend\n");
    json_decref(FLIPSIM_JSON("run %%own.scenario --timing-only --mode %s --seconds 3 --record "
                             "%%own.trace --frames-csv %%own.csv",
                             "640x480"));
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        json_t *bench =
            FLIPSIM_JSON("bench %%%s --mode 640x480@60 --warm-up 0.25 --seconds 1", inputs[i]);
        json_t *direct = find_row(bench, scratch_path(inputs[i]).text, "direct");
        CHECK_NEAR(number_at(direct, "gb_s"), 90 * SCREEN_GB, SCREEN_GB);
        CHECK_NEAR(number_at(direct, "saving_pct"), 40, 1);
        CHECK(json_is_null(member_at(direct, "closed_form_gb_s")));
        json_decref(bench);
    }
}

static void a_mode_that_is_too_much_fails_alone(void)
{
    Result result = FLIPSIM(
        "bench --fps 24 --seconds 0.1 --warm-up 0 --set memory.video_mib=80 --csv %%rows.csv");
    CHECK_EQUAL(result.status, 0);
    CHECK_CONTAINS(result.out, "light game, 24 fps");
    CHECK_CONTAINS(result.err, "video memory is full");
    char *csv = read_whole_file(scratch_path("rows.csv").text, NULL);
    CHECK_CONTAINS(csv, "1920x1080,direct,24,ok,");
    CHECK_CONTAINS(csv, "3840x2160,direct,24,failed,");
    free(csv);
    result_free(&result);
}

/* 25 frames fit neither half a second nor each refresh, and one frame is longer than the warm-up.
 */
static void the_measured_time_fits_the_rate(void)
{
    static const int rates[] = {1, 7, 25};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        json_t *bench = FLIPSIM_JSON("bench --mode 640x480 --fps %d", rates[i]);
        CHECK_TEXT(text_at(bench, "rows.1.closed_form"), "3f + R");
        CHECK_NEAR(number_at(bench, "rows.1.displayed_fps"), rates[i], 1e-6);
        CHECK_NEAR(number_at(bench, "rows.2.saving_pct"), 200.0 * rates[i] / (3 * rates[i] + 60),
                   0.1);
        json_decref(bench);
    }
}

/* With one frame in flight, the compositor's refresh halves the frame rate. */
static void unequal_work_is_marked(void)
{
    json_t *bench = FLIPSIM_JSON("bench --mode %s --fps 60 --frame-latency 1", "640x480");
    CHECK_TEXT(text_at(bench, "rows.1.pace"), "behind");
    CHECK_NEAR(number_at(bench, "rows.1.closed_form_gb_s"), (3 * 30 + 60) * SCREEN_GB, 1e-6);
    CHECK_TEXT(text_at(bench, "rows.2.pace"), "unequal");
    CHECK_TEXT(text_at(bench, "rows.2.claim"), "unequal");
    json_decref(bench);
}

static void an_input_keeps_its_machine_and_its_expectations(void)
{
    scratch_text("strict.scenario",
                 "machine handheld\nwindow\npresent\nwait frames=1\nexpect path=direct\n");
    Result result = FLIPSIM("bench %%strict.scenario --mode 64x64 --seconds 0.2");
    CHECK_CONTAINS(result.out, "on handheld");
    CHECK_CONTAINS(result.err, "an expectation did not hold");
    CHECK_EQUAL(result.status, 1);
    result_free(&result);
}

/* A run's page has scripts, and links within itself. A study's has neither. */
static void check_page(const char *name, bool has_scripts, const char *const *parts)
{
    static const char *const forbidden[] = {"<script", "<img",   "src=\"", "href=\"",
                                            "http:",   "https:", "nan",    "inf"};
    char *page = read_whole_file(scratch_path(name).text, NULL);
    REQUIRE(page);
    for (; *parts; parts++) {
        CHECK_CONTAINS(page, *parts);
    }
    for (char *start; has_scripts && (start = strstr(page, "<script>"));) {
        const char *end = strstr(start, "</script>");
        REQUIRE(end);
        memset(start, ' ', (size_t)(end - start));
    }
    for (char *link; has_scripts && (link = strstr(page, "href=\"#"));) {
        *link = ' ';
    }
    for (char *path; (path = strstr(page, scratch_path("").text));) {
        memset(path, ' ',
               strlen(scratch_path("").text)); /* its random letters could spell anything */
    }
    for (size_t i = 0; i < COUNT_OF(forbidden); i++) {
        CHECK_TEXT(strstr(page, forbidden[i]) ? forbidden[i] : "", "");
    }
    free(page);
}

static void pages_stand_alone_and_names_stay_text(void)
{
    scratch_text("<img>.scenario",
                 "application \"=<script>&\" "
                 "fps=50\nwindow\nrepeat\nbegin-frame\ntest-card\npresent\nend\nend\n");
    json_decref(FLIPSIM_JSON("run %%<img>.scenario --timing-only --mode %s --seconds 2 --html "
                             "%%run.html --frames-csv %%frames.csv",
                             "64x64"));
    check_page("run.html", true,
               (const char *[]){"=&#60;script&#62;&#38;", "&#60;img&#62;", "1% low",
                                "plotTraffic({", "</html>", NULL});
    json_decref(
        FLIPSIM_JSON("replay %%frames.csv --timing-only --mode %s --html %%replay.html", "64x64"));
    check_page("replay.html", true, (const char *[]){"right verdicts", "&#60;script&#62;", NULL});
    json_decref(FLIPSIM_JSON(
        "bench %%<img>.scenario --mode %s --seconds 0.5 --html %%bench.html --csv %%bench.csv",
        "64x64"));
    check_page("bench.html", false, (const char *[]){"30 to 50%", "&#60;img&#62;", "<svg", NULL});
    json_decref(FLIPSIM_JSON(
        "sweep %%<img>.scenario --vary mode=64x64,<img> --seconds %g --html %%sweep.html", 0.5));
    check_page("sweep.html", false, (const char *[]){"&#60;img&#62;", "<circle", "failed", NULL});
    char *csv = read_whole_file(scratch_path("bench.csv").text, NULL);
    CHECK_CONTAINS(csv, ",'=<script>&,");
    CHECK_CONTAINS(csv, "<img>.scenario'");
    free(csv);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(each_case_moves_the_screens_that_it_should),
        TEST(savings_are_given_in_bytes_milliwatts_and_minutes),
        TEST(it_takes_a_scenario_a_trace_and_a_capture),
        TEST(a_mode_that_is_too_much_fails_alone),
        TEST(the_measured_time_fits_the_rate),
        TEST(unequal_work_is_marked),
        TEST(an_input_keeps_its_machine_and_its_expectations),
        TEST(pages_stand_alone_and_names_stay_text),
    };
    return RUN_TESTS(cases);
}
