#include <string.h>
#include <zlib.h>

#include "sim/util/endian.h"
#include "tests/display/screen.h"

#define OLD UINT32_C(0xff111111)
#define NEW UINT32_C(0xff222222)

static const Surface old_surface = {VIDEO_MEMORY_BASE, 4 * WIDTH, WIDTH, HEIGHT,
                                    .format = FORMAT_B8G8R8X8};
static const Surface new_surface = {VIDEO_MEMORY_BASE + MIB, 4 * WIDTH, WIDTH, HEIGHT,
                                    .format = FORMAT_B8G8R8X8};

static Rig *showing_old(const char *settings)
{
    Rig *rig = rig_create(settings, true);
    memset(rig_bytes(rig, old_surface.address, BYTES), 0x11, BYTES);
    memset(rig_bytes(rig, new_surface.address, BYTES), 0x22, BYTES);
    rig_flip(rig, &old_surface, 1, false);
    rig_set_mode(rig, &SCREEN_MODE);
    return rig;
}

/* Checks that the next refresh to end is `top` down to a line, and `bottom` from there. */
static void check_refresh(Rig *rig, uint32_t top, size_t line, uint32_t bottom, bool torn)
{
    screen_end_refresh(rig);
    REQUIRE(rig->scanout.pixels);
    uint32_t wrong = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        wrong += load_le32(rig->scanout.pixels + 4 * i) != (i / WIDTH < line ? top : bottom);
    }
    CHECK_EQUAL(wrong, 0);
    CHECK_EQUAL(rig->scanout.torn, torn);
    CHECK(!rig->scanout.underrun);
}

static void a_fractional_rate_does_not_drift(void)
{
    Rig *rig = rig_create("", false);
    /* 1001000 cycles at 60 MHz: 60000 refreshes take 1001 s. */
    rig_set_mode(rig, &(VideoTiming){60000000, {900, 1, 50, 50}, {900, 10, 10, 80}});
    rig_run_to(rig, 1001 * PS_PER_S);
    CHECK_EQUAL(head_read(rig, HEAD_REFRESH), 60000);
    CHECK_EQUAL(rig->scanout_ps, 1001 * PS_PER_S);
    rig_destroy(rig);
}

static void the_beam_and_vsync_follow_the_timing(void)
{
    Rig *rig = showing_old("");
    rig_write(rig, IRQ_STATUS, UINT32_MAX);
    for (uint64_t i = 0; i < 200; i++) {
        rig_run_to(rig, i / 2 * LINE_PS + i % 2 * (LINE_PS - 1));
        CHECK_EQUAL(head_read(rig, HEAD_SCAN_LINE), (i / 2 + HEIGHT) % 100);
        CHECK_EQUAL((head_read(rig, HEAD_STATUS) & HEAD_STATUS_IN_VBLANK) != 0, i / 2 < 10);
    }
    CHECK_EQUAL(rig_read(rig, IRQ_STATUS), 0);
    rig_run_for(rig, 1);
    CHECK_EQUAL(rig_read(rig, IRQ_STATUS), IRQ_OF_HEAD(VSYNC, 0));
    CHECK_EQUAL(head_read(rig, HEAD_VBLANK_NS_LO), 1000000);
    CHECK_EQUAL(rig->fabric.memory.traffic[CLIENT_SCANOUT].read_bytes, BYTES);
    rig_destroy(rig);
}

static void a_flip_latches_at_vertical_blank(void)
{
    Rig *rig = showing_old(TWO_LINE_FIFO);
    rig_run_to(rig, FRAME_PS / 2);
    rig_flip(rig, &new_surface, 2, false);
    rig_run_to(rig, FRAME_PS - 1);
    CHECK_EQUAL(head_read(rig, HEAD_SHOWN_ID), 1);
    check_refresh(rig, OLD, 0, OLD, false);
    CHECK_EQUAL(head_read(rig, HEAD_SHOWN_ID), 2);
    CHECK_EQUAL(head_read(rig, HEAD_SHOWN_REFRESH), 1);
    CHECK_EQUAL(head_read(rig, HEAD_SHOWN_NS_LO), 1000000);
    check_refresh(rig, NEW, 0, NEW, false);
    rig_destroy(rig);
}

static void an_immediate_flip_tears_a_fifo_ahead_of_the_beam(void)
{
    Rig *rig = showing_old(TWO_LINE_FIFO);
    /* The beam is in line 40, so the fetch is in line 42. */
    rig_run_to(rig, 50 * LINE_PS + LINE_PS / 2);
    rig_flip(rig, &new_surface, 2, true);
    check_refresh(rig, OLD, 43, NEW, true);
    CHECK(rig_read(rig, IRQ_STATUS) & IRQ_OF_HEAD(FLIP, 0));
    CHECK_EQUAL(head_read(rig, HEAD_SHOWN_REFRESH), 0);
    check_refresh(rig, NEW, 0, NEW, false);
    rig_destroy(rig);
}

static void an_immediate_flip_with_the_fetch_at_rest_does_not_tear(void)
{
    Rig *rig = showing_old(TWO_LINE_FIFO);
    rig_run_to(rig, 8 * LINE_PS - 1);
    rig_flip(rig, &new_surface, 2, true);
    rig_run_to(rig, 99 * LINE_PS);
    rig_flip(rig, &old_surface, 3, true);
    CHECK_EQUAL(head_read(rig, HEAD_SHOWN_ID), 3);
    CHECK_EQUAL(head_read(rig, HEAD_SHOWN_REFRESH), 1);
    check_refresh(rig, NEW, 0, NEW, false);
    check_refresh(rig, OLD, 0, OLD, false);
    rig_destroy(rig);
}

static void an_immediate_flip_as_the_fetch_starts_waits_for_a_line(void)
{
    Rig *rig = showing_old(TWO_LINE_FIFO);
    rig_run_to(rig, 8 * LINE_PS);
    rig_flip(rig, &new_surface, 2, true);
    rig_run_to(rig, FRAME_PS);
    CHECK_EQUAL(rig->fabric.memory.traffic[CLIENT_SCANOUT].read_bytes, BYTES);
    CHECK_EQUAL(load_le32(rig->scanout.pixels), OLD);
    CHECK_EQUAL(load_le32(rig->scanout.pixels + BYTES - 4), NEW);
    CHECK(rig->scanout.torn);
    rig_destroy(rig);
}

static void a_write_to_the_scanned_surface_tears(void)
{
    Rig *rig = showing_old(TWO_LINE_FIFO);
    /* The beam has left line 40, so the FIFO holds 41 and 42. */
    rig_run_to(rig, 50 * LINE_PS + 7 * PS_PER_US);
    rig_submit(rig, PACKET_LIST(packet_binding(SLOT_TARGET, &old_surface),
                                PACKET(FILL, fill, 0, 0, WIDTH, HEIGHT, NEW)));
    check_refresh(rig, OLD, 43, NEW, true);
    rig_submit(rig, PACKET_LIST(PACKET(FILL, fill, 0, 0, WIDTH, HEIGHT, OLD)));
    check_refresh(rig, OLD, 0, OLD, false);
    rig_destroy(rig);
}

static void the_crcs_are_zlibs_over_the_emitted_pixels(void)
{
    Rig *rig = showing_old("");
    Random random = {8};
    uLong running = 0;
    for (int i = 0; i < 3; i++) {
        random_fill(&random, rig_bytes(rig, old_surface.address, BYTES), BYTES);
        rig_run_for(rig, FRAME_PS);
        running = crc32(running, rig->scanout.pixels, BYTES);
        CHECK_EQUAL(rig->scanout.crc32, crc32(0, rig->scanout.pixels, BYTES));
        CHECK_EQUAL(rig->scanout.running_crc32, running);
        CHECK_EQUAL(load_le32(rig->scanout.pixels + 400),
                    rig_dword(rig, old_surface.address + 400) | 0xff000000);
    }
    rig_destroy(rig);
}

static void a_starved_fifo_underruns_and_recovers(void)
{
    /* The beam needs 23 MB/s. */
    Rig *rig = showing_old("link.gb_s=0.01");
    Surface remote = old_surface;
    remote.address = SYSTEM_MEMORY_BASE + MIB;
    rig_flip(rig, &remote, 2, true);
    rig_flip(rig, &new_surface, 3, false);
    rig_run_to(rig, FRAME_PS);
    CHECK(rig->scanout.underrun);
    CHECK_EQUAL(load_le32(rig->scanout.pixels + BYTES - 4), 0xffff00ff);
    CHECK(rig_read(rig, IRQ_STATUS) & IRQ_OF_HEAD(UNDERRUN, 0));
    check_refresh(rig, NEW, 0, NEW, false);
    rig_destroy(rig);
}

static void a_bad_surface_shows_black(void)
{
    Surface bad[] = {old_surface, old_surface, old_surface};
    bad[0].address = 0;
    bad[1].pitch_bytes -= 4;
    bad[2].address += 1;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        Rig *rig = showing_old(TWO_LINE_FIFO);
        rig_run_to(rig, 50 * LINE_PS + LINE_PS / 2);
        rig_flip(rig, &bad[i], 2, true);
        check_refresh(rig, OLD, 43, 0xff000000, true);
        CHECK(head_read(rig, HEAD_STATUS) & HEAD_STATUS_NO_SURFACE);
        rig_flip(rig, &new_surface, 3, false);
        check_refresh(rig, OLD, 0, 0xff000000, false);
        check_refresh(rig, NEW, 0, NEW, false);
        rig_destroy(rig);
    }
}

static void an_impossible_timing_stops_the_head(void)
{
    Rig *rig = showing_old("");
    rig_run_to(rig, FRAME_PS / 2);
    rig_set_mode(rig, &(VideoTiming){0, SCREEN_MODE.horizontal, SCREEN_MODE.vertical});
    rig_run_for(rig, 5 * FRAME_PS);
    CHECK(!(head_read(rig, HEAD_STATUS) & HEAD_STATUS_RUNNING));
    CHECK_EQUAL(rig->scanout_ps, 0);
    rig_destroy(rig);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_fractional_rate_does_not_drift),
        TEST(the_beam_and_vsync_follow_the_timing),
        TEST(a_flip_latches_at_vertical_blank),
        TEST(an_immediate_flip_tears_a_fifo_ahead_of_the_beam),
        TEST(an_immediate_flip_with_the_fetch_at_rest_does_not_tear),
        TEST(an_immediate_flip_as_the_fetch_starts_waits_for_a_line),
        TEST(a_write_to_the_scanned_surface_tears),
        TEST(the_crcs_are_zlibs_over_the_emitted_pixels),
        TEST(a_starved_fifo_underruns_and_recovers),
        TEST(a_bad_surface_shows_black),
        TEST(an_impossible_timing_stops_the_head),
    };
    return RUN_TESTS(cases);
}
