/* Each kind of expectation sets the exit status. */
#include "tests/scenario/runs.h"

/* Lines 1 to 7. */
#define RED SMALL "duration 0.1s;window;fill red;" SHOW

static void check_fails(const char *text, const char *part)
{
    Result result = scenario_run(text, "");
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(result.err, part);
    result_free(&result);
}

static void check_counts(const char *text, const char *options, int held, int unchecked)
{
    json_t *report = scenario_json(text, options);
    CHECK_EQUAL(number_at(report, "checks.held"), held);
    CHECK_EQUAL(number_at(report, "checks.unchecked"), unchecked);
    json_decref(report);
}

/* The CRC is zlib's of 4096 times the bytes 0, 0, 255 and 255. */
static void true_ones_hold(void)
{
    check_counts(RED "expect frame == 1;expect crc=2206dc8a;expect crc=0x2206DC8A path=direct;"
                     "expect pixel=63,63 color=#fd0202 tolerance=2;flush expect=S_OK;"
                     "at 90ms expect path=direct application=main",
                 "", 7, 0);
}

static void false_ones_say_what_was_seen(void)
{
    check_fails(RED "expect frame == 2", "frame == 2 is false, with frame = 1");
    check_fails(RED "expect crc=2206dc8b", "CRC is 2206dc8a, and not 2206dc8b");
    check_fails(RED "expect pixel=0,0 color=#ff0003 tolerance=2", "is #ff0000, and not #ff0003");
    check_fails(RED "expect path=copy", "the path is direct, and not copy");
    check_fails(RED "flush expect=E_INVALIDARG", "answered STATUS_SUCCESS, and not E_INVALIDARG");
    check_fails(RED "dwords 0;submit-dma expect=S_OK", "answered STATUS_ILLEGAL_INSTRUCTION");
    check_fails(RED "fs_release stale expect=0", "fs_release answered");
    check_fails(RED "  at 1ms expect 0", "a.scenario:8:3: at 1.000 ms, 0 is false");
}

static void what_is_not_there_does_not_hold(void)
{
    check_fails(RED "expect pixel=64,0 color=red", "not on the screen");
    check_fails(RED "expect crc=2206dc8a monitor=1", "monitor 1 has not finished a refresh");
    check_fails(RED "expect path=direct application=other", "no application \"other\"");
    check_fails(RED "at 0 expect path=direct", "no frame has been displayed");
}

static void one_that_is_never_reached_fails(void)
{
    static const char *const texts[] = {
        RED "wait 1s;expect 1",
        RED "stop;expect crc=2206dc8a",
        RED "at 1s expect path=direct",
        RED "wait 1s;flush expect=S_OK",
        RED "wait 1s;application a;expect 1;end",
        RED "process a;repeat;wait 1ms;end;expect 1;end",
        RED "repeat 2;wait 1s;expect 1;end",
        RED "if 1;wait 1s;expect 1;end",
        RED "use frame-latency=1;present show-at=1s;present expect=S_OK",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        check_fails(texts[i], "the run ended before this expectation was reached");
    }
}

static void one_that_need_not_be_reached_does_not(void)
{
    check_counts(RED "expect 1;if 1;wait 1s;else;expect 0;end;if 0;expect 0;end", "", 1, 0);
    check_counts(SMALL "duration 25ms;repeat;wait 10ms;expect 1;end", "", 2, 0);
}

static void what_the_user_leaves_out_is_only_counted(void)
{
    check_counts(RED "at 90ms expect 0", "--seconds 0.05", 0, 1);
    check_counts(RED "expect pixel=0,0 color=blue;expect 1", "--timing-only", 1, 1);
}

static void the_run_goes_on_and_is_reported(void)
{
    Result result = scenario_run(RED "repeat 10;expect 0;end;expect 1", "");
    CHECK_EQUAL(result.status, 1);
    CHECK_CONTAINS(result.out, "1 held, 10 did not");
    result_free(&result);
}

static void a_dumped_scenario_fails_on_any_machine(void)
{
    Result result = scenario_run("recorded;" RED "expect 0", "--machine laptop");
    CHECK_CONTAINS(result.out, "other than the recording's");
    CHECK_EQUAL(result.status, 1);
    result_free(&result);
}

static void a_limiter_that_nothing_obeys_is_warned_of(void)
{
    Result result = scenario_run(SMALL "duration 0.1s;application a fps=30;window;present;end", "");
    CHECK_CONTAINS(result.err, "fps= had no effect");
    result_free(&result);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(true_ones_hold),
        TEST(false_ones_say_what_was_seen),
        TEST(what_is_not_there_does_not_hold),
        TEST(one_that_is_never_reached_fails),
        TEST(one_that_need_not_be_reached_does_not),
        TEST(what_the_user_leaves_out_is_only_counted),
        TEST(the_run_goes_on_and_is_reported),
        TEST(a_dumped_scenario_fails_on_any_machine),
        TEST(a_limiter_that_nothing_obeys_is_warned_of),
    };
    return RUN_TESTS(cases);
}
