#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/display/plane_model.h"
#include "tests/sim/yuv_model.h"

static const Surface canvas = {VIDEO_MEMORY_BASE + 2 * PLANE_POOL_BYTES, 4 * WIDTH, WIDTH, HEIGHT,
                               .format = FORMAT_B8G8R8A8};

static Rig *with_random_pixels(const char *settings, bool has_pixels)
{
    Rig *rig = screen_create(settings, has_pixels);
    random_fill(&(Random){1}, rig_bytes(rig, VIDEO_MEMORY_BASE, PLANE_POOL_BYTES),
                PLANE_POOL_BYTES);
    return rig;
}

/* Returns the bytes that the first refresh to show them read. */
static uint64_t show(Rig *rig, const PlaneSetup *setups)
{
    screen_flip(rig, setups, (HeadFlip){.planes = ALL_PLANES});
    screen_end_refresh(rig);
    const uint64_t before_bytes = screen_fetched_bytes(rig);
    screen_end_refresh(rig);
    return screen_fetched_bytes(rig) - before_bytes;
}

static bool screen_matches(Rig *rig, const PlaneSetup *setups)
{
    for (int32_t i = 0; i < PIXELS; i++) {
        const RealPixel real = model_screen_pixel(rig, setups, (Point){i % WIDTH, i / WIDTH});
        const uint8_t *shown = rig->scanout.pixels + (size_t)4 * (size_t)i;
        for (size_t c = 0; c < 4; c++) {
            if (fabs(shown[c] - real.at[c]) > real.tolerance) {
                fprintf(stderr, "pixel %d, %d\n", i % WIDTH, i / WIDTH);
                return CHECK_NEAR(shown[c], real.at[c], real.tolerance);
            }
        }
    }
    return CHECK(!rig->scanout.torn && !rig->scanout.underrun);
}

/* Each flip changes some planes, late in a refresh that must still show the old ones. */
static void random_scenes_match_the_model(void)
{
    Rig *rig = with_random_pixels("display.fifo_bytes=1024", true);
    PlaneSetup setups[PLANE_COUNT] = {0};
    for (uint32_t seed = 0; seed < 200; seed++) {
        Random random = {seed};
        const uint32_t planes = 1 + random_below(&random, ALL_PLANES);
        const uint32_t old_crc32 = rig->scanout.crc32;
        uint64_t bytes = 0;
        for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
            if (planes >> plane & 1) {
                setups[plane] =
                    random_below(&random, 4) ? random_plane(&random, plane) : (PlaneSetup){0};
            }
            bytes += model_plane_bytes(&setups[plane]);
        }
        rig_run_for(rig, random_below(&random, 100) * LINE_PS);
        screen_flip(rig, setups, (HeadFlip){.planes = planes});
        screen_end_refresh(rig);
        const bool waited = seed == 0 || CHECK_EQUAL(rig->scanout.crc32, old_crc32);
        bytes += screen_fetched_bytes(rig);
        screen_end_refresh(rig);
        if (!waited || !screen_matches(rig, setups) ||
            !CHECK_EQUAL(screen_fetched_bytes(rig), bytes)) {
            fprintf(stderr, "seed %u\n", seed);
            break;
        }
    }
    rig_destroy(rig);
}

static void a_screen_of_each_format_reads_its_size(void)
{
    static const struct {
        PixelFormat format;
        uint32_t bits;
    } rows[] = {{FORMAT_NV12, 12},
                {FORMAT_YUY2, 16},
                {FORMAT_UYVY, 16},
                {FORMAT_B5G6R5, 16},
                {FORMAT_B8G8R8X8, 32}};
    Rig *rig = with_random_pixels("", true);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Rect whole = {0, 0, WIDTH, HEIGHT};
        PlaneSetup setups[PLANE_COUNT] = {
            [2] = {screen_surface(0), .placement = {whole, whole, .blend = false}}};
        setups[2].surface.format = rows[i].format;
        CHECK_EQUAL(show(rig, setups), PIXELS * rows[i].bits / 8);
        screen_matches(rig, setups);
    }
    rig_destroy(rig);
}

static void a_plane_beyond_the_hardware_is_off(void)
{
    const Surface rgb = rig_surface(0, 300, 300);
    const Surface nv12 = {VIDEO_MEMORY_BASE, 64, 64, 64, .format = FORMAT_NV12};
    const Rect small = {0, 0, 8, 8};
    const struct {
        uint32_t plane;
        Surface surface;
        Rect source, target;
    } rows[] = {
        {1, rgb, small, {0, 0, 33, 8}},
        {1, rgb, {0, 0, 8, 33}, small},
        {1, rgb, {293, 0, 301, 8}, small},
        {1, rgb, {-1, 0, 7, 8}, small},
        {1, nv12, {1, 0, 9, 8}, small},
        {1, nv12, {0, 0, 8, 7}, small},
        {1, {VIDEO_MEMORY_BASE, 32, 8, 8, .format = FORMAT_D24S8}, small, small},
        {2, rgb, small, small},
        {CURSOR_PLANE, rgb, small, {0, 0, 9, 8}},
        {CURSOR_PLANE, rgb, {0, 0, 257, 8}, {0, 0, 257, 8}},
        {CURSOR_PLANE, nv12, small, small},
    };
    Rig *rig = with_random_pixels("display.planes=2", true);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        PlaneSetup setups[PLANE_COUNT] = {0};
        setups[rows[i].plane] = (PlaneSetup){
            rows[i].surface, .placement = {rows[i].source, rows[i].target, .blend = false}};
        CHECK_EQUAL(show(rig, setups), 0);
        CHECK_EQUAL(screen_pixel(rig, 0, 0), BLACK);
        CHECK(head_read(rig, HEAD_STATUS) & HEAD_STATUS_NO_SURFACE);
    }
    rig_destroy(rig);
}

/* Draws a plane's visible part on the canvas, and returns the bytes that took to read. */
static uint64_t convert(Rig *rig, const PlaneSetup *setup, Rect visible, uint32_t quarter_turns)
{
    const Rect from = setup->placement.source;
    const Rect to = setup->placement.target;
    const uint64_t before_bytes = rig->fabric.memory.traffic[CLIENT_BLIT].read_bytes;
    rig_submit(rig,
               PACKET_LIST(packet_binding(SLOT_TARGET, &canvas),
                           packet_binding(SLOT_SOURCE, &setup->surface),
                           PACKET(SET_MAPPING, set_mapping, .source_x = (uint32_t)from.left,
                                  .source_y = (uint32_t)from.top, .source_width = rect_width(from),
                                  .source_height = rect_height(from), .left = to.left,
                                  .top = to.top, .right = to.right, .bottom = to.bottom),
                           PACKET(CONVERT, convert, (uint32_t)visible.left, (uint32_t)visible.top,
                                  rect_width(visible), rect_height(visible),
                                  .quarter_turns = quarter_turns)));
    rig_drain(rig);
    REQUIRE(rig_read(rig, CP_BASE + CP_FAULT_CODE) == FAULT_NONE);
    return rig->fabric.memory.traffic[CLIENT_BLIT].read_bytes - before_bytes;
}

static bool canvas_equals_screen(Rig *rig, Rect visible)
{
    uint32_t wrong = 0;
    for (uint32_t y = (uint32_t)visible.top; y < (uint32_t)visible.bottom; y++) {
        for (uint32_t x = (uint32_t)visible.left; x < (uint32_t)visible.right; x++) {
            const uint32_t drawn = rig_dword(rig, canvas.address + UINT64_C(4) * (y * WIDTH + x));
            wrong += (drawn | BLACK) != screen_pixel(rig, x, y);
        }
    }
    return CHECK_EQUAL(wrong, 0);
}

/* A plane cannot take a quarter turn, so it gets an unscaled RGB copy that the test transposed. */
static PlaneSetup transposed(Rig *rig, const PlaneSetup *setup)
{
    const Rect crop = setup->placement.source;
    PlaneSetup result = {rig_surface(3 * PLANE_POOL_BYTES, rect_height(crop), rect_width(crop)),
                         .placement = setup->placement};
    result.placement.source = surface_rect(&result.surface);
    uint8_t *into = rig_bytes(rig, result.surface.address, PLANE_POOL_BYTES);
    SurfaceView view;
    REQUIRE(surface_view(&rig->fabric.memory, &setup->surface, crop, &view) == SURFACE_OK);
    const YuvConverter converter = yuv_converter(view.yuv_flags, false);
    for (uint32_t i = 0; i < view.width * view.height; i++) {
        yuv_read_row(&converter, &view, i / view.height, i % view.height, 1, into + (size_t)4 * i);
    }
    return result;
}

static void convert_agrees_with_a_plane_bit_for_bit(void)
{
    Rig *rig = with_random_pixels("", true);
    for (uint32_t seed = 0; seed < 600; seed++) {
        PlaneSetup setup = random_plane(&(Random){seed}, 1);
        const uint32_t turns = format_is_yuv(setup.surface.format) ? seed % 4 : seed & 2;
        PlanePlacement *placement = &setup.placement;
        const Rect to = placement->target;
        placement->target = turns % 2 ? (Rect){to.top, to.left, to.bottom, to.right} : to;
        placement->mirror_x = turns >= 2;
        placement->mirror_y = turns == 1 || turns == 2;
        placement->blend = false;
        const Rect visible = placement_visible_rect(placement, surface_rect(&canvas));
        if (rect_is_empty(visible)) {
            continue;
        }
        const uint64_t read_bytes = convert(rig, &setup, visible, turns);
        show(rig, (PlaneSetup[PLANE_COUNT]){[1] = turns % 2 ? transposed(rig, &setup) : setup});
        /* Where it shrinks, the engine skips rows; and it reads NV12's in pairs. */
        const bool same_rows = turns % 2 == 0 && setup.surface.format != FORMAT_NV12 &&
                               rect_height(to) >= rect_height(placement->source);
        if (!canvas_equals_screen(rig, visible) ||
            (same_rows && !CHECK_EQUAL(read_bytes, model_plane_bytes(&setup)))) {
            fprintf(stderr, "seed %u\n", seed);
            break;
        }
    }
    rig_destroy(rig);
}

/* The pitches make runs end in the middle of a pair of pixels. */
static void timed_work_draws_the_same_card_in_yuv(void)
{
    const Packet work = PACKET(WORK, work, .draws = 1, .duration_ns = 1000, .frame = 7);
    Rig *rig = rig_create("", true);
    rig_submit(rig, PACKET_LIST(packet_binding(SLOT_TARGET, &canvas), work));
    static const PixelFormat formats[] = {FORMAT_NV12, FORMAT_YUY2, FORMAT_UYVY};
    for (uint32_t variant = 0; variant < 4 * COUNT_OF(formats); variant++) {
        const bool packed = variant >= 4;
        const Surface video = {VIDEO_MEMORY_BASE,
                               packed ? 2 * WIDTH + 202 : WIDTH + 201,
                               WIDTH,
                               HEIGHT,
                               formats[variant / 4],
                               .yuv_flags = variant % 4};
        rig_submit(rig, PACKET_LIST(packet_binding(SLOT_TARGET, &video), work));
        rig_drain(rig);
        for (size_t i = 0; i < PIXELS; i++) {
            const size_t first = i - i % 2 - (packed ? 0 : i / WIDTH % 2 * WIDTH);
            const Triple stored =
                model_yuv_at(&video, rig_bytes(rig, video.address, 1), i % WIDTH, i / WIDTH);
            for (size_t c = 0; c < 3; c++) {
                const uint8_t *bgr = rig_bytes(rig, canvas.address + 4 * (c ? first : i), 4);
                REQUIRE(CHECK_NEAR(stored.at[c], model_yuv_of(video.yuv_flags, bgr).at[c],
                                   YUV_TOLERANCE));
            }
        }
    }
    rig_destroy(rig);
}

/* Surface 1 fills the screen, and surface 2 covers its lines 20 to 69 on plane 1. */
static Rig *with_an_overlay(const char *settings, PlaneSetup setups[PLANE_COUNT])
{
    Rig *rig = screen_create(settings, true);
    for (uint32_t id = 1; id <= 3; id++) {
        memset(rig_bytes(rig, screen_surface(id).address, BYTES), (int)id, BYTES);
    }
    setups[0] = (PlaneSetup){.surface = screen_surface(1)};
    setups[1] = (PlaneSetup){screen_surface(2),
                             .placement = {{0, 0, WIDTH, 50}, {0, 20, WIDTH, 70}, .blend = false}};
    screen_flip(rig, setups, (HeadFlip){.planes = 3});
    screen_end_refresh(rig);
    return rig;
}

/* Ends the refresh, in which the overlay is surface 2 above a line and `below` from there. */
static void check_overlay(Rig *rig, uint32_t line, uint32_t below)
{
    screen_end_refresh(rig);
    for (uint32_t y = 0; y < HEIGHT; y++) {
        const uint32_t overlay = y < line ? screen_color(2) : below;
        REQUIRE(
            CHECK_EQUAL(screen_pixel(rig, 9, y), y < 20 || y >= 70 ? screen_color(1) : overlay));
    }
}

static void an_immediate_flip_tears_only_its_plane(void)
{
    for (int scannable = 0; scannable < 2; scannable++) {
        PlaneSetup setups[PLANE_COUNT];
        Rig *rig = with_an_overlay(TWO_LINE_FIFO, setups);
        /* The beam is in line 40, so the fetch is in line 42. */
        rig_run_for(rig, 50 * LINE_PS + LINE_PS / 2);
        setups[1].surface.address = scannable ? screen_surface(3).address : 0;
        screen_flip(rig, setups, (HeadFlip){.planes = 2, .immediate = true});
        check_overlay(rig, 43, screen_color(scannable ? 3 : 1));
        CHECK(rig->scanout.torn);
        check_overlay(rig, 0, screen_color(scannable ? 3 : 1));
        CHECK(!rig->scanout.torn);
        rig_destroy(rig);
    }
}

static void an_immediate_flip_that_changes_more_waits_for_the_blank(void)
{
    for (int change = 0; change < 3; change++) {
        PlaneSetup setups[PLANE_COUNT];
        Rig *rig = with_an_overlay(TWO_LINE_FIFO, setups);
        rig_run_for(rig, 50 * LINE_PS);
        setups[1].surface = screen_surface(3);
        setups[1].surface.format = change == 0 ? FORMAT_R8G8B8A8 : FORMAT_B8G8R8A8;
        setups[1].placement.mirror_x = change == 1;
        screen_flip(rig, setups, (HeadFlip){.planes = change == 2 ? 3 : 2, .immediate = true});
        check_overlay(rig, HEIGHT, 0);
        check_overlay(rig, 0, screen_color(3));
        rig_destroy(rig);
    }
}

/* Both fall due between the same two lines, and the winner cannot latch there. */
static void a_flip_does_not_latch_on_the_back_of_an_immediate_one(void)
{
    PlaneSetup setups[PLANE_COUNT];
    Rig *rig = with_an_overlay(TWO_LINE_FIFO " display.flip_queue_depth=2", setups);
    setups[1].surface = screen_surface(3);
    screen_flip(rig, setups, (HeadFlip){1505000, 1, 2, .immediate = true});
    setups[1].placement.source.right = WIDTH / 2;
    screen_flip(rig, setups, (HeadFlip){1505001, 2, 2, .immediate = false});
    check_overlay(rig, HEIGHT, 0);
    CHECK_EQUAL(head_read(rig, HEAD_SHOWN_NS_LO), 2000000);
    check_overlay(rig, 0, screen_color(3));
    rig_destroy(rig);
}

static void a_starved_plane_underruns_alone(void)
{
    /* A plane needs 26 MB/s. */
    PlaneSetup setups[PLANE_COUNT];
    Rig *rig = with_an_overlay(TWO_LINE_FIFO " link.gb_s=0.01", setups);
    PlaneSetup remote[PLANE_COUNT] = {[1] = setups[1]};
    remote[1].surface.address = SYSTEM_MEMORY_BASE + MIB;
    screen_flip(rig, remote, (HeadFlip){.planes = 2});
    screen_end_refresh(rig);
    CHECK(!(screen_take_interrupts(rig) & IRQ_OF_HEAD(UNDERRUN, 0)));
    screen_flip(rig, setups, (HeadFlip){.planes = 2});
    screen_end_refresh(rig);
    CHECK(screen_take_interrupts(rig) & IRQ_OF_HEAD(UNDERRUN, 0));
    CHECK(rig->scanout.underrun);
    CHECK_EQUAL(rig->scanout.fifo.plane, 1);
    const uint32_t line = rig->scanout.fifo.line;
    CHECK(line > 20 && line < 30);
    for (uint32_t y = 0; y < HEIGHT; y++) {
        const uint32_t overlay = y < line ? BLACK : 0xffff00ff;
        CHECK_EQUAL(screen_pixel(rig, 9, y), y < 20 || y >= 70 ? screen_color(1) : overlay);
    }
    check_overlay(rig, HEIGHT, 0);
    CHECK(!rig->scanout.underrun);
    rig_destroy(rig);
}

/* The link carries one plane of 26 MB/s, and not two. */
static void planes_that_fit_one_by_one_underrun_together(void)
{
    Rig *rig = screen_create("display.fifo_bytes=1024 link.gb_s=0.04", true);
    PlaneSetup remote = {.surface = screen_surface(0)};
    remote.surface.address = SYSTEM_MEMORY_BASE + MIB;
    show(rig, (PlaneSetup[PLANE_COUNT]){[3] = remote});
    CHECK(!rig->scanout.underrun);
    show(rig, (PlaneSetup[PLANE_COUNT]){[0] = remote, [3] = remote});
    CHECK(rig->scanout.underrun);
    rig_destroy(rig);
}

typedef struct Tally {
    Counters counters;
    ClientTraffic traffic;
    uint64_t times; /* a sum of those seen on the way */
    uint64_t torn, underruns;
} Tally;

/* Flips of every kind at any time, with some surfaces behind a link that is too slow. */
static Tally run_random_flips(const char *settings, bool has_pixels, uint32_t *crc32)
{
    Rig *rig = with_random_pixels(settings, has_pixels);
    Random random = {5};
    PlaneSetup setups[PLANE_COUNT] = {0};
    Tally tally = {0};
    for (uint32_t id = 1; id < 1500; id++) {
        const uint32_t plane = random_below(&random, PLANE_COUNT);
        const uint32_t coins = random_below(&random, 256);
        const PlaneSetup fresh = random_plane(&random, plane);
        setups[plane] = coins & 3 ? setups[plane] : fresh;
        setups[plane].surface.address =
            (coins < 32 ? SYSTEM_MEMORY_BASE + MIB : VIDEO_MEMORY_BASE) + UINT64_C(8) * id;
        const uint64_t target_ns = rig_now_ps(rig) / PS_PER_NS + random_below(&random, 200000);
        screen_flip(
            rig, setups,
            (HeadFlip){coins & 4 ? target_ns : 0, id, 1U << plane, .immediate = coins & 24});
        head_write(rig, HEAD_VRR_LONGEST_NS, id > 1000 ? 3000000 : 0);
        rig_run_for(rig, random_below(&random, 200) * PS_PER_US);
        tally.times +=
            head_read(rig, HEAD_SHOWN_NS_LO) + rig->scanout_ps + rig->scanout.fifo.least_margin_ps;
        tally.torn += rig->scanout.torn;
        tally.underruns += rig->scanout.underrun;
    }
    tally.counters = rig->fabric.counters;
    tally.traffic = rig->fabric.memory.traffic[CLIENT_SCANOUT];
    *crc32 = rig->scanout.running_crc32;
    rig_destroy(rig);
    return tally;
}

static void neither_pixels_nor_simd_change_anything_else(void)
{
#define STRAINED "display.fifo_bytes=512 display.flip_queue_depth=3 link.gb_s=0.01"
    uint32_t crcs[3];
    const Tally fast = run_random_flips(STRAINED, true, &crcs[0]);
    const Tally plain = run_random_flips(STRAINED " host.simd=off", true, &crcs[1]);
    const Tally timed = run_random_flips(STRAINED, false, &crcs[2]);
    CHECK(fast.torn > 0 && fast.underruns > 0);
    CHECK_EQUAL(crcs[0], crcs[1]);
    CHECK(memcmp(&fast, &plain, sizeof fast) == 0);
    CHECK(memcmp(&fast, &timed, sizeof fast) == 0);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(random_scenes_match_the_model),
        TEST(a_screen_of_each_format_reads_its_size),
        TEST(a_plane_beyond_the_hardware_is_off),
        TEST(convert_agrees_with_a_plane_bit_for_bit),
        TEST(timed_work_draws_the_same_card_in_yuv),
        TEST(an_immediate_flip_tears_only_its_plane),
        TEST(an_immediate_flip_that_changes_more_waits_for_the_blank),
        TEST(a_flip_does_not_latch_on_the_back_of_an_immediate_one),
        TEST(a_starved_plane_underruns_alone),
        TEST(planes_that_fit_one_by_one_underrun_together),
        TEST(neither_pixels_nor_simd_change_anything_else),
    };
    return RUN_TESTS(cases);
}
