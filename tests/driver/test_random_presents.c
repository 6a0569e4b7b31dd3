/* Applications that come, go, change and present at random. The rig checks fates and leaks. */
#include <stdio.h>

#include "tests/driver/rig.h"

enum {
    ROUNDS = 40,
    STEPS = 120,
    SLOTS = 3,
    FRAME_LATENCY = 4,
};

static App *open_at_random(Rig *rig, Random *random)
{
    AppDesc desc = {.buffers = 2 + random_below(random, 3)};
    desc.policy = random_below(random, 2) ? WINDOW_MAY_DIRECT_FLIP : random_below(random, 3);
    desc.copies = random_below(random, 5) == 0;
    if (random_below(random, 4) == 0) {
        desc.surface = (AllocationDesc){40, 30, FORMAT_B8G8R8X8, .cpu_visible = false};
        desc.position = (Point){100, 100};
    }
    return app_open(rig, desc);
}

static void present_at_random(App *app, Random *random, bool may_tear)
{
    PresentArgs args = {.sync_interval = random_below(random, random_below(random, 4) ? 2 : 5)};
    if (may_tear && args.sync_interval == 0 && app->chain->flags && random_below(random, 2)) {
        args.flags = PRESENT_ALLOW_TEARING;
    }
    const uint32_t longest_ns = random_below(random, 8) ? 2000000 : 30000000;
    device_work(app->device, NULL, (WorkPacket){.duration_ns = random_below(random, longest_ns)});
    app_fill(app, frame_color(app->log->info.index, app->log->presented));
    CHECK(swap_chain_present(app->chain, &args) >= STATUS_SUCCESS);
}

static void step(Rig *rig, App **slot, Random *random, bool may_tear)
{
    App *app = *slot;
    const uint32_t action = random_below(random, 20);
    if (!app) {
        *slot = action < 5 && rig->stream_count < RIG_STREAMS ? open_at_random(rig, random) : NULL;
    } else if (action < 2) {
        app_close(app);
        *slot = NULL;
    } else if (action < 4) {
        app_set_policy(app, random_below(random, 3));
    } else if (action < 5) {
        app->chain->effect =
            app->chain->effect == SWAP_FLIP_DISCARD ? SWAP_DISCARD : SWAP_FLIP_DISCARD;
        compositor_windows_changed(&rig->machine->compositor);
    } else if (app->log->presented - app->log->retired < FRAME_LATENCY) {
        present_at_random(app, random, may_tear);
    }
    if (random_below(random, 2)) {
        rig_run_to(rig, rig->sim->now_ps + random_below(random, 20000) * PS_PER_US);
    }
}

static bool check_stream(const StreamLog *log)
{
    bool sound = true;
    const FrameRecord *last = NULL;
    for (const FrameRecord *frame = log->frames; frame < log->frames + log->presented; frame++) {
        if (frame->fate == FRAME_DISPLAYED) {
            sound &= CHECK(frame->displayed_ps >= frame->gpu_done_ps);
            sound &= CHECK(!last || frame->displayed_ps >= last->displayed_ps);
            const bool shares_refresh = last && frame->refresh <= last->refresh;
            sound &= CHECK(!shares_refresh || frame->allows_tearing || last->allows_tearing);
            last = frame;
        }
    }
    return sound;
}

static bool flipped_to_tear(const Rig *rig, uint32_t refresh)
{
    for (const StreamLog *log = rig->streams; log < rig->streams + rig->stream_count; log++) {
        for (const FrameRecord *frame = log->frames; frame < log->frames + log->presented;
             frame++) {
            if (frame->fate == FRAME_DISPLAYED && frame->allows_tearing &&
                frame->refresh == refresh) {
                return true;
            }
        }
    }
    return false;
}

/* Only screen-sized windows reach the corners, and a corner's colour names its frame. */
static bool check_refreshes(const Rig *rig)
{
    bool sound = true;
    uint32_t newest[RIG_STREAMS] = {0};
    for (uint32_t refresh = 0; refresh < rig->refresh_count; refresh++) {
        const RefreshLog *seen = &rig->refreshes[refresh];
        if (!flipped_to_tear(rig, refresh)) {
            sound &= CHECK(!seen->torn);
            sound &= CHECK_EQUAL(seen->first_pixel, seen->last_pixel);
        }
        const uint32_t stream = (seen->last_pixel - frame_color(0, 0)) >> 16;
        const uint32_t number = seen->last_pixel & 0xffff;
        if (stream < RIG_STREAMS) {
            sound &= CHECK(number >= newest[stream]);
            newest[stream] = number;
        }
    }
    return sound;
}

/* Whatever came before, every frame retires, and the last window left shows its last frame. */
static bool check_drains(Rig *rig, App **apps)
{
    bool sound = true;
    for (size_t i = 0; i < SLOTS; i++) {
        if (!apps[i]) {
            continue;
        }
        const StreamLog *log = apps[i]->log;
        for (int waited = 0; waited < 40 && log->retired < log->presented; waited++) {
            rig_run_refreshes(rig, 1);
        }
        sound &= CHECK_EQUAL(log->retired, log->presented);
    }
    for (size_t i = 1; i < SLOTS; i++) {
        app_close(apps[i]);
    }
    rig_run_refreshes(rig, 5);
    if (apps[0] && apps[0]->log->presented > 0) {
        const StreamLog *log = apps[0]->log;
        sound &= CHECK_EQUAL(rig_screen_pixel(rig, 110, 110),
                             frame_color(log->info.index, log->presented - 1));
    }
    app_close(apps[0]);
    return sound;
}

static void frames_show_in_order_and_all_retire(void)
{
    static const char *const machines[] = {
        NULL,
        "driver.hardware_queue_depth=1 compositor.latch_delay_us=0",
        "driver.hardware_queue_depth=16 compositor.latch_delay_us=19990",
        "driver.interrupt_latency_us=500 driver.dpc_latency_us=500",
        "blit.pixels_per_clock=1 gpu.clock_mhz=20",
    };
    for (uint32_t seed = 0; seed < ROUNDS; seed++) {
        Rig *rig = rig_create(machines[seed % COUNT_OF(machines)]);
        Random random = {seed};
        App *apps[SLOTS] = {0};
        for (int i = 0; i < STEPS; i++) {
            step(rig, &apps[random_below(&random, 1 + seed % SLOTS)], &random, seed % 2);
        }
        bool sound = check_drains(rig, apps);
        sound &= check_refreshes(rig);
        sound &= CHECK_TEXT(rig->message, "");
        for (uint32_t i = 0; i < rig->stream_count; i++) {
            sound &= check_stream(&rig->streams[i]);
        }
        if (!sound) {
            fprintf(stderr, "with seed %u\n", seed);
        }
        rig_destroy(rig);
    }
}

int main(void)
{
    static const TestCase cases[] = {TEST(frames_show_in_order_and_all_retire)};
    return RUN_TESTS(cases);
}
