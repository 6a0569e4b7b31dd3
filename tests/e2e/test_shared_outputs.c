/* Pages and exports are for sharing: they name no local folder, and hold no control character. */
#include <stdlib.h>
#include <string.h>

#include "tests/e2e/command.h"

#define CSI "\xc2\x9b"

static void check_outputs(const char *command, const char *title)
{
    static const char *const names[] = {"page.html", "timeline.json", "waves.vcd"};
    Result result = FLIPSIM("%s --machine %%own.ini --timing-only --html %%page.html "
                            "--timeline %%timeline.json --vcd %%waves.vcd",
                            command);
    CHECK_EQUAL(result.status, 0);
    result_free(&result);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *text = read_whole_file(scratch_path(names[i]).text, &(size_t){0});
        REQUIRE(text);
        CHECK(!strstr(text, scratch_path("").text));
        CHECK(!strstr(text, CSI));
        CHECK(i > 0 || (strstr(text, title) && strstr(text, " on own.ini, ")));
        free(text);
    }
}

static void they_hold_only_the_names_of_files(void)
{
    scratch_text("own.ini", "[dram]\nchannels = 2\n");
    scratch_text("a" CSI "b.scenario",
                 "monitor 320x200@60\nwindow\nfill red\npresent\nwait 50ms\n");
    check_outputs("run %a" CSI "b.scenario --record %run.trace", "<title>a?b.scenario</title>");
    check_outputs("replay %run.trace", "<title>run.trace</title>");
}

int main(void)
{
    static const TestCase cases[] = {TEST(they_hold_only_the_names_of_files)};
    return RUN_TESTS(cases);
}
