#include <string.h>

#include "tests/support/rig.h"

typedef struct Log {
    char text[16];
} Log;

typedef struct Alarm {
    Timer timer;
    Log *log;
    char letter;
} Alarm;

static void note(void *context)
{
    Alarm *alarm = context;
    alarm->log->text[strlen(alarm->log->text)] = alarm->letter;
    if (alarm->letter == '!') {
        timebase_fail(alarm->timer.time, &(Error){"first"});
        timebase_fail(alarm->timer.time, &(Error){"second"});
    }
}

static void set(Alarm *alarm, Rig *rig, Log *log, char letter, uint64_t due_ps)
{
    *alarm = (Alarm){.log = log, .letter = letter};
    timer_init(&alarm->timer, &rig->fabric.sim, note, alarm);
    timer_arm(&alarm->timer, due_ps);
}

static void timers_fire_by_time_then_by_arming(void)
{
    Rig *rig = rig_create("", false);
    Log log = {""};
    Alarm alarms[6];
    static const uint64_t due_ps[] = {20, 10, 20, 0, 20, 21};
    for (int i = 0; i < 6; i++) {
        set(&alarms[i], rig, &log, (char)('a' + i), due_ps[i]);
    }
    timer_arm(&alarms[0].timer, 20);
    timer_cancel(&alarms[4].timer);
    timer_arm_by(&alarms[1].timer, 500);
    rig_run_to(rig, 0);
    CHECK_TEXT(log.text, "d");
    rig_run_to(rig, 20);
    CHECK_TEXT(log.text, "dbca");
    timer_arm(&alarms[4].timer, 3);
    rig_run_to(rig, 20);
    CHECK_TEXT(log.text, "dbcae");
    rig_run_to(rig, 1000);
    CHECK_TEXT(log.text, "dbcaef");
    CHECK_EQUAL(rig_now_ps(rig), 1000);
    rig_destroy(rig);
}

static void a_last_timer_follows_even_those_armed_later(void)
{
    Rig *rig = rig_create("", false);
    Log log = {""};
    Alarm alarms[5];
    for (int i = 0; i < 5; i++) {
        set(&alarms[i], rig, &log, (char)('a' + i), 11);
    }
    timer_arm_last(&alarms[0].timer, 10);
    timer_arm_last(&alarms[1].timer, 10);
    timer_arm(&alarms[2].timer, 10);
    timer_arm_first(&alarms[3].timer, 10);
    rig_run_to(rig, 11);
    CHECK_TEXT(log.text, "dcabe");
    rig_destroy(rig);
}

static bool has_a_letter(void *context)
{
    return ((Log *)context)->text[0] != '\0';
}

static void a_condition_stops_between_simultaneous_timers(void)
{
    for (uint64_t until_ps = 50; until_ps <= 51; until_ps++) {
        Rig *rig = rig_create("", false);
        Log log = {""};
        Alarm alarms[2];
        Error error;
        set(&alarms[0], rig, &log, 'a', 50);
        set(&alarms[1], rig, &log, 'b', 50);
        for (int again = 0; again < 2; again++) {
            CHECK(timebase_run_until(rig->fabric.sim.time, (Condition){has_a_letter, &log},
                                     until_ps, &error));
            CHECK_TEXT(log.text, "a");
            CHECK_EQUAL(rig_now_ps(rig), 50);
        }
        rig_run_to(rig, 60);
        CHECK_TEXT(log.text, "ab");
        CHECK_EQUAL(rig_now_ps(rig), 60);
        rig_destroy(rig);
    }
}

static void a_failure_is_final(void)
{
    Rig *rig = rig_create("", false);
    Log log = {""};
    Alarm alarms[2];
    set(&alarms[0], rig, &log, '!', 5);
    set(&alarms[1], rig, &log, 'b', 6);
    for (int again = 0; again < 2; again++) {
        Error error = {""};
        CHECK(!timebase_run(rig->fabric.sim.time, 100, &error));
        CHECK_TEXT(error.text, "first");
    }
    CHECK_TEXT(log.text, "!");
    rig_destroy(rig);
}

/* Draws on the surface being scanned, so that any change in the order of runs shows in the CRC. */
static Rig *busy_machine(void)
{
    Rig *rig = rig_create("dram.preset=lpddr4 display.fifo_bytes=2048", true);
    const Surface screen = rig_surface(0, 320, 90);
    rig_flip(rig, &screen, 1, false);
    rig_set_mode(rig, &(VideoTiming){40000000, {320, 20, 20, 40}, {90, 2, 2, 6}});
    rig_submit(rig, PACKET_LIST(packet_binding(SLOT_TARGET, &screen),
                                packet_binding(SLOT_SOURCE, &screen)));
    for (uint32_t i = 0; i < 12; i++) {
        rig_submit(rig, PACKET_LIST(PACKET(WORK, work, 1, i, 230000, i, .scene_us = 0),
                                    PACKET(COPY, copy, 3, 5, 300, 80, 0, 0)));
    }
    rig_submit(rig, PACKET_LIST(PACKET(FENCE_WRITE, fence_write, 0, RIG_FENCE, 1, 0)));
    return rig;
}

static void machines_stepped_in_turn_equal_one_run(void)
{
    const uint64_t end_ps = 5 * PS_PER_MS;
    Rig *whole = busy_machine();
    rig_run_to(whole, end_ps);
    CHECK_EQUAL(rig_dword(whole, RIG_FENCE), 1);
    CHECK_EQUAL(whole->scanout.refresh, 4);
    Random random = {1};
    for (int round = 0; round < 2; round++) {
        Rig *rigs[] = {busy_machine(), busy_machine()};
        while (rig_now_ps(rigs[0]) < end_ps || rig_now_ps(rigs[1]) < end_ps) {
            Rig *rig = rigs[random_below(&random, 2)];
            const uint64_t next_ps =
                rig_now_ps(rig) + random_below(&random, 1U << random_below(&random, 24));
            rig_run_to(rig, MIN(next_ps, end_ps));
        }
        for (int i = 0; i < 2; i++) {
            CHECK_EQUAL(rigs[i]->scanout.running_crc32, whole->scanout.running_crc32);
            CHECK_EQUAL(rig_dword(rigs[i], RIG_FENCE + 8), rig_dword(whole, RIG_FENCE + 8));
            CHECK_EQUAL(rigs[i]->fabric.counters.blit_cycles, whole->fabric.counters.blit_cycles);
            rig_destroy(rigs[i]);
        }
    }
    rig_destroy(whole);
}

/* The leak checker has the last word. SystemC pools its events, so a leak takes many to show. */
static void a_machine_leaves_nothing_to_the_next(void)
{
    for (int round = 0; round < 200; round++) {
        Rig *rig = rig_create("", false);
        Log log = {""};
        Alarm alarms[2];
        set(&alarms[0], rig, &log, 'a', 5);
        set(&alarms[1], rig, &log, 'b', 1000);
        for (int step = 0; step < 10; step++) {
            rig_run_for(rig, 1);
        }
        CHECK_TEXT(log.text, "a");
        CHECK_EQUAL(rig_now_ps(rig), 10);
        rig_destroy(rig);
    }
}

static void clock_edges_are_exact(void)
{
    __extension__ typedef unsigned __int128 Wide;
    static const uint64_t rates_hz[] = {1, 3, 148351648, 1000000000, 4294967295, 9999999999999};
    const Wide second_ps = 1000000000000;
    Random random = {2};
    for (size_t i = 0; i < 1000 * COUNT_OF(rates_hz); i++) {
        const uint64_t hz = rates_hz[i % COUNT_OF(rates_hz)];
        const Clock clock = clock_at_hz(hz);
        const uint64_t day_cycles = 86400 * hz;
        const uint64_t day_ps = 86400 * PS_PER_S;
        const uint64_t cycle = random_next(&random) % day_cycles;
        const uint64_t span_ps = random_next(&random) % day_ps;
        const uint64_t few = cycle % MIN(15 * hz, MIB);
        if (!CHECK_EQUAL(clock_edge_ps(clock, cycle), cycle * second_ps / hz) ||
            !CHECK_EQUAL(clock_cycles_in(clock, span_ps),
                         ((Wide)span_ps * hz + second_ps - 1) / second_ps) ||
            !CHECK(few * PS_PER_S / hz - clock_span_ps(clock, few) <= 1)) {
            return;
        }
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(timers_fire_by_time_then_by_arming),
        TEST(a_last_timer_follows_even_those_armed_later),
        TEST(a_condition_stops_between_simultaneous_timers),
        TEST(a_failure_is_final),
        TEST(machines_stepped_in_turn_equal_one_run),
        TEST(a_machine_leaves_nothing_to_the_next),
        TEST(clock_edges_are_exact),
    };
    return RUN_TESTS(cases);
}
