/* Inputs are known by their content, are never written over, and name no file beyond their folder.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/e2e/results.h"

#define QUICK "--mode 64x64 --seconds 0.05 --headless"
#define ROWS "game.exe,0,1.00,320x200\ngame.exe,0,1.02,320x200\ngame.exe,0,1.04,320x200\n"
#define EDID SOURCE_DIR "/tests/fuzz/seeds/edid/cta.bin"

static void copy_to_scratch(const char *from, const char *name)
{
    size_t byte_count = 0;
    char *bytes = read_whole_file(from, &byte_count);
    REQUIRE(bytes);
    scratch_file(name, bytes, byte_count);
    free(bytes);
}

static void make_files(void)
{
    mkdir(scratch_path("own").text, 0700);
    scratch_text("m.ini", "[dram]\nchannels = 2\n");
    scratch_text("requests", "0x0 READ 0\n");
    scratch_text("game.csv", "Application,Dropped,TimeInSeconds,Resolution\n" ROWS);
    copy_to_scratch(EDID, "edid");
    json_decref(FLIPSIM_JSON("run app %s --screenshot %%refresh000001.png", QUICK));
    scratch_text("all.scenario", "machine m.ini\nmonitor 64x64\nmonitor edid=edid\n"
                                 "surface a png=refresh000001.png\n");
    remove(scratch_path("link").text);
    REQUIRE(symlink("m.ini", scratch_path("link").text) == 0);
}

static void no_command_writes_over_an_input(void)
{
    static const char *const cases[][2] = {
        {"sweep app --vary machine=laptop,%1$s --csv %1$s", "m.ini"},
        {"sweep app --vary edid=%1$s --json %1$s", "edid"},
        {"sweep app --vary fps=30 --machine %%link --html %1$s", "m.ini"},
        {"sweep %%all.scenario --vary fps=30 --csv %1$s", "refresh000001.png"},
        {"sweep %1$s --vary fps=30 --csv %1$s", "game.csv"},
        {"bench %%all.scenario --csv %1$s", "m.ini"},
        {"bench %%all.scenario --json %1$s", "edid"},
        {"run %%all.scenario --headless --record %1$s", "edid"},
        {"run %%all.scenario --headless --json %%link", "m.ini"},
        {"run %%all.scenario --headless --dump-frames %%.", "refresh000001.png"},
        {"replay %1$s --headless --frames-csv %1$s", "game.csv"},
        {"adapters --edid %1$s --json %1$s", "edid"},
        {"adapters --machine %1$s --json %1$s", "m.ini"},
        {"mem %1$s --json %1$s", "requests"},
    };
    make_files();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Path path = scratch_path(cases[i][1]);
        struct stat before;
        struct stat after;
        char line[2048];
        REQUIRE(stat(path.text, &before) == 0);
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
        snprintf(line, sizeof line, cases[i][0], path.text);
        Result result = FLIPSIM("%s", line);
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, "already an input");
        CHECK(stat(path.text, &after) == 0 && after.st_ino == before.st_ino &&
              after.st_size == before.st_size);
        result_free(&result);
    }
}

static void a_scenario_is_kept_to_its_folder(void)
{
    char absolute[600];
    snprintf(absolute, sizeof absolute, "surface a png=\"%s\"\n",
             scratch_path("refresh000001.png").text);
    const char *const scenarios[] = {
        "surface a png=../refresh000001.png\n",
        "application a\nif 0\nsurface a PNG=up/refresh000001.png\nend\nend\n",
        absolute,
        "machine ../m.ini\n",
        "machine name=up/m.ini\n",
        "monitor edid=../edid\n",
    };
    make_files();
    REQUIRE(symlink("..", scratch_path("own/up").text) == 0);
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        scratch_text("own/s", scenarios[i]);
        Result refused = FLIPSIM("run %%own/s " QUICK " --record %%own/leak");
        Result allowed = FLIPSIM("run %%own/s " QUICK " --allow-files %%.");
        Result dumped = FLIPSIM("dump %%own/s");
        CHECK_EQUAL(refused.status, 2);
        CHECK_CONTAINS(refused.err, "outside the scenario's folder");
        CHECK(access(scratch_path("own/leak").text, F_OK) != 0);
        CHECK_EQUAL(allowed.status, 0);
        CHECK_EQUAL(dumped.status, 2);
        result_free(&refused);
        result_free(&allowed);
        result_free(&dumped);
    }
    /* A folder whose name only begins like the scenario's is another folder. */
    scratch_text("own.ini", "[dram]\nchannels = 2\n");
    scratch_text("own/s", "machine ../own.ini\n");
    Result sibling = FLIPSIM("run %%own/s " QUICK);
    CHECK_EQUAL(sibling.status, 2);
    result_free(&sibling);
    /* Nor does a bare name mean a file in the working directory. */
    scratch_text("bare", "[dram]\nchannels = 2\n");
    scratch_text("own/s", "machine bare\n");
    REQUIRE(chdir(scratch_path("").text) == 0);
    Result bare = FLIPSIM("run own/s " QUICK);
    CHECK_CONTAINS(bare.err, "no machine or file called");
    result_free(&bare);
}

static void a_capture_is_no_scenario_however_it_begins(void)
{
    static const char *const captures[] = {
        "Text of a title\nApplication,Dropped,TimeInSeconds,Resolution\n" ROWS,
        "Application , Dropped , TimeInSeconds , Resolution\n" ROWS,
        "Application | Dropped | TimeInSeconds | Resolution\ngame.exe | 0 | 1.00 | 320x200\n"
        "game.exe | 0 | 1.02 | 320x200\ngame.exe | 0 | 1.04 | 320x200\n",
    };
    for (size_t i = 0; i < COUNT_OF(captures); i++) {
        scratch_text("titled", captures[i]);
        json_t *replay = FLIPSIM_JSON("replay %%titled %s", "--timing-only");
        json_t *sweep = FLIPSIM_JSON("sweep %%titled --vary %s", "path=direct");
        CHECK_EQUAL(number_at(replay, "streams.0.presented"), 3);
        CHECK_EQUAL(number_at(sweep, "rows.0.presented"), 3);
        json_decref(replay);
        json_decref(sweep);
    }
}

static void a_scenario_is_no_capture_whatever_it_mentions(void)
{
    static const char *const scenarios[] = {
        "window\npresent  # watch fps, frame time, dropped\n",
        "monitor 320x200@60  # a low resolution\nwindow\nlet avg_fps = 60\npresent\n",
        "let fps = 1\nlet frametime = 2\nwindow\ncolorfill red rect=0,fps,frametime,10\n",
    };
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        scratch_text("mentions", scenarios[i]);
        json_decref(FLIPSIM_JSON("run %%mentions %s", QUICK));
    }
    scratch_text("mistake", "montor 320x200 at=0,0\n");
    Result result = FLIPSIM("sweep %%mistake --vary fps=30");
    CHECK_CONTAINS(result.err, "did you mean monitor?");
    result_free(&result);
}

static void a_captures_screen_is_the_default(void)
{
    make_files();
    json_t *stated = FLIPSIM_JSON("replay %%game.csv %s", "--timing-only --vrr 40-60");
    json_t *given = FLIPSIM_JSON("replay %%game.csv %s", "--timing-only --mode 128x64");
    CHECK_EQUAL(number_at(stated, "heads.0.mode.height"), 200);
    CHECK_CONTAINS(text_at(stated, "assumptions.0"), "320x200, as the capture says");
    CHECK_EQUAL(number_at(given, "heads.0.mode.width"), 128);
    json_decref(stated);
    json_decref(given);
}

static void a_studys_page_names_no_folder(void)
{
    static const char *const studies[] = {"sweep %game.csv --vary path=composed,direct",
                                          "bench %game.csv --mode 64x64"};
    make_files();
    for (size_t i = 0; i < COUNT_OF(studies); i++) {
        Result result = FLIPSIM("%s --machine %%m.ini --html %%page.html", studies[i]);
        char *page = read_whole_file(scratch_path("page.html").text, NULL);
        REQUIRE(result.status == 0 && page);
        CHECK_CONTAINS(page, "game.csv");
        CHECK(!strstr(page, scratch_path("").text));
        free(page);
        result_free(&result);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(no_command_writes_over_an_input),
        TEST(a_scenario_is_kept_to_its_folder),
        TEST(a_capture_is_no_scenario_however_it_begins),
        TEST(a_scenario_is_no_capture_whatever_it_mentions),
        TEST(a_captures_screen_is_the_default),
        TEST(a_studys_page_names_no_folder),
    };
    return RUN_TESTS(cases);
}
