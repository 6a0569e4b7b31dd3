/* Blocks, variables, waiting, pacing and timed events. */
#include "tests/scenario/runs.h"

#define FRAMES "repeat;begin-frame;test-card;present;end;"

static void loops_count_from_zero_and_nest(void)
{
    check_holds(
        "let sum=0 turns=0;repeat 5 as=i;repeat i as=j;let sum = sum + 10*i + j turns = turns + 1;"
        "end;end;expect turns == 10;expect sum == 310");
}

static void one_branch_is_taken(void)
{
    check_holds("let digits=0;repeat 4 as=i;if i % 2;if i > 1;let digits = digits*10 + 3;else;"
                "let digits = digits*10 + 2;end;else;let digits = digits*10 + 1;end;end;"
                "expect digits == 1213");
}

static void an_application_has_a_copy_of_the_variables(void)
{
    check_holds(
        "let x=1;application a;wait 1ms;expect x == 1;let x=3;end;let x=2;wait 2ms;expect x == 2");
}

static void waits_take_their_time(void)
{
    check_holds("let n=3;wait 1,5 ms;wait n ms;cpu (n/2)ms;expect time == 0.006;wait until=1ms;"
                "expect time == 0.006;wait until=0.25s;expect time == 0.25;"
                "work 7ms;flush;wait flushes=1;expect abs(time - 0.257) < 0.0001");
}

static void the_limiter_spaces_frames(void)
{
    check_holds("use fps=40;repeat 5;pace;end;expect time == 0.1;"
                "use cpu-ms=2;begin-frame;expect time == 0.127");
}

static void presents_keep_to_the_refreshes(void)
{
    check_holds("use path=exclusive;window;present;wait frames=1;let start=time;"
                "repeat 5;present sync=2;end;wait frames=1;expect frame == 6 && displayed == 6;"
                "expect time - start > 0.089 && time - start < 0.101;"
                "present flags=test;expect frame == 6;"
                "present show-at=0.3s;wait frames=1;expect abs(time - 0.3) < 0.006;"
                "submit ready=0.4s;present;wait rendering=1;expect abs(time - 0.4) < 0.001");
}

static void a_full_queue_refuses_a_present_that_may_not_wait(void)
{
    check_holds("use frame-latency=1;window;present;"
                "present flags=do-not-wait expect=DXGI_ERROR_WAS_STILL_DRAWING");
}

static void a_loop_waits_for_a_gpu_that_is_far_behind(void)
{
    check_holds("window;repeat 1000;work 100us;flush;end;expect time == 0");
    check_holds("window;repeat 2024;work 100us;flush;end;expect time > 0.095 && time < 0.11");
}

static void sizes_follow_the_window_and_its_monitor(void)
{
    check_holds("monitor 128x96@50;expect monitors == 2 && width == 64;"
                "application a monitor=1;window 20x10;expect width == 20 && height == 10;"
                "expect screen_width == 128 && screen_height == 96 && round(refresh_hz) == 50;"
                "fill red;present;wait 90ms;expect pixel=54,43 color=red monitor=1;end");
}

static void events_run_in_order_of_time(void)
{
    check_holds("at 190ms expect path=copy;at 150ms override path=copy;at 140ms expect path=direct;"
                "at 100ms popup off;at 90ms expect path=composed;at 50ms popup on;"
                "at 40ms expect path=direct;at 0.2s expect time == 0.2;at 0.2s stop;"
                "application a;window;" FRAMES "end");
}

static void load_makes_that_much_traffic(void)
{
    check_holds("load 1;wait 10ms;load 0;expect abs(total_bytes - 1e7) < 1e5");
}

static void variable_refresh_follows_the_frames(void)
{
    /* Half a second has 50 refreshes at the mode's rate, and 30 at the application's. */
    check_holds("at 0 vrr 40-100;at 0.5s expect abs(refreshes - 30) <= 2;at 0.5s vrr off;"
                "at 1s expect abs(refreshes - 80) <= 2;at 1s stop;"
                "application a fps=60 path=exclusive;window;" FRAMES "end");
}

static void a_film_plays_at_its_rate(void)
{
    check_holds("application a fps=20;play-video;end;wait 1s;expect abs(displayed - 19) <= 1;stop");
}

static void an_application_starts_again_after_a_hang(void)
{
    check_holds(
        "set driver.tdr_delay_ms=10;let starts=0;application a;let starts = starts + 1;"
        "expect starts == 1;window;if time == 0;work hang;present;wait 1s;end;fill "
        "green;present;end;"
        "wait 0.4s;expect timeouts == 1 && devices_removed == 1;expect pixel=0,0 color=green");
}

static void check_length_s(const char *text, double expected_s)
{
    json_t *report = scenario_json(text, "--timing-only");
    CHECK_NEAR(number_at(report, "simulated_s"), expected_s, 1e-9);
    json_decref(report);
}

static void a_run_ends_when_it_should(void)
{
    check_length_s(SMALL "duration 30 ms;wait 1s", 0.03);
    check_length_s(SMALL "duration script;process a;wait 70ms;end;wait 20ms", 0.07);
    check_length_s(SMALL "duration forever;at 40ms stop", 0.04);
    check_length_s(SMALL "repeat;wait 1s;end", 5);
    check_length_s(SMALL "wait 6s", 6);
    check_length_s(SMALL "at 7s popup off", 7);
}

static void an_application_that_always_fails_does_not_hold_up_the_end(void)
{
    check_length_s(SMALL "application a;inject allocation;surface s;end", 5);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(loops_count_from_zero_and_nest),
        TEST(one_branch_is_taken),
        TEST(an_application_has_a_copy_of_the_variables),
        TEST(waits_take_their_time),
        TEST(the_limiter_spaces_frames),
        TEST(presents_keep_to_the_refreshes),
        TEST(a_full_queue_refuses_a_present_that_may_not_wait),
        TEST(a_loop_waits_for_a_gpu_that_is_far_behind),
        TEST(sizes_follow_the_window_and_its_monitor),
        TEST(events_run_in_order_of_time),
        TEST(load_makes_that_much_traffic),
        TEST(variable_refresh_follows_the_frames),
        TEST(a_film_plays_at_its_rate),
        TEST(an_application_starts_again_after_a_hang),
        TEST(a_run_ends_when_it_should),
        TEST(an_application_that_always_fails_does_not_hold_up_the_end),
    };
    return RUN_TESTS(cases);
}
