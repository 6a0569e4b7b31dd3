/*
 * Applications that come, go, change and present at random, on machines chosen at random. The rig
 * checks fates and leaks, and the checker the screen. FLIPSIM_SEEDS=FIRST-LAST runs other seeds.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/driver/screen_checker.h"

enum {
    QUICK_SEEDS = 40,
    STEPS = 150,
    SLOTS = 6,
    GLASS_SLOT = 2,
    CURSOR_SLOT = 3,
    MIN_HZ = 20,
};

typedef struct Round {
    Rig *rig;
    ScreenChecker *checker;
    Random random;
    bool may_tear;
    App *apps[SLOTS];
    uint32_t order[SLOTS]; /* of the slots, bottom first */
} Round;

static uint32_t below(Round *round, uint32_t limit)
{
    return random_below(&round->random, limit);
}

static bool one_in(Round *round, uint32_t count)
{
    return below(round, count) == 0;
}

static WindowKind kind_of(uint32_t slot)
{
    if (slot == GLASS_SLOT) {
        return KIND_GLASS;
    }
    return slot == CURSOR_SLOT ? KIND_CURSOR : KIND_OPAQUE;
}

static void note_layout(Round *round)
{
    Layout layout = {0};
    for (size_t i = 0; i < SLOTS; i++) {
        const App *app = round->apps[round->order[i]];
        if (app) {
            const Window *window = &app->window;
            layout.windows[layout.count++] = (PlacedWindow){
                app->log->info.index, kind_of(round->order[i]),
                rect_at(window->position.x, window->position.y, window->width, window->height),
                app->chain->fullscreen};
        }
    }
    checker_note_layout(round->checker, &layout);
}

static void reorder(Round *round, uint32_t slot, bool on_top)
{
    uint32_t order[SLOTS];
    uint32_t next = !on_top;
    for (size_t i = 0; i < SLOTS; i++) {
        if (round->order[i] != slot) {
            order[next++] = round->order[i];
        }
    }
    order[on_top ? SLOTS - 1 : 0] = slot;
    memcpy(round->order, order, sizeof order);
}

static Point random_position(Round *round)
{
    const int32_t column = (int32_t)below(round, CELL_COLUMNS + 2) - 2;
    const int32_t row = (int32_t)below(round, CELL_ROWS + 2) - 2;
    return (Point){column * CELL_SIDE, row * CELL_SIDE};
}

static uint32_t random_width(Round *round)
{
    return one_in(round, 2) ? SCREEN_WIDTH : CELL_SIDE * (1 + below(round, CELL_COLUMNS));
}

/* Heights stay as they are opened, which keeps the checker's bands sharp. */
static App *open_at_random(Round *round, WindowKind kind)
{
    AppDesc desc = {SCREEN, .translucent = kind != KIND_OPAQUE};
    desc.sequential = one_in(round, 2);
    desc.copies = one_in(round, 5);
    desc.waitable = !desc.copies && one_in(round, 4);
    desc.buffers = (desc.copies ? 1 : 2) + below(round, one_in(round, 8) ? 15 : 3);
    desc.policy = one_in(round, 2) ? WINDOW_MAY_DIRECT_FLIP : below(round, 3);
    desc.surface.format = desc.translucent ? FORMAT_B8G8R8A8 : FORMAT_B8G8R8X8;
    if (kind == KIND_CURSOR) {
        desc.policy = WINDOW_CURSOR;
        desc.surface.width = desc.surface.height = CURSOR_SIDE;
    } else if (one_in(round, 2)) {
        desc.surface.width = random_width(round);
        desc.surface.height = CELL_SIDE * (1 + below(round, CELL_ROWS));
        desc.position = random_position(round);
    }
    desc.stretch = (Size){desc.surface.width, desc.surface.height};
    return app_open(round->rig, desc);
}

static PresentArgs random_args(Round *round, const SwapChain *chain)
{
    const uint64_t period_ps = round->rig->period_ps;
    PresentArgs args = {.never_tear = !round->may_tear};
    args.sync_interval = below(round, one_in(round, 4) ? 5 : 2);
    args.quiet = one_in(round, 4);
    args.notes.cpu_ps = below(round, 5000) * PS_PER_US;
    if (one_in(round, 6)) {
        args.target_ps = sim_now_ps(round->rig->sim) + below(round, 400) * period_ps / 100;
    }
    if (round->may_tear && args.sync_interval == 0 && swap_effect_flips(chain->effect) &&
        !chain->fullscreen && one_in(round, 2)) {
        args.flags |= PRESENT_ALLOW_TEARING;
    }
    if ((swap_effect_flips(chain->effect) || chain->fullscreen) && one_in(round, 12)) {
        args.flags |= PRESENT_RESTART;
    }
    if (swap_effect_keeps_contents(chain->effect) && one_in(round, 8)) {
        args.flags |= PRESENT_DO_NOT_SEQUENCE;
    }
    if (round->rig->kernel->sources[0].refresh.longest_ps > 0 && one_in(round, 10)) {
        args.flags |= PRESENT_USE_DURATION;
        args.duration_ps = period_ps + below(round, 100) * period_ps / 100;
    }
    args.flags |= one_in(round, 2) ? PRESENT_DO_NOT_WAIT : 0;
    args.flags |= one_in(round, 30) ? PRESENT_TEST : 0;
    return args;
}

static void note_repeat(Round *round, const App *app)
{
    const uint32_t number = app->log->presented - 1;
    Painting *paintings = round->checker->paintings[app->log->info.index];
    if (number > 0) {
        paintings[number] = paintings[number - 1];
    }
}

static void present_at_random(Round *round, App *app, WindowKind kind)
{
    Rect dirty[CELL_ROWS];
    PresentArgs args = random_args(round, app->chain);
    const bool repeats = args.flags & PRESENT_DO_NOT_SEQUENCE;
    const uint32_t longest_ns = one_in(round, 8) ? 30000000 : 2000000;
    const uint32_t number = app->log->presented;
    device_work(app->device, NULL, (TimedWork){.duration_ns = below(round, longest_ns)});
    args.dirty_rects = dirty;
    args.dirty_count =
        checker_paint(round->checker, app, kind, !repeats && !one_in(round, 3), dirty);
    args.dirty_count = swap_effect_keeps_contents(app->chain->effect) ? args.dirty_count : 0;
    const Status status = BLOCKING(swap_chain_present, app->chain, &args);
    const bool busy = status == DXGI_ERROR_WAS_STILL_DRAWING && args.flags & PRESENT_DO_NOT_WAIT;
    CHECK(status >= STATUS_SUCCESS || busy);
    CHECK_EQUAL(app->log->presented - number, !busy && !(args.flags & PRESENT_TEST));
    if (repeats && app->log->presented > number) {
        note_repeat(round, app);
    }
}

static void change_chain(Round *round, App *app, WindowKind kind)
{
    SwapChain *chain = app->chain;
    const uint32_t action = below(round, 5);
    if (action == 0) {
        const uint32_t latency = 1 + below(round, 5);
        CHECK_EQUAL(chain->flags & SWAP_CHAIN_WAITABLE
                        ? swap_chain_set_frame_latency(chain, latency)
                        : device_set_frame_latency(app->device, latency),
                    STATUS_SUCCESS);
    } else if (action == 1 && kind == KIND_OPAQUE) {
        app_set_fullscreen(app, !chain->fullscreen);
    } else if (action == 2 && chain->flags) { /* as the viewer does, to change the path */
        chain->effect = swap_effect_flips(chain->effect) ? SWAP_SEQUENTIAL : SWAP_FLIP_SEQUENTIAL;
        swap_chain_adopt_path(chain);
        compositor_windows_changed(&round->rig->machine->desktop.outputs[0].compositor);
    } else if (swap_effect_flips(chain->effect) || !chain->flags) {
        const uint32_t count = one_in(round, 2) ? 0 : 2 + below(round, 3);
        const uint32_t width = kind == KIND_CURSOR ? 0 : random_width(round);
        CHECK_EQUAL(BLOCKING(swap_chain_resize, chain, count, width, 0, FORMAT_NONE),
                    STATUS_SUCCESS);
    }
}

static void change_window(Round *round, uint32_t slot)
{
    Compositor *compositor = &round->rig->machine->desktop.outputs[0].compositor;
    Window *window = &round->apps[slot]->window;
    const uint32_t action = slot == CURSOR_SLOT ? 0 : below(round, 4);
    if (action == 0) {
        window->position = one_in(round, 3) ? (Point){0} : random_position(round);
    } else if (action == 1) {
        window->width = random_width(round);
    } else if (action == 2) {
        window->policy = below(round, 3);
    } else {
        const bool on_top = one_in(round, 2);
        compositor_restack_window(compositor, window, on_top);
        reorder(round, slot, on_top);
    }
    compositor_windows_changed(compositor);
}

static void step(Round *round, uint32_t slot)
{
    App *app = round->apps[slot];
    const uint32_t action = below(round, 24);
    if (!app && action < 10 && round->rig->stream_count < RIG_STREAMS) {
        round->apps[slot] = open_at_random(round, kind_of(slot));
        reorder(round, slot, true);
    } else if (app && action < 1) {
        app_close(app);
        round->apps[slot] = NULL;
    } else if (app && action < 4) {
        change_window(round, slot);
    } else if (app && action < 7) {
        change_chain(round, app, kind_of(slot));
    } else if (app) {
        present_at_random(round, app, kind_of(slot));
    }
    note_layout(round);
    if (one_in(round, 2)) {
        rig_run_to(round->rig, sim_now_ps(round->rig->sim) + below(round, 20000) * PS_PER_US);
    }
}

/* A quiet flip wakes nobody, so its log is read at the end, as GetFrameStatistics would. */
static void drain(Round *round)
{
    Rig *rig = round->rig;
    for (uint32_t idle = 0; idle < 16; idle++) {
        const uint64_t activity = rig->sim->counters->flips + rig->sim->counters->interrupts;
        rig_run_refreshes(rig, 1);
        idle = activity == rig->sim->counters->flips + rig->sim->counters->interrupts ? idle : 0;
    }
    flip_queue_poll(&rig->kernel->sources[0]);
}

static Rig *random_machine(Round *round)
{
    static const char *const timings[] = {
        "",
        "",
        "driver.hardware_queue_depth=1 compositor.latch_delay_us=0",
        "driver.hardware_queue_depth=16 compositor.latch_delay_us=19990",
        "driver.interrupt_latency_us=500 driver.dpc_latency_us=500",
        "blit.pixels_per_clock=1 gpu.clock_mhz=20",
    };
    static const char *const levels[] = {"none", "partial", "full", "full"};
    static const uint32_t depths[] = {1, 2, 4, 16};
    const char *timing = timings[below(round, COUNT_OF(timings))];
    const uint32_t bits = below(round, UINT32_MAX);
    char settings[320];
    snprintf(settings, sizeof settings,
             "%s driver.direct_flip=%s display.planes=%u display.flip_queue_depth=%u "
             "driver.flips=%s display.self_refresh=%s driver.immediate_flips=%s",
             timing, levels[bits & 3], 1 + (bits >> 2 & 3), depths[bits >> 4 & 3],
             bits >> 6 & 3 ? "register" : "dma", bits >> 8 & 3 ? "off" : "on",
             bits >> 10 & 7 ? "on" : "off");
    return rig_create_variable(settings, one_in(round, 3) ? MIN_HZ : 0);
}

static void play_round(uint32_t seed)
{
    Round round = {.random = {seed}, .may_tear = seed % 2, .order = {0, 1, 2, 3, 4, 5}};
    round.rig = random_machine(&round);
    round.checker = checker_create(round.rig);
    const uint32_t slots = 1 + below(&round, SLOTS);
    for (int i = 0; i < STEPS; i++) {
        step(&round, below(&round, slots));
    }
    drain(&round);
    if (!checker_verify(round.checker) || !CHECK_TEXT(round.rig->message, "")) {
        fprintf(stderr, "with seed %u\n", seed);
    }
    checker_destroy(round.checker);
    for (size_t slot = 0; slot < SLOTS; slot++) {
        app_close(round.apps[slot]);
    }
    rig_run_refreshes(round.rig, 4);
    rig_destroy(round.rig);
}

static void the_screen_and_the_records_agree_whatever_happens(void)
{
    const char *range = getenv("FLIPSIM_SEEDS");
    char *dash = NULL;
    const unsigned long first = range ? strtoul(range, &dash, 10) : 0;
    const unsigned long last = range ? strtoul(dash + (*dash == '-'), NULL, 10) : QUICK_SEEDS - 1;
    for (unsigned long seed = first; seed <= MAX(first, last); seed++) {
        play_round((uint32_t)seed);
    }
}

int main(void)
{
    static const TestCase cases[] = {TEST(the_screen_and_the_records_agree_whatever_happens)};
    return RUN_TESTS(cases);
}
