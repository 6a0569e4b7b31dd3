/* A mistake gives exit status 2, its line and column, and a remedy. It leaves no output. */
#include <stdio.h>
#include <unistd.h>

#include "tests/scenario/runs.h"

typedef struct Case {
    const char *text, *place, *part;
} Case;

static void check_cases(const Case *cases, size_t count)
{
    for (const Case *mistake = cases; mistake < cases + count; mistake++) {
        char place[64];
        snprintf(place, sizeof place, "a.scenario:%s: ", mistake->place);
        Result result = scenario_run(mistake->text, "--mode 64x64 --json %out.json");
        CHECK_EQUAL(result.status, 2);
        CHECK_CONTAINS(result.err, place);
        CHECK_CONTAINS(result.err, mistake->part);
        CHECK_TEXT(result.out, "");
        CHECK(unlink(scratch_path("out.json").text) != 0);
        result_free(&result);
    }
}

static void a_misspelt_word_gets_the_nearest(void)
{
    static const Case cases[] = {
        {"# one;;  windw", "3:3", "did you mean window?"},
        {"window;present snyc=1", "2:9", "did you mean sync?"},
        {"fill colour=red", "1:6", "did you mean color?"},
        {"loop;end", "1:1", "did you mean repeat?"},
        {"fill #f00", "1:1", "#f00 begins a comment"},
        {"expect path == direct", "1:8", "write path=VALUE"},
        {"packet NOP", "1:1", "add `submit-dma`"},
        {"application a;wait 1s;end;expect dropped == 0", "4:1", "at time 0"},
        {"fill yelow", "1:6", "did you mean yellow?"},
        {"use path=drect", "1:10", "did you mean direct?"},
        {"let x = widht", "1:9", "did you mean width?"},
        {"let x = sqr(4)", "1:9", "did you mean sqrt()?"},
        {"surface panel;blt pannel", "2:5", "did you mean panel?"},
        {"flush expect=E_INVALIDARGS", "1:14", "did you mean E_INVALIDARG?"},
        {"packet FIL", "1:8", "did you mean FILL?"},
        {"packet FILL widt=1", "1:13", "did you mean width?"},
        {"set dram.chanels=2", "1:5", "did you mean dram.channels?"},
        {"at 1s popop on", "1:7", "did you mean popup?"},
        {"at 1s expect path=cpoy", "1:19", "did you mean copy?"},
        {"fs_direct3d_create as=d3d;fs_release d3", "2:12", "did you mean d3d?"},
        {"text \"\xc3\xa9\xe2\x82\xac\" sise=small", "1:11", "did you mean size?"},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void a_habit_from_another_language_gets_a_remedy(void)
{
    static const Case cases[] = {
        {"x = 3", "1:1", "`let` sets a variable"},
        {"if frame = 1;end", "1:4", "write =="},
        {"expect torn = 0", "1:8", "write =="},
        {"expect torn == 0 and dropped == 0", "1:18", "&& or ||"},
        {"if 1;else if 2;end", "2:6", "on the next line"},
        {"if 1;endif", "2:1", "did you mean end?"},
        {"let x = width -1", "1:15", "to subtract"},
        {"text 'two words'", "1:11", "straight double quotes"},
        {"text \xe2\x80\x9ctwo words\xe2\x80\x9d", "1:11", "straight double quotes"},
        {"fill red 0,0,4,4", "1:10", "it takes color=, rect=, to="},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void blocks_and_places_are_checked(void)
{
    static const Case cases[] = {
        {"repeat;  if 1;end", "1:1", "this `repeat` has no `end`"},
        {"window; end", "2:2", "no block to close"},
        {"if 1;else;else;end", "3:1", "has no `if`"},
        {"repeat;monitor;end", "2:1", "outside every block"},
        {"process a;process b;end;end", "2:1", "outside every application"},
        {"at 1s present", "1:7", "cannot follow `at`"},
        {"at 1s", "1:1", "give a statement"},
        {"surface s;process a;blt s;end", "3:5", "in the same application"},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void values_are_checked_before_the_run(void)
{
    static const Case cases[] = {
        {"fill", "1:1", "fill needs color=COLOUR"},
        {"fill red color=blue", "1:10", "given twice"},
        {"if 0;wait 5;end", "2:6", "with its unit"},
        {"use buffers=0", "1:13", "from 1 to"},
        {"let time = 1", "1:5", "choose another name"},
        {"expect pixel=0,0", "1:1", "together"},
        {"surface s png=absent.png", "1:15", "cannot read"},
        {"surface s png=a.scenario", "1:15", "not a PNG"},
        {"duration -1s", "1:10", "above 0"},
        {"duration 1 2s", "1:10", "above 0"},
        {"duration x=2s", "1:10", "above 0"},
        {"monitor;monitor at=1,1;monitor", "2:1", "overlaps"},
        {"monitor;monitor;duration 1s; monitor at=999,0", "4:2", "not joined"},
    };
    check_cases(cases, COUNT_OF(cases));
}

static void a_mistake_in_the_run_has_its_place_too(void)
{
    static const Case cases[] = {
        {"wait 50ms; present", "2:2", "open one with `window`"},
        {"window;window", "2:1", "a window already"},
        {"let n=0;wait (1/n)ms", "2:6", "divide by 0"},
        {"window;surface s;release s;blt s", "4:5", "was released"},
        {"dwords 0;submit-dma", "2:1", "add expect=STATUS_ILLEGAL_INSTRUCTION"},
        {"process a monitor=1;end", "1:11", "there is no monitor 1"},
        {"at 20ms vrr off monitor=1", "1:17", "there is no monitor 1"},
        {"repeat;end", "2:1", "put a `wait`"},
    };
    check_cases(cases, COUNT_OF(cases));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_misspelt_word_gets_the_nearest),
        TEST(a_habit_from_another_language_gets_a_remedy),
        TEST(blocks_and_places_are_checked),
        TEST(values_are_checked_before_the_run),
        TEST(a_mistake_in_the_run_has_its_place_too),
    };
    return RUN_TESTS(cases);
}
