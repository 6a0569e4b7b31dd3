/* Underruns and their blame, in set-ups where only one thing can be the cause. */
#include <string.h>

#include "sim/memory/background.h"
#include "sim/util/endian.h"
#include "tests/support/rig.h"

/* The beam takes 1 byte a nanosecond. A line is 5 us, and a refresh 1 ms with 110 blank lines. */
static const VideoTiming mode = {250000000, {1024, 26, 100, 100}, {90, 2, 2, 106}};
#define LINE_PS (5 * PS_PER_US)
#define FRAME_PS (200 * LINE_PS)
#define LPDDR4 "dram.preset=lpddr4 "
#define NO_REFRESH "dram.trefi=10000000 "
#define GREY UINT32_C(0xff111111)
#define MAGENTA UINT32_C(0xffff00ff)

enum {
    WIDTH = 1024,
    HEIGHT = 90,
    BYTES = 4 * WIDTH * HEIGHT
};

static Rig *scanning(const char *settings)
{
    Rig *rig = rig_create(settings, true);
    const Surface surface = rig_surface(0, WIDTH, HEIGHT);
    memset(rig_bytes(rig, surface.address, BYTES), 0x11, BYTES);
    rig_flip(rig, &surface, 1, false);
    rig_set_mode(rig, &mode);
    return rig;
}

static ScanoutRecord first_refresh(const char *settings)
{
    Rig *rig = scanning(settings);
    Background background;
    background_init(&background, &rig->fabric.memory);
    rig_run_to(rig, FRAME_PS);
    const ScanoutRecord record = rig->scanout;
    rig_destroy(rig);
    return record;
}

static const char *blame(const char *settings)
{
    const ScanoutRecord record = first_refresh(settings);
    return record.underrun ? record.fifo.blamed : "nothing";
}

static void the_blame_goes_to_the_only_possible_cause(void)
{
    /* A read takes 25 to 45 ns, a refresh 325 ns, and a page of the background's 425 ns. */
    CHECK_TEXT(blame(LPDDR4 NO_REFRESH "display.fifo_bytes=256"), "nothing");
    CHECK_TEXT(blame(LPDDR4 NO_REFRESH "display.fifo_bytes=256 dram.cl=400"), "latency");
    CHECK_TEXT(blame(LPDDR4 "display.fifo_bytes=256"), "refresh");
    CHECK_TEXT(blame(LPDDR4 NO_REFRESH "display.fifo_bytes=256 background.gb_s=2 "
                                       "background.run_bytes=4096"),
               "background");
    CHECK_TEXT(blame(LPDDR4 NO_REFRESH "dram.burst_cycles=64 dram.tck_ns=2"), "scanout");
}

static void a_trickle_is_not_blamed_for_latency(void)
{
    CHECK_TEXT(blame(LPDDR4 NO_REFRESH "display.fifo_bytes=256 dram.cl=400 background.gb_s=0.5 "
                                       "background.run_bytes=64"),
               "latency");
}

static uint32_t lines_with(const Rig *rig, uint32_t color, uint32_t from_line, uint32_t to_line)
{
    uint32_t lines = 0;
    for (size_t y = from_line; y < to_line; y++) {
        bool found = false;
        for (size_t x = 0; x < WIDTH; x++) {
            found |= load_le32(rig->scanout.pixels + 4 * (y * WIDTH + x)) == color;
        }
        lines += found;
    }
    return lines;
}

static void a_burst_of_load_spoils_its_own_lines_only(void)
{
    Rig *rig = scanning(LPDDR4 NO_REFRESH "display.fifo_bytes=256 background.run_bytes=4096");
    const uint32_t interrupt = IRQ_OF_HEAD(UNDERRUN, 0);
    Background background;
    background_init(&background, &rig->fabric.memory);
    rig_run_to(rig, (110 + 40) * LINE_PS);
    CHECK(!(rig_read(rig, IRQ_STATUS) & interrupt));
    background_set_rate(&background, 4);
    rig_run_for(rig, LINE_PS);
    CHECK(rig_read(rig, IRQ_STATUS) & interrupt);
    rig_run_for(rig, 9 * LINE_PS);
    background_set_rate(&background, 0);
    rig_run_to(rig, FRAME_PS);
    CHECK(rig->scanout.underrun);
    CHECK_EQUAL(rig->scanout.fifo.line, 40);
    CHECK_EQUAL(lines_with(rig, MAGENTA, 0, 40), 0);
    CHECK_EQUAL(lines_with(rig, MAGENTA, 40, 50), 10);
    CHECK_EQUAL(lines_with(rig, MAGENTA, 51, HEIGHT), 0);

    rig_write(rig, IRQ_STATUS, interrupt);
    rig_run_to(rig, 2 * FRAME_PS);
    CHECK(!rig->scanout.underrun && !(rig_read(rig, IRQ_STATUS) & interrupt));
    CHECK_EQUAL(lines_with(rig, MAGENTA, 0, HEIGHT), 0);
    CHECK_EQUAL(lines_with(rig, GREY, 0, HEIGHT), HEIGHT);
    rig_destroy(rig);
}

static void the_margin_is_three_quarters_of_the_fifo_less_the_latency(void)
{
    const ScanoutRecord record =
        first_refresh(LPDDR4 NO_REFRESH "display.fifo_bytes=2048 dram.cl=1000");
    /* CL and a burst. Rows open only at the start of a line, where the blank hides it. */
    CHECK_NEAR(from_ps(record.fifo.least_margin_ps, PS_PER_NS), 1536 - (1000 + 8) * 0.83, 10);
}

static void a_fifo_that_holds_the_frame_still_gets_a_size_that_covers_refresh(void)
{
    const uint32_t bytes = first_refresh(LPDDR4 "display.fifo_bytes=4194304").fifo.advice.bytes;
    CHECK(bytes > 325 && bytes < 4096);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(the_blame_goes_to_the_only_possible_cause),
        TEST(a_trickle_is_not_blamed_for_latency),
        TEST(a_burst_of_load_spoils_its_own_lines_only),
        TEST(the_margin_is_three_quarters_of_the_fifo_less_the_latency),
        TEST(a_fifo_that_holds_the_frame_still_gets_a_size_that_covers_refresh),
    };
    return RUN_TESTS(cases);
}
