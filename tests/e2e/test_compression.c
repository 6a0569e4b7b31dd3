/* Compressed surfaces, against arithmetic and against plain runs. */
#include <stdio.h>
#include <string.h>

#include "tests/e2e/results.h"

#define SMALL "--mode 640x480@60 --seconds 0.3 --warm-up 0.1"
#define SCREEN_GB_S (640.0 * 480 * 4 * 60 / 1e9)
/* The share of its bytes that a surface keeps: a block of 256, and a byte of header. */
#define KEPT(ratio) (1.0 / (ratio) + 1.0 / 256)

/* Traffic in screens for each refresh. */
typedef struct Screens {
    double render, blit, compositor, scanout;
} Screens;

static void check_screens(const char *arguments, Screens expected)
{
    const double screens[] = {expected.render, expected.blit, expected.compositor,
                              expected.scanout};
    static const char *const figures[] = {"steady.render_gb_s", "steady.blit_gb_s",
                                          "steady.compositor_gb_s", "steady.scanout_gb_s"};
    json_t *run = FLIPSIM_JSON("run %s --timing-only " SMALL, arguments);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (!CHECK_NEAR(number_at(run, figures[i]) / SCREEN_GB_S, screens[i], 0.01 * screens[i])) {
            printf("%s of %s\n", figures[i], arguments);
        }
    }
    json_decref(run);
}

static void every_client_moves_its_share(void)
{
    check_screens("app --compression 2 --path direct", (Screens){KEPT(2), 0, 0, KEPT(2)});
    check_screens("app --compression 2 --path direct --set driver.flips=dma",
                  (Screens){KEPT(2), 0, 0, KEPT(2)});
    check_screens("app --compression 3 --path composed",
                  (Screens){KEPT(3), 0, 2 * KEPT(3), KEPT(3)});
    check_screens("app --compression 8 --path copy",
                  (Screens){KEPT(8), 2 * KEPT(8), 2 * KEPT(8), KEPT(8)});
    check_screens("app --set driver.tiling=on --path composed", (Screens){1, 0, 2, 1});
}

static void a_display_that_cannot_scan_it_pays_for_a_resolve(void)
{
    check_screens("app --compression 2 --path direct --set display.scans_compressed=off",
                  (Screens){KEPT(2), KEPT(2) + 1, 0, 1});
    check_screens("app --compression 2 --path composed --set display.scans_compressed=off",
                  (Screens){KEPT(2), 0, KEPT(2) + 1, 1});
}

static void fbc_writes_its_copy_once_after_each_change(void)
{
    check_screens("app --fps 0.1 --set display.fbc_ratio=4", (Screens){.scanout = KEPT(4)});
    check_screens("app --set display.fbc_ratio=4", (Screens){1, .scanout = 1 + KEPT(4)});
    check_screens("app --sync 3 --buffers 2 --set display.fbc_ratio=4",
                  (Screens){1.0 / 3, .scanout = 1.0 / 3 + KEPT(4)});
    check_screens("app --compression 4 --set display.fbc_ratio=2",
                  (Screens){KEPT(4), .scanout = KEPT(4)});
}

static void an_application_has_its_own_ratio(void)
{
    scratch_text("own.scenario",
                 "application app compression=4\nwindow\nrepeat\nbegin-frame\ntest-card\n"
                 "present\nend\nend\n");
    check_screens("%own.scenario --compression 2 --path composed",
                  (Screens){KEPT(4), 0, KEPT(4) + KEPT(2), KEPT(2)});
}

/* A screen of one colour has the smallest blocks that there are. */
static void a_picture_gives_its_ratio(void)
{
    scratch_text("own.scenario", "window\nfill #336699\npresent\n");
    json_decref(FLIPSIM_JSON("run %%own.scenario --headless --screenshot %%flat.png %s", SMALL));
    Result result = FLIPSIM("run app --timing-only --compression %%flat.png %s", SMALL);
    CHECK(strstr(result.out, "compression 8 to 1"));
    result_free(&result);
    result =
        FLIPSIM("run app --headless --compression %%flat.png --screenshot %%flat.png %s", SMALL);
    CHECK_EQUAL(result.status, 2);
    result_free(&result);
    scratch_text("own.scenario", "surface flat png=flat.png measure-compression\n"
                                 "surface half 640x480 compression=2\nblt flat to=half\nflush\n");
    json_t *run = FLIPSIM_JSON("run %%own.scenario --timing-only %s", SMALL);
    CHECK_EQUAL(number_at(run, "memory.clients.blit.write_bytes"),
                640 * 480 * 4 * (KEPT(8) + KEPT(2)));
    json_decref(run);
}

static void pictures_are_those_of_a_plain_run(void)
{
    static const char *const inputs[] = {
        "app --path direct",
        "app --path copy --window 203x101 --damage 30",
        "app --path overlay --window 301x203 --render-size 150x99 --scale-late",
        "app --path composed --rotate 90 --format R16G16B16A16_FLOAT",
        "app --path direct --set display.scans_compressed=off",
        "app --fps 20 --set display.fbc_ratio=4",
        "desktop",
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        json_t *plain = FLIPSIM_JSON("run %s --headless " SMALL, inputs[i]);
        json_t *packed = FLIPSIM_JSON("run %s --headless --compression 2.7 " SMALL, inputs[i]);
        json_t *timed = FLIPSIM_JSON("run %s --timing-only --compression 2.7 " SMALL, inputs[i]);
        CHECK(json_equal(member_at(plain, "heads.0.crc32"), member_at(packed, "heads.0.crc32")));
        CHECK(json_equal(member_at(packed, "memory"), member_at(timed, "memory")));
        json_decref(plain);
        json_decref(packed);
        json_decref(timed);
    }
}

static void a_trace_keeps_the_ratio(void)
{
    json_t *run = FLIPSIM_JSON("run app --timing-only --compression 4 --record %%t.fst %s", SMALL);
    json_t *replay = FLIPSIM_JSON("replay %%t.fst %s", "--timing-only");
    CHECK_EQUAL(number_at(replay, "memory.total_bytes"), number_at(run, "memory.total_bytes"));
    json_decref(run);
    json_decref(replay);
}

static void a_bad_ratio_is_refused(void)
{
    static const char *const ratios[] = {"0.5", "9", "fast", "missing.png"};
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        Result result = FLIPSIM("run app --timing-only --compression %s", ratios[i]);
        CHECK_EQUAL(result.status, 2);
        CHECK(strstr(result.err, "--compression"));
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_client_moves_its_share),
        TEST(a_display_that_cannot_scan_it_pays_for_a_resolve),
        TEST(fbc_writes_its_copy_once_after_each_change),
        TEST(an_application_has_its_own_ratio),
        TEST(a_picture_gives_its_ratio),
        TEST(pictures_are_those_of_a_plain_run),
        TEST(a_trace_keeps_the_ratio),
        TEST(a_bad_ratio_is_refused),
    };
    return RUN_TESTS(cases);
}
