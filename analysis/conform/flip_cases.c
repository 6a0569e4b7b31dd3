/* Flips: when they show, what is reported of them, and how they fare across a change of mode. */
#include "analysis/conform/cases.h"

enum {
    FRAMES = 30,
    WORK_NS = 4000000,
};

/* Every frame's colour holds its number, so the screen tells which one it shows. */
static void note_first_refresh(Trial *trial, const FsScreen *screen)
{
    if (screen->pixels[0] != trial->watch_state[0]) {
        trial->watch_state[0] = screen->pixels[0];
        trial->watch_state[1] = low_dword(screen->refresh);
    }
}

static void flip_in_step(Trial *trial, const Case *self)
{
    const uint32_t interval = self->arguments[0];
    const Pane pane = pane_open(trial, (PaneDesc){0});
    const Tally *tally = &trial->tally;
    pane_play(trial, &pane, 0, 8, interval);
    trial->tally = (Tally){0};
    trial->watch = note_first_refresh;
    pane_play(trial, &pane, 8, FRAMES, interval);
    wait_refreshes(trial, 4 * interval);
    expect_screen_color(trial, 0, trial->screen, numbered_color(8 + FRAMES - 1));
    EXPECT_THAT(tally->torn == 0, "no tear", "%u torn refreshes", tally->torn);
    EXPECT_THAT(tally->displayed >= FRAMES && tally->dropped == 0 && tally->out_of_order == 0,
                "every frame to be displayed, in order",
                "%u displayed, %u dropped, %u out of order", tally->displayed, tally->dropped,
                tally->out_of_order);
    EXPECT_THAT(tally->shortest_hold == interval && tally->longest_hold == interval,
                "each frame to stay for its sync interval", "%u to %u refreshes at interval %u",
                low_dword(tally->shortest_hold), low_dword(tally->longest_hold), interval);
    trial_note_call(trial, "DxgkDdiUpdateFlipQueueLog");
    EXPECT_THAT(tally->last_refresh == trial->watch_state[1],
                "a flip to be reported for the refresh that first shows it",
                "refresh %u for one that refresh %u showed", low_dword(tally->last_refresh),
                trial->watch_state[1]);
    const uint64_t blank_ns = tally->last_refresh * REFRESH_NS;
    EXPECT_THAT(tally->last_displayed_ns + REFRESH_NS / 2 - blank_ns < REFRESH_NS,
                "a flip to be reported with the time of its vertical blank", "%.3f ms for %.3f ms",
                (double)tally->last_displayed_ns / 1e6, (double)blank_ns / 1e6);
}

static void flip_at_once(Trial *trial, const Case *self)
{
    const Tally *tally = &trial->tally;
    (void)self;
    if (!(trial->adapter.flip_caps & FS_FLIPCAPS_FLIP_IMMEDIATE_MMIO) ||
        !trial->adapter.direct_flip_support) {
        trial_skip(trial, "it does not claim both FlipImmediateMmIo and DirectFlip");
    }
    const Pane pane =
        pane_open(trial, (PaneDesc){.chain.flags = FS_DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING});
    pane_play(trial, &pane, 0, 8, 1);
    wait_refreshes(trial, 4);
    trial->tally = (Tally){0};
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        CALL(fs_kmt_draw_work(trial->device, 0, WORK_NS, 0));
        CALL(fs_kmt_color_fill(trial->device, pane.back_buffer, NULL, numbered_color(frame)));
        CALL(fs_dxgi_present(pane.chain, 0, FS_DXGI_PRESENT_ALLOW_TEARING));
    }
    EXPECT_THAT(tally->torn > 0 && tally->displayed > 2 * tally->refreshes,
                "four frames a refresh, with tears", "%u frames in %u refreshes, %u of them torn",
                tally->displayed, tally->refreshes, tally->torn);
    expect_screen_color(trial, 0, trial->screen, numbered_color(FRAMES - 1));
}

static void cancel_flips(Trial *trial, const Case *self)
{
    const Pane pane = pane_open(trial, (PaneDesc){.chain.buffer_count = 6});
    (void)self;
    pane_play(trial, &pane, 0, 8, 1);
    wait_refreshes(trial, 6);
    trial->tally = (Tally){0};
    pane_play(trial, &pane, 8, 3, 4);
    wait_refreshes(trial, 2);
    CALL(fs_kmt_color_fill(trial->device, pane.back_buffer, NULL, numbered_color(20)));
    CALL(fs_dxgi_present(pane.chain, 1, FS_DXGI_PRESENT_RESTART));
    trial_note_call(trial, "DxgkDdiCancelFlips, for a Present with RESTART");
    expect_screen_color(trial, 0, trial->screen, numbered_color(20));
    EXPECT_THAT(trial->tally.dropped == 2, "the two queued frames to be dropped", "%u dropped",
                trial->tally.dropped);
}

static void follow_the_flips(Trial *trial, const Case *self)
{
    const Tally *tally = &trial->tally;
    (void)self;
    if (!trial->adapter.direct_flip_support) {
        trial_skip(trial, "it does not claim DirectFlip");
    }
    const Pane pane = pane_open(trial, (PaneDesc){0});
    for (uint32_t frame = 0; frame < 8 + FRAMES; frame++) {
        trial->tally = frame == 8 ? (Tally){0} : trial->tally;
        pane_play(trial, &pane, frame, 1, 1);
        CALL(fs_machine_advance(trial->machine, 22000000));
    }
    trial_note_call(trial, "DxgkDdiSetRefreshRange");
    EXPECT_THAT(tally->longest_hold == 1 && tally->torn == 0,
                "one refresh for each frame, at 45 frames a second", "%u refreshes for %u frames",
                tally->refreshes, tally->displayed);
}

static void flip_two_monitors(Trial *trial, const Case *self)
{
    const Size size = trial->screen;
    PaneDesc second = {.rect = rect_at((int32_t)size.width, 0, size.width, size.height)};
    (void)self;
    CALL(fs_kmt_create_device(trial->machine, 1, FS_PRIORITY_NORMAL, &second.device));
    const Pane left = pane_open(trial, (PaneDesc){0});
    const Pane right = pane_open(trial, second);
    for (uint32_t frame = 0; frame < 12; frame++) {
        pane_play(trial, &left, frame, 1, 1);
        pane_play(trial, &right, 100 + frame, 1, 1);
    }
    expect_screen_color(trial, 0, size, numbered_color(11));
    expect_screen_color(trial, 1, size, numbered_color(111));
}

/* The first monitor is idle, so its interrupts cannot stand in for the second's. */
static void flip_second_monitor(Trial *trial, const Case *self)
{
    const Size size = trial->screen;
    PaneDesc desc = {.rect = rect_at((int32_t)size.width, 0, size.width, size.height)};
    (void)self;
    CALL(fs_kmt_create_device(trial->machine, 1, FS_PRIORITY_NORMAL, &desc.device));
    wait_refreshes(trial, 60);
    const Pane pane = pane_open(trial, desc);
    pane_play(trial, &pane, 0, FRAMES, 1);
    expect_screen_color(trial, 1, size, numbered_color(FRAMES - 1));
}

static void present_colors(Trial *trial, FsDevice device, uint32_t first, uint32_t count)
{
    for (uint32_t frame = first; frame < first + count; frame++) {
        CALL(fs_clear(device, 0, NULL, FS_CLEAR_TARGET, numbered_color(frame), 0, 0));
        CALL(fs_present(device));
    }
}

/* Each change comes while frames are still queued. */
static void change_modes(Trial *trial, const Case *self)
{
    static const Size sizes[] = {{800, 600}, {640, 480}, {1024, 768}, {640, 480}};
    FsPresentParameters parameters;
    const FsDevice device = take_the_screen(trial, &parameters);
    (void)self;
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        present_colors(trial, device, 10 * i, 4);
        parameters.back_buffer_width = sizes[i].width;
        parameters.back_buffer_height = sizes[i].height;
        CALL(fs_reset(device, &parameters));
        present_colors(trial, device, 10 * i + 4, 4);
        trial_note_call(trial, "DxgkDdiCommitVidPn to %ux%u, and then flips", sizes[i].width,
                        sizes[i].height);
        expect_screen_color(trial, 0, sizes[i], numbered_color(10 * i + 7));
    }
    present_colors(trial, device, 50, 3);
    CALL(fs_release(device));
    trial_note_call(trial, "DxgkDdiCommitVidPn back to the desktop's mode");
    const Pane pane = pane_open(trial, (PaneDesc){0});
    pane_play(trial, &pane, 60, 4, 1);
    expect_screen_color(trial, 0, trial->screen, numbered_color(63));
}

void add_flip_cases(CaseList *list)
{
    case_add(list,
             (Case){.meaning = "Each frame shows once, whole, and is reported truly",
                    flip_in_step,
                    .arguments = {1}},
             "flip/vsync");
    case_add(list,
             (Case){.meaning = "The same, at sync interval 3", flip_in_step, .arguments = {3}},
             "flip/interval");
    case_add(list,
             (Case){.meaning = "The same, with one pending flip at a time",
                    flip_in_step,
                    "display.flip_queue_depth=1",
                    .arguments = {1}},
             "flip/shallow");
    case_add(list,
             (Case){.meaning = "The same, by FLIP packets if it reads driver.flips",
                    flip_in_step,
                    "driver.flips=dma",
                    .arguments = {1}},
             "flip/dma");
    case_add(list,
             (Case){.meaning = "The same, while fence ids pass 2^32",
                    flip_in_step,
                    "driver.first_fence_id=4294967276",
                    .arguments = {1}},
             "flip/fence-wrap");
    case_add(list, (Case){.meaning = "An immediate flip does not wait, and tears", flip_at_once},
             "flip/immediate");
    case_add(list, (Case){.meaning = "Queued flips can be taken back", cancel_flips},
             "flip/cancel");
    case_add(list,
             (Case){.meaning = "Under variable refresh the monitor follows the flips",
                    follow_the_flips,
                    .range = {30, 60}},
             "flip/variable-refresh");
    case_add(list,
             (Case){.meaning = "Each source shows its own frames",
                    flip_two_monitors,
                    .has_second_monitor = true},
             "flip/two-monitors");
    case_add(list,
             (Case){.meaning = "The second source flips while the first is idle",
                    flip_second_monitor,
                    .has_second_monitor = true},
             "flip/second-monitor");
    case_add(list,
             (Case){.meaning = "Modes change while flips are pending",
                    change_modes,
                    .mode = "1024x768@60"},
             "flip/mode-change");
}
