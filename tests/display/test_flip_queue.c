#include <stdio.h>

#include "tests/display/screen.h"

#define DEEP "display.flip_queue_depth=16"
#define FRAME_NS (FRAME_PS / PS_PER_NS)

/* A flip that waits for vertical blank. */
static void queue(Rig *rig, uint32_t id, uint32_t planes, uint64_t target_ns)
{
    screen_flip_to_id(rig, (HeadFlip){target_ns, id, planes, .immediate = false});
}

static void check_log(Rig *rig, uint32_t id, uint32_t planes, uint64_t time_ns)
{
    CHECK(head_read(rig, HEAD_STATUS) & HEAD_STATUS_LOG_READY);
    CHECK_EQUAL(head_read(rig, HEAD_LOG_ID), id);
    CHECK_EQUAL(head_read(rig, HEAD_LOG_PLANES), planes);
    CHECK_EQUAL(register_read64(&rig->fabric.bus, head_register(0, HEAD_LOG_NS_LO)), time_ns);
    if (planes) {
        CHECK_EQUAL(head_read(rig, HEAD_LOG_REFRESH), time_ns / FRAME_NS);
    }
    head_write(rig, HEAD_LOG_NEXT, 1);
}

static void finish(Rig *rig)
{
    CHECK_EQUAL(head_read(rig, HEAD_STATUS) & (HEAD_STATUS_LOG_READY | HEAD_STATUS_FLIP_PENDING),
                0);
    rig_destroy(rig);
}

static void a_flip_latches_at_the_first_blank_from_its_target(void)
{
    Rig *rig = screen_create(DEEP, false);
    queue(rig, 1, 1, FRAME_NS);
    queue(rig, 2, 1, 2 * FRAME_NS + 1);
    queue(rig, 3, 1, 5000 * FRAME_NS - FRAME_NS / 2);
    CHECK(head_read(rig, HEAD_STATUS) & HEAD_STATUS_FLIP_PENDING);
    rig_run_to(rig, 5000 * FRAME_PS);
    check_log(rig, 1, 1, FRAME_NS);
    check_log(rig, 2, 1, 3 * FRAME_NS);
    check_log(rig, 3, 1, 5000 * FRAME_NS);
    finish(rig);
}

static void the_newest_due_flip_wins_on_each_plane(void)
{
    Rig *rig = screen_create(DEEP, false);
    queue(rig, 1, 1, 100);
    queue(rig, 2, 3, 200);
    queue(rig, 3, 1, 300);
    screen_end_refresh(rig);
    check_log(rig, 1, 0, FRAME_NS);
    check_log(rig, 2, 2, FRAME_NS);
    check_log(rig, 3, 1, FRAME_NS);
    CHECK_EQUAL(rig->fabric.counters.flips, 2);
    finish(rig);
}

static void a_flip_waits_behind_those_on_its_planes_only(void)
{
    Rig *rig = screen_create(DEEP, false);
    queue(rig, 1, 3, 3 * FRAME_NS);
    queue(rig, 2, 6, 0);
    queue(rig, 3, 8, 0);
    rig_run_to(rig, 3 * FRAME_PS);
    check_log(rig, 3, 8, FRAME_NS);
    check_log(rig, 1, 1, 3 * FRAME_NS);
    check_log(rig, 2, 6, 3 * FRAME_NS);
    finish(rig);
}

static void at_depth_one_a_second_flip_overwrites_the_first(void)
{
    Rig *rig = screen_create("", false);
    queue(rig, 1, 1, 0);
    rig_run_for(rig, LINE_PS);
    queue(rig, 2, 1, 0);
    check_log(rig, 1, 0, LINE_PS / PS_PER_NS);
    screen_end_refresh(rig);
    check_log(rig, 2, 1, FRAME_NS);
    finish(rig);
}

static void a_flip_that_finds_no_room_is_cancelled_whole(void)
{
    Rig *rig = screen_create("display.flip_queue_depth=2", false);
    queue(rig, 1, 1, FRAME_NS);
    queue(rig, 2, 1, 2 * FRAME_NS);
    queue(rig, 3, 3, 3 * FRAME_NS);
    queue(rig, 4, 2, 3 * FRAME_NS);
    queue(rig, 5, 0, 0);
    rig_run_to(rig, 3 * FRAME_PS);
    check_log(rig, 3, 0, 0);
    check_log(rig, 5, 0, 0);
    check_log(rig, 1, 1, FRAME_NS);
    check_log(rig, 2, 1, 2 * FRAME_NS);
    check_log(rig, 4, 2, 3 * FRAME_NS);
    finish(rig);
}

static void a_flip_that_finds_no_room_displaces_nothing(void)
{
    Rig *rig = screen_create("", false);
    queue(rig, 1, 6, 0);
    queue(rig, 2, 1, 0);
    queue(rig, 3, 3, 0);
    screen_end_refresh(rig);
    check_log(rig, 3, 0, 0);
    check_log(rig, 1, 6, FRAME_NS);
    check_log(rig, 2, 1, FRAME_NS);
    finish(rig);
}

static void cancelling_takes_the_later_flips_and_their_partners(void)
{
    Rig *rig = screen_create(DEEP, false);
    static const uint32_t planes[] = {1, 1, 1, 3, 2, 4};
    for (uint32_t id = 1; id <= COUNT_OF(planes); id++) {
        queue(rig, id, planes[id - 1], id * FRAME_NS);
    }
    screen_end_refresh(rig);
    head_write(rig, HEAD_CANCEL, 1);
    head_write(rig, HEAD_CANCEL, 99);
    head_write(rig, HEAD_CANCEL, 3);
    rig_run_to(rig, 9 * FRAME_PS);
    check_log(rig, 1, 1, FRAME_NS);
    for (uint32_t id = 3; id <= 5; id++) {
        check_log(rig, id, 0, FRAME_NS);
    }
    check_log(rig, 2, 1, 2 * FRAME_NS);
    check_log(rig, 6, 4, 6 * FRAME_NS);
    finish(rig);
}

static void a_full_log_loses_its_oldest(void)
{
    Rig *rig = screen_create("", false);
    head_write(rig, HEAD_LOG_NEXT, 1);
    for (uint32_t id = 1; id <= 200; id++) {
        queue(rig, id, 1, 0);
        screen_end_refresh(rig);
    }
    for (uint32_t id = 200 - 127; id <= 200; id++) {
        check_log(rig, id, 1, id * FRAME_NS);
    }
    finish(rig);
}

static void a_quiet_head_interrupts_only_for_flips_that_ask(void)
{
    Rig *rig = screen_create(DEEP, false);
    head_write(rig, HEAD_QUIET, 1);
    screen_take_interrupts(rig);
    /* In the last two pairs, a quiet flip supersedes one that asks. */
    static const struct {
        uint64_t target_ns;
        bool quiet;
    } flips[] = {{FRAME_NS, true},     {2 * FRAME_NS, false}, {4 * FRAME_NS - 1, false},
                 {4 * FRAME_NS, true}, {6 * FRAME_NS, false}, {6 * FRAME_NS, true}};
    for (uint32_t i = 0; i < COUNT_OF(flips); i++) {
        screen_flip_to_id(rig, (HeadFlip){flips[i].target_ns, i + 1, 1, .quiet = flips[i].quiet});
    }
    for (uint32_t refresh = 1; refresh <= 7; refresh++) {
        screen_end_refresh(rig);
        CHECK_EQUAL(screen_take_interrupts(rig), refresh % 2 ? 0 : IRQ_OF_HEAD(VSYNC, 0));
    }
    for (uint32_t quiet = 0; quiet < 2; quiet++) {
        screen_flip_to_id(rig, (HeadFlip){0, 8 + quiet, 1, true, quiet});
        rig_run_for(rig, LINE_PS);
        CHECK_EQUAL(screen_shown_id(rig, 0), 8 + quiet);
        CHECK_EQUAL(screen_take_interrupts(rig), quiet ? 0 : IRQ_OF_HEAD(FLIP, 0));
    }
    rig_destroy(rig);
}

/* In the blank, in the scan, and after the last line is fetched. */
static void an_immediate_flip_acts_as_if_submitted_at_its_target(void)
{
    for (uint64_t target_ns = FRAME_NS + 5000; target_ns < 2 * FRAME_NS; target_ns += 30000) {
        uint32_t latched_ns[2];
        uint32_t crcs[2];
        for (size_t early = 0; early < 2; early++) {
            Rig *rig = screen_create(TWO_LINE_FIFO, true);
            queue(rig, 1, 1, 0);
            rig_run_to(rig, early ? FRAME_PS : target_ns * PS_PER_NS);
            screen_flip_to_id(rig, (HeadFlip){early ? target_ns : 0, 2, 1, .immediate = true});
            screen_end_refresh(rig);
            latched_ns[early] = head_read(rig, HEAD_SHOWN_NS_LO);
            crcs[early] = rig->scanout.crc32;
            rig_destroy(rig);
        }
        CHECK_EQUAL(latched_ns[1], latched_ns[0]);
        CHECK_EQUAL(crcs[1], crcs[0]);
    }
}

static void a_later_immediate_flip_does_not_hurry_an_ordinary_one(void)
{
    Rig *rig = screen_create(DEEP, false);
    rig_run_for(rig, LINE_PS);
    queue(rig, 1, 1, 0);
    screen_flip_to_id(rig, (HeadFlip){2 * FRAME_NS, 2, 1, .immediate = true});
    rig_run_to(rig, 2 * FRAME_PS);
    check_log(rig, 1, 1, FRAME_NS);
    check_log(rig, 2, 1, 2 * FRAME_NS);
    finish(rig);
}

static void a_restart_blanks_the_planes_and_keeps_the_queue(void)
{
    Rig *rig = screen_create(DEEP, true);
    queue(rig, 1, 3, 0);
    queue(rig, 2, 1, 3 * FRAME_NS);
    rig_run_to(rig, FRAME_PS + FRAME_PS / 2);
    head_write(rig, HEAD_CONTROL, 0);
    rig_run_to(rig, 2 * FRAME_PS);
    VideoTiming wider = SCREEN_MODE;
    wider.horizontal = (TimingAxis){WIDTH + 6, 10, 10, 10};
    rig_set_mode(rig, &wider);
    CHECK_EQUAL(screen_shown_id(rig, 0), 0);
    CHECK(head_read(rig, HEAD_STATUS) & HEAD_STATUS_NO_SURFACE);
    screen_end_refresh(rig);
    CHECK_EQUAL(screen_pixel(rig, 0, 0), BLACK);
    screen_end_refresh(rig);
    CHECK_EQUAL(screen_pixel(rig, WIDTH - 1, HEIGHT - 1), screen_color(2));
    CHECK_EQUAL(screen_pixel(rig, WIDTH, HEIGHT - 1), BLACK);
    CHECK(!rig->scanout.torn && !rig->scanout.underrun);
    rig_destroy(rig);
}

enum {
    RANDOM_FLIPS = 100
};

/* With targets that never fall, a plane shows the last flip to it whose target has come. */
static uint32_t expected_id(const HeadFlip *flips, uint32_t count, uint32_t plane, uint64_t now_ns)
{
    while (count > 0 &&
           !(flips[count - 1].planes >> plane & 1 && flips[count - 1].target_ns <= now_ns)) {
        count--;
    }
    return count;
}

static bool random_queue_holds(Random *random)
{
    Rig *rig = screen_create(DEEP, false);
    HeadFlip flips[RANDOM_FLIPS];
    uint32_t shown_planes[RANDOM_FLIPS + 1] = {0};
    uint64_t target_ns = 0;
    bool holds = true;
    for (uint32_t count = 0;
         count < RANDOM_FLIPS || head_read(rig, HEAD_STATUS) & HEAD_STATUS_FLIP_PENDING;) {
        for (uint32_t more = random_below(random, 4); more > 0 && count < RANDOM_FLIPS;
             more--, count++) {
            rig_run_for(rig, random_below(random, 30) * LINE_PS);
            const uint64_t ahead_ns =
                rig_now_ps(rig) / PS_PER_NS + random_below(random, 3 * FRAME_NS);
            target_ns = random_below(random, 2) ? target_ns : MAX(target_ns, ahead_ns);
            flips[count] =
                (HeadFlip){target_ns, count + 1, .planes = 1 + random_below(random, ALL_PLANES)};
            screen_flip_to_id(rig, flips[count]);
        }
        screen_end_refresh(rig);
        for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
            const uint32_t id = expected_id(flips, count, plane, rig_now_ps(rig) / PS_PER_NS);
            holds &= screen_shown_id(rig, plane) == id;
            shown_planes[id] |= 1U << plane;
        }
    }
    for (uint32_t entry = 0; entry < RANDOM_FLIPS; entry++) {
        const uint32_t id = head_read(rig, HEAD_LOG_ID);
        REQUIRE(id >= 1 && id <= RANDOM_FLIPS);
        holds &= head_read(rig, HEAD_LOG_PLANES) == shown_planes[id];
        shown_planes[id] = UINT32_MAX; /* so that a second entry fails */
        head_write(rig, HEAD_LOG_NEXT, 1);
    }
    finish(rig);
    return holds;
}

static void random_queues_show_and_log_each_flip_as_they_should(void)
{
    for (uint32_t seed = 0; seed < 20; seed++) {
        if (!CHECK(random_queue_holds(&(Random){seed}))) {
            fprintf(stderr, "seed %u\n", seed);
        }
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_flip_latches_at_the_first_blank_from_its_target),
        TEST(the_newest_due_flip_wins_on_each_plane),
        TEST(a_flip_waits_behind_those_on_its_planes_only),
        TEST(at_depth_one_a_second_flip_overwrites_the_first),
        TEST(a_flip_that_finds_no_room_is_cancelled_whole),
        TEST(a_flip_that_finds_no_room_displaces_nothing),
        TEST(cancelling_takes_the_later_flips_and_their_partners),
        TEST(a_full_log_loses_its_oldest),
        TEST(a_quiet_head_interrupts_only_for_flips_that_ask),
        TEST(an_immediate_flip_acts_as_if_submitted_at_its_target),
        TEST(a_later_immediate_flip_does_not_hurry_an_ordinary_one),
        TEST(a_restart_blanks_the_planes_and_keeps_the_queue),
        TEST(random_queues_show_and_log_each_flip_as_they_should),
    };
    return RUN_TESTS(cases);
}
