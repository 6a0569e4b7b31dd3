/* Tearing in exclusive full screen, swap effects, PresentMon's columns, and loops that only create.
 */
#include <stdio.h>
#include <string.h>

#include "tests/e2e/results.h"

#define QUICK "--timing-only --mode 320x200 --frames-csv %%f.csv "
#define ORANGE "window;fill #ff8000;present;wait 50ms;"

static void write_text(const char *name, const char *text)
{
    FILE *out = fopen(scratch_path(name).text, "w");
    REQUIRE(out);
    for (; *text; text++) {
        fputc(*text == ';' ? '\n' : *text, out);
    }
    REQUIRE(fclose(out) == 0);
}

/* 200 frames a second, with no outcomes to learn from. `how` has the last four columns. */
static void write_capture(const char *how)
{
    FILE *out = fopen(scratch_path("c.csv").text, "w");
    REQUIRE(out);
    fputs("Application,ProcessID,SwapChainAddress,TimeInSeconds,msBetweenPresents,msInPresentAPI,"
          "msUntilRenderComplete,Runtime,SyncInterval,AllowsTearing,PresentMode\n",
          out);
    for (int i = 0; i < 200; i++) {
        fprintf(out, "game.exe,7,0x10,%.3f,5,0.1,2,%s\n", 1 + i * 0.005, how);
    }
    REQUIRE(fclose(out) == 0);
}

static void check_tears(const char *arguments, bool tears)
{
    json_t *result = FLIPSIM_JSON("%s --timing-only", arguments);
    const double dropped =
        number_at(result, "streams.0.dropped") / number_at(result, "streams.0.presented");
    const double torn =
        number_at(result, "heads.0.torn_frames") / number_at(result, "heads.0.refreshes");
    if (!CHECK(tears ? torn > 0.9 && dropped < 0.02 : torn == 0 && dropped > 0.6)) {
        printf("%s\n", arguments);
    }
    json_decref(result);
}

static void exclusive_full_screen_tears_without_the_flag(void)
{
    check_tears("run app --seconds 1 --fps 200 --sync 0 --path exclusive", true);
    check_tears("run app --seconds 1 --fps 200 --sync 0 --path direct", false);
    write_text("s.scenario", "duration 1s;use path=exclusive "
                             "fps=200;window;repeat;begin-frame;test-card;present sync=0;end;");
    check_tears("run %s.scenario", true);
    write_text("s.scenario",
               "duration 1s;use fps=200;window;repeat;begin-frame;test-card;present;end;at 1ms "
               "override path=exclusive sync=0;");
    check_tears("run %s.scenario", true);
}

static void a_what_if_tears_in_exclusive_full_screen_and_a_recording_follows_its_rows(void)
{
    write_capture("DXGI,0,0,Composed: Flip");
    check_tears("replay %c.csv --path exclusive --sync 0", true);
    check_tears("replay %c.csv --path exclusive --as-recorded", true);
    check_tears("replay %c.csv --path direct --sync 0", false);
    write_capture("DXGI,0,1,Hardware: Legacy Flip");
    check_tears("replay %c.csv", true);
    write_capture("DXGI,0,0,Hardware: Legacy Flip");
    check_tears("replay %c.csv --record %c.trace", false);
    check_tears("replay %c.csv --closed-loop", false);
    check_tears("replay %c.csv --sync 0", true);
    check_tears("replay %c.trace", false);
    check_tears("replay %c.trace --sync 0", true);
}

/* The cells of the last row, from Runtime to PresentMode. */
static void check_call(const char *arguments, const char *expected)
{
    static const char *const columns[] = {"Runtime", "SyncInterval", "PresentFlags",
                                          "AllowsTearing", "PresentMode"};
    char cells[128] = "";
    json_decref(FLIPSIM_JSON("%s " QUICK, arguments));
    Table frames = table_read(scratch_path("f.csv"));
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const size_t length = strlen(cells);
        snprintf(cells + length, sizeof cells - length, "%s%s", i ? "," : "",
                 table_text(&frames, frames.rows - 1, columns[i]));
    }
    CHECK_TEXT(cells, expected);
    table_free(&frames);
}

static void the_frames_file_says_what_presentmon_would(void)
{
#define APP "run app --seconds 0.2 --tearing --path "
    check_call(APP "exclusive", "DXGI,0,0,1,Hardware: Legacy Flip");
    check_call(APP "direct", "DXGI,0,512,1,Hardware: Independent Flip");
    check_call(APP "composed", "DXGI,0,512,0,Composed: Flip");
    check_call(APP "copy", "DXGI,0,0,0,Composed: Copy with GPU GDI");
    Table frames = table_read(scratch_path("f.csv"));
    CHECK_EQUAL(table_number(&frames, 0, "msGPUActive"), 1);
    table_free(&frames);
    write_text("s.scenario", "duration 0.2s;" ORANGE "present flags=do-not-sequence;");
    check_call("run %s.scenario", "DXGI,1,2,0,Hardware: Independent Flip");
    write_capture("D3D9,-1,0,Composed: Copy with GPU GDI");
    check_call("replay %c.csv", "D3D9,-1,0,0,Composed: Copy with GPU GDI");
    check_call("replay %c.csv --sync 1", "D3D9,1,0,0,Composed: Copy with GPU GDI");
    write_capture(",-1,0,Hardware: Legacy Flip");
    check_call("replay %c.csv", "Other,-1,0,0,Hardware: Legacy Flip");
}

static Result run_text(const char *text, const char *options)
{
    write_text("s.scenario", text);
    return FLIPSIM("run %%s.scenario --headless --mode 64x64 --seconds 1 %s", options);
}

static void check_outcome(const char *text, const char *options, int status, const char *words)
{
    Result result = run_text(text, options);
    CHECK_EQUAL(result.status, status);
    CHECK_CONTAINS(status ? result.err : result.out, words);
    result_free(&result);
}

static void the_rest_of_a_frame_comes_from_the_one_before(void)
{
    static const char *const paths[] = {"--path copy",      "--path composed",
                                        "--path direct",    "--path overlay",
                                        "--path exclusive", "--sync 0 --buffers 4"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        check_outcome(
            ORANGE "repeat 8 as=x;fill #00bf00 rect=x,0,1,8;present dirty=x,0,1,8;end;"
                   "at 0.5s expect pixel=0,0 color=#00bf00;at 0.5s expect pixel=6,7 color=#00bf00;"
                   "at 0.5s expect pixel=8,0 color=#ff8000;",
            paths[i], 0, "3 held");
    }
}

static void a_window_has_the_swap_effect_that_it_names(void)
{
#define SHOWN ";fill red;present;at 0.5s expect path="
    check_outcome("window swap-effect=sequential" SHOWN "copy;", "", 0, "1 held");
    check_outcome("window swap-effect=DXGI_SWAP_EFFECT_DISCARD" SHOWN "copy;", "", 0, "1 held");
    check_outcome("window swap-effect=discard" SHOWN "direct;", "--path direct", 0, "1 held");
    check_outcome("window swap-effect=flip-discard;present dirty=0,0,1,1;", "", 2,
                  "DXGI_ERROR_INVALID_CALL");
    check_outcome("use path=direct;window swap-effect=discard;", "", 2, "needs the flip model");
    check_outcome(
        "window swap-effect=flip-sequential;fill #ff0000;present;wait 50ms;"
        "repeat 2;fill blue;present sync=0;end;present;at 0.5s expect pixel=0,0 color=#ff0000;",
        "", 0, "1 held");
}

static void a_loop_frees_what_it_closes(void)
{
    check_outcome("repeat 5000;window;close;end;" ORANGE "at 0.5s expect pixel=0,0 color=#ff8000;",
                  "--set memory.system_mib=16", 0, "1 held");
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(exclusive_full_screen_tears_without_the_flag),
        TEST(a_what_if_tears_in_exclusive_full_screen_and_a_recording_follows_its_rows),
        TEST(the_frames_file_says_what_presentmon_would),
        TEST(the_rest_of_a_frame_comes_from_the_one_before),
        TEST(a_window_has_the_swap_effect_that_it_names),
        TEST(a_loop_frees_what_it_closes),
    };
    return RUN_TESTS(cases);
}
