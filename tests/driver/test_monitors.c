/* Several heads and cards, changes of mode, and windows that span monitors. */
#include <stdlib.h>

#include "api/blocking.h"
#include "display/modes.h"
#include "sim/util/endian.h"
#include "tests/driver/rig.h"

typedef struct Desk {
    Machine *machine;
    VirtualDesktop *desktop;
    Sim *sim;
    Probe probe;
    ScanoutRecord last[MAX_HEADS]; /* by output */
    uint64_t interval_ps[MAX_HEADS];
    uint32_t presented, displayed, dropped;
    StreamInfo stream;
    Device *device;
    Window window;
} Desk;

static VideoTiming timing(uint32_t width, uint32_t height, double refresh_hz)
{
    VideoTiming mode;
    Error error;
    REQUIRE(mode_timing(width, height, refresh_hz, &mode, &error));
    return mode;
}

/* 320x200 at 50 Hz, and others of 200x160 at 125 Hz. */
static MachineConfig *config_of(uint32_t monitor_count)
{
    MachineConfig *config = calloc(1, sizeof *config);
    REQUIRE(config);
    config->settings = settings_default();
    config->settings.memory_video_mib = 32;
    config->settings.memory_system_mib = 128;
    config->monitors[0].mode = timing(320, 200, 50);
    config->monitor_count = 1;
    while (config->monitor_count < monitor_count) {
        config->monitors[config->monitor_count++].mode = timing(200, 160, 125);
    }
    return config;
}

static void receive(void *context, const ProbeEvent *event)
{
    Desk *desk = context;
    if (event->type == PROBE_SCANOUT) {
        uint32_t head = 0;
        while (desk->desktop->outputs[head].card != event->card ||
               desk->desktop->outputs[head].head != event->scanout->head) {
            head++;
        }
        desk->interval_ps[head] = event->scanout->start_ps - desk->last[head].start_ps;
        desk->last[head] = *event->scanout;
        CHECK(!event->scanout->torn && !event->scanout->underrun);
    } else if (event->type == PROBE_FRAME_RETIRED) {
        desk->displayed += event->frame->fate == FRAME_DISPLAYED;
        desk->dropped += event->frame->fate == FRAME_DROPPED;
    }
}

/* It frees the configuration. */
static Desk *desk_create(MachineConfig *config)
{
    Error error;
    Desk *desk = calloc(1, sizeof *desk);
    REQUIRE(desk);
    desk->machine = machine_create(config, &error);
    free(config);
    REQUIRE(desk->machine);
    desk->desktop = &desk->machine->desktop;
    desk->stream.table = &desk->machine->streams;
    desk->sim = &desk->machine->cards[0]->fabric.sim;
    desk->probe = (Probe){.receive = receive, .context = desk};
    probe_attach(desk->sim->probes, &desk->probe);
    return desk;
}

static void run_ms(const Desk *desk, uint64_t span_ms)
{
    Error error;
    REQUIRE(timebase_run(desk->sim->time, sim_now_ps(desk->sim) + span_ms * PS_PER_MS, &error));
}

static void open_window(Desk *desk, uint32_t output, Rect rect)
{
    const SwapChainDesc desc = {
        SWAP_FLIP_DISCARD,
        .presented = {{rect_width(rect), rect_height(rect), .format = FORMAT_B8G8R8X8},
                      MIN_FLIP_BUFFERS,
                      .stream = &desk->stream,
                      .source = desk->desktop->outputs[output].head}};
    REQUIRE(device_create(desk->desktop->outputs[output].kernel, PRIORITY_APPLICATION,
                          &desk->device) == STATUS_SUCCESS);
    REQUIRE(swap_chain_create(desk->device, &desc, &desk->window.chain) == STATUS_SUCCESS);
    virtual_desktop_add_window(desk->desktop, output, &desk->window, (Point){rect.left, rect.top});
}

static void present(Desk *desk, uint32_t color)
{
    Allocation *buffer = NULL;
    REQUIRE(swap_chain_back_buffer(desk->window.chain, &buffer) == STATUS_SUCCESS);
    REQUIRE(device_fill(desk->device, buffer, allocation_rect(buffer), color) == STATUS_SUCCESS);
    REQUIRE(BLOCKING(swap_chain_present, desk->window.chain, &(PresentArgs){.sync_interval = 1}) ==
            STATUS_SUCCESS);
    desk->presented++;
}

static void desk_destroy(Desk *desk)
{
    if (desk->device) {
        virtual_desktop_remove_window(&desk->window);
        swap_chain_destroy(desk->window.chain);
        device_destroy(desk->device);
    }
    run_ms(desk, 100);
    CHECK_EQUAL(desk->displayed + desk->dropped, desk->presented);
    machine_destroy(desk->machine);
    free(desk);
}

static uint32_t pixel(const Desk *desk, uint32_t head, uint32_t x, uint32_t y)
{
    const ScanoutRecord *last = &desk->last[head];
    REQUIRE(x < last->width && y < last->height);
    return load_le32(last->pixels + 4 * ((size_t)y * last->width + x));
}

static void each_head_keeps_its_own_clock(void)
{
    Desk *desk = desk_create(config_of(MAX_HEADS));
    open_window(desk, 3, rect_at(720, 0, 200, 160));
    for (uint32_t i = 0; i < 50; i++) {
        present(desk, RED);
    }
    CHECK_NEAR(from_ps(sim_now_ps(desk->sim), PS_PER_MS), (50 - 3) * 8, 16);
    CHECK_NEAR(desk->interval_ps[0], 20 * PS_PER_MS, PS_PER_US);
    CHECK_NEAR(desk->interval_ps[3], 8 * PS_PER_MS, PS_PER_US);
    CHECK_EQUAL(pixel(desk, 3, 0, 0), RED);
    CHECK(pixel(desk, 2, 199, 0) != RED);
    CHECK_EQUAL(desk->window.path.mode, PRESENT_MODE_INDEPENDENT_FLIP);
    desk_destroy(desk);
}

static void expect_refusal(MachineConfig *config, const char *words)
{
    Error error;
    REQUIRE(!machine_create(config, &error));
    CHECK_CONTAINS(error.text, words);
    free(config);
}

static void monitors_must_form_one_desktop(void)
{
    static const struct {
        Point position;
        const char *words;
    } rows[] = {{{319, 0}, "overlaps"},
                {{321, 0}, "must touch"},
                {{320, 200}, "must touch"},
                {{INT32_MAX, 0}, "leaves the desktop"},
                {{0, -32769}, "leaves the desktop"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        MachineConfig *config = config_of(2);
        config->monitors[1].placed = true;
        config->monitors[1].position = rows[i].position;
        expect_refusal(config, rows[i].words);
    }
    expect_refusal(config_of(MAX_HEADS + 1), "4 heads");
}

static void the_heads_share_the_bandwidth(void)
{
    MachineConfig *config = config_of(2);
    config->monitors[0].mode = config->monitors[1].mode = timing(3840, 2160, 60);
    config->settings.memory_video_mib = 256;
    /* With no gaps and no refresh, DRAM streams at its peak. */
    config->settings.dram_tccd_s = config->settings.dram_burst_cycles;
    config->settings.dram_tccd_l = config->settings.dram_burst_cycles;
    config->settings.dram_trfc = 0;
    /* Each reads 15360 bytes a line, at 135 kHz. Allow for just over one. */
    config->settings.driver_scanout_limit_pct =
        1 + (uint32_t)(100 * 2.0736 / dram_peak_gb_s(&config->settings));
    expect_refusal(config, "together need 4.15 GB/s");
}

static void change_modes_under_a_window(bool by_dma, Size size)
{
    MachineConfig *config = config_of(2);
    config->settings.driver_flips = by_dma ? FLIPS_BY_DMA : FLIPS_BY_REGISTER;
    Desk *desk = desk_create(config);
    open_window(desk, 0, rect_at(0, 0, size.width, size.height));
    const VideoTiming modes[] = {timing(640, 480, 100), timing(128, 96, 40), timing(320, 200, 50)};
    for (uint32_t i = 0; i < COUNT_OF(modes); i++) {
        for (uint32_t frame = 0; frame < 6; frame++) {
            present(desk, frame_color(i, frame));
        }
        REQUIRE(BLOCKING(virtual_desktop_set_mode, desk->desktop, 0, &modes[i]) == STATUS_SUCCESS);
        CHECK_EQUAL(pixel(desk, 0, 0, 0) >> 16, frame_color(i, 0) >> 16);
        run_ms(desk, 200);
        CHECK_NEAR(desk->interval_ps[0], timing_period_ps(&modes[i]), PS_PER_NS);
        CHECK_EQUAL(desk->last[0].width, modes[i].horizontal.active);
        CHECK_EQUAL(desk->desktop->outputs[1].position.x, modes[i].horizontal.active);
        CHECK_EQUAL(pixel(desk, 0, 63, 63), frame_color(i, 5));
    }
    CHECK_EQUAL(desk->dropped, 0);
    desk_destroy(desk);
}

static void a_mode_change_loses_no_frame(void)
{
    for (uint32_t by_dma = 0; by_dma < 2; by_dma++) {
        change_modes_under_a_window(by_dma, (Size){320, 200});
        change_modes_under_a_window(by_dma, (Size){64, 64});
    }
}

static void a_refused_mode_leaves_the_old_one(void)
{
    Desk *desk = desk_create(config_of(1));
    open_window(desk, 0, rect_at(0, 0, 320, 200));
    VideoTiming modes[] = {timing(3840, 2160, 30), timing(640, 480, 60), {0}};
    modes[1].pixel_clock_hz = 1;
    for (uint32_t i = 0; i < COUNT_OF(modes); i++) {
        present(desk, frame_color(0, i));
        CHECK(BLOCKING(virtual_desktop_set_mode, desk->desktop, 0, &modes[i]) != STATUS_SUCCESS);
        run_ms(desk, 100);
        CHECK_NEAR(desk->interval_ps[0], 20 * PS_PER_MS, PS_PER_US);
        CHECK_EQUAL(pixel(desk, 0, 319, 199), frame_color(0, i));
    }
    desk_destroy(desk);
}

static uint64_t composed_read_bytes(const Desk *desk)
{
    return desk->machine->cards[0]->fabric.memory.traffic[CLIENT_COMPOSITOR].read_bytes;
}

static void a_spanning_window_is_composed_in_parts(void)
{
    MachineConfig *config = config_of(2);
    config->settings.driver_direct_flip = DIRECT_FLIP_FULL;
    Desk *desk = desk_create(config);
    open_window(desk, 0, rect_at(256, 16, 128, 64));
    uint64_t before_bytes = 0;
    for (uint32_t i = 0; i < 8; i++) {
        before_bytes = composed_read_bytes(desk);
        present(desk, frame_color(0, i));
        run_ms(desk, 80);
        CHECK_EQUAL(pixel(desk, 0, 256, 16), frame_color(0, i));
        CHECK_EQUAL(pixel(desk, 1, 63, 79), frame_color(0, i));
        CHECK_EQUAL(pixel(desk, 1, 64, 79), pixel(desk, 0, 0, 0));
    }
    CHECK_EQUAL(composed_read_bytes(desk) - before_bytes, 4 * 128 * 64);
    CHECK_CONTAINS(desk->window.path.refusal, "spans monitors");

    virtual_desktop_move_window(&desk->window, (Point){192, 16});
    run_ms(desk, 80);
    CHECK_EQUAL(desk->window.path.mode, PRESENT_MODE_OVERLAY_FLIP);
    CHECK_EQUAL(pixel(desk, 1, 0, 16), pixel(desk, 0, 0, 0));

    virtual_desktop_move_window(&desk->window, (Point){330, 16});
    present(desk, RED);
    run_ms(desk, 80);
    CHECK_EQUAL(pixel(desk, 1, 10, 16), RED);
    CHECK_EQUAL(pixel(desk, 0, 319, 16), pixel(desk, 0, 0, 0));
    CHECK_EQUAL(desk->dropped, 0);
    desk_destroy(desk);
}

/* Two buffers turn over quickly, and a slow monitor's composition must hold on to the one it reads.
 */
static void a_buffer_is_kept_while_another_monitor_reads_it(void)
{
    Desk *desk = desk_create(config_of(2));
    open_window(desk, 1, rect_at(256, 0, 128, 64));
    const Compositor *slow = &desk->machine->desktop.outputs[0].compositor;
    present(desk, RED);
    Error error;
    while (!slow->commit.awaits_composition) {
        REQUIRE(timebase_run(desk->sim->time, sim_now_ps(desk->sim) + PS_PER_US, &error));
        REQUIRE(sim_now_ps(desk->sim) < 100 * PS_PER_MS);
    }
    const Frame *frame = desk->window.chain->queue->current;
    const uint32_t references = frame->references;
    run_ms(desk, 2);
    CHECK_EQUAL(frame->references, references - 1);
    desk_destroy(desk);
}

static void check_settled_picture(const Desk *desk, Rect rect, uint32_t color)
{
    for (uint32_t head = 0; head < desk->desktop->output_count; head++) {
        const Rect screen = output_rect(&desk->desktop->outputs[head]);
        uint32_t wrong = 0;
        for (uint32_t y = 0; y < rect_height(screen); y++) {
            for (uint32_t x = 0; x < rect_width(screen); x++) {
                const Rect dot = rect_at(screen.left + (int32_t)x, screen.top + (int32_t)y, 1, 1);
                wrong += (pixel(desk, head, x, y) == color) != rect_contains(rect, dot);
            }
        }
        CHECK_EQUAL(wrong, 0);
    }
}

static void a_wandering_window_ends_up_where_it_was_put(void)
{
    for (Random seed = {0}; seed.state < 36; seed.state++) {
        Random random = seed;
        MachineConfig *config = config_of(3);
        config->settings.driver_direct_flip = DIRECT_FLIP_FULL;
        config->settings.driver_flips = seed.state % 2 ? FLIPS_BY_DMA : FLIPS_BY_REGISTER;
        config->monitors[1].card = seed.state % 3 > 0;
        config->monitors[2].card = (uint32_t)seed.state % 3;
        config->monitors[2].placed = true;
        config->monitors[2].position = (Point){-200, -40};
        Desk *desk = desk_create(config);
        Point at = {0};
        open_window(desk, random_below(&random, 3), rect_at(0, 0, 240, 170));
        for (uint32_t i = 0; i < 30; i++) {
            const VideoTiming mode = timing(160 + 8 * random_below(&random, 20), 160, 60 + i);
            if (random_below(&random, 8) == 0) {
                const uint32_t output = random_below(&random, 3);
                REQUIRE(BLOCKING(virtual_desktop_set_mode, desk->desktop, output, &mode) ==
                        STATUS_SUCCESS);
            }
            if (random_below(&random, 3) == 0 || i == 29) {
                at = (Point){(int32_t)random_below(&random, 800) - 350,
                             (int32_t)random_below(&random, 100) - 50};
                virtual_desktop_move_window(&desk->window, at);
            }
            present(desk, frame_color(0, i));
            run_ms(desk, random_below(&random, 12));
        }
        run_ms(desk, 200);
        check_settled_picture(desk, rect_at(at.x, at.y, 240, 170), frame_color(0, 29));
        desk_destroy(desk);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(each_head_keeps_its_own_clock),
        TEST(monitors_must_form_one_desktop),
        TEST(the_heads_share_the_bandwidth),
        TEST(a_mode_change_loses_no_frame),
        TEST(a_refused_mode_leaves_the_old_one),
        TEST(a_spanning_window_is_composed_in_parts),
        TEST(a_buffer_is_kept_while_another_monitor_reads_it),
        TEST(a_wandering_window_ends_up_where_it_was_put),
    };
    return RUN_TESTS(cases);
}
