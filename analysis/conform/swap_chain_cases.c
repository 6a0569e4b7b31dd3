/* The rules for back buffers, and DirectFlip's entry, exit and refusals. */
#include "analysis/conform/cases.h"

#define POPUP ((Rect){20, 30, 120, 90})

static void refuse_uses(Trial *trial, const Case *self)
{
    const Pane pane = pane_open(trial, (PaneDesc){0});
    FsDxgiSwapChainDesc1 desc;
    FsDxgiSwapChain chain = 0;
    FsWindow window = 0;
    FsAllocationInfo info;
    FsLocked locked;
    (void)self;
    CALL(fs_kmt_get_allocation_info(pane.back_buffer, &info));
    EXPECT_THAT(info.segment_id == 1 && !(info.desc.flags & FS_ALLOCATION_CPU_VISIBLE),
                "a back buffer in video memory, which the processor cannot see",
                "one in segment %u, with flags %#x", info.segment_id, info.desc.flags);
    CALL_GIVES(FS_E_INVALIDARG, fs_kmt_lock(pane.back_buffer, 0, &locked));
    CALL(fs_dxgi_get_desc1(pane.chain, &desc));
    CALL(fs_window_create(trial->machine, &(FsRect){0, 0, 64, 64}, &window));
    CALL_GIVES(FS_DXGI_ERROR_UNSUPPORTED,
               fs_dxgi_create_swap_chain(trial->device, window, &desc, FS_DXGI_BIND_DEPTH_STENCIL,
                                         &chain));
    desc.buffer_usage = FS_DXGI_CPU_ACCESS_READ_WRITE;
    CALL_GIVES(FS_E_INVALIDARG, fs_dxgi_create_swap_chain(trial->device, window, &desc, 0, &chain));
}

/* In a sequential chain of three, buffer 0 holds the frame from three Presents ago. */
static void rotate_buffers(Trial *trial, const Case *self)
{
    const Pane pane =
        pane_open(trial, (PaneDesc){.chain.swap_effect = FS_DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL});
    Bitmap frames[7];
    (void)self;
    for (uint32_t i = 0; i < COUNT_OF(frames); i++) {
        frames[i] = bitmap_pattern(trial, trial->screen, i);
        if (i >= 3) {
            trial_note_call(trial, "fs_kmt_blt() from the back buffer, before frame %u", i);
            expect_allocation(trial, pane.back_buffer, &frames[i - 3]);
        }
        pane_show(trial, &pane, &frames[i]);
    }
    expect_screen(trial, 0, &frames[COUNT_OF(frames) - 1], 0);
}

static void resize_buffers(Trial *trial, const Case *self)
{
    Pane pane = pane_open(trial, (PaneDesc){.chain = {.width = 160, .height = 120}});
    const Bitmap picture = bitmap_pattern(trial, trial->screen, 1);
    (void)self;
    pane_play(trial, &pane, 0, 3, 1);
    expect_screen_color(trial, 0, trial->screen, numbered_color(2));
    pane_play(trial, &pane, 3, 2, 1);
    CALL(fs_release(pane.back_buffer));
    CALL(fs_dxgi_resize_buffers(pane.chain, 2, 0, 0, 0, 0));
    CALL(fs_dxgi_get_buffer(pane.chain, 0, &pane.back_buffer));
    pane_show(trial, &pane, &picture);
    expect_screen(trial, 0, &picture, 0);
}

static Pane enter_direct_flip(Trial *trial)
{
    if (!trial->adapter.direct_flip_support) {
        trial_skip(trial, "it does not claim DirectFlip");
    }
    const Pane pane = pane_open(trial, (PaneDesc){0});
    pane_play(trial, &pane, 0, 8, 1);
    expect_path(trial, &pane, FS_DXGI_PATH_DIRECT_FLIP);
    return pane;
}

static void show_directly(Trial *trial, const Case *self)
{
    const Pane pane = enter_direct_flip(trial);
    const Bitmap picture = bitmap_pattern(trial, trial->screen, 2);
    (void)self;
    pane_show(trial, &pane, &picture);
    expect_screen(trial, 0, &picture, 0);
}

static void let_the_compositor_sleep(Trial *trial, const Case *self)
{
    const Pane pane = enter_direct_flip(trial);
    const uint64_t compositions = trial_counter(trial, "compositions");
    (void)self;
    trial->tally = (Tally){0};
    pane_play(trial, &pane, 8, 30, 1);
    EXPECT_THAT(trial_counter(trial, "compositions") == compositions &&
                    (trial->tally.system_buffers == 0 ||
                     !(trial->adapter.flip_caps & FS_FLIPCAPS_FLIP_ON_VSYNC_MMIO)),
                "no work for the compositor in 30 frames", "%u DMA buffers of the system's",
                trial->tally.system_buffers);
    wait_refreshes(trial, 20);
    const uint64_t before = trial_counter(trial, "interrupts");
    trial_note_call(trial, "DxgkDdiControlInterrupt, to turn off the vertical blank interrupt");
    wait_refreshes(trial, 30);
    const uint64_t woken = trial_counter(trial, "interrupts") - before;
    EXPECT_THAT(woken == 0, "no interrupt in 30 refreshes of a still picture", "%u interrupts",
                low_dword(woken));
}

/* The bottom right pixel is never under the popup, so it must always be of one of the frames. */
static void watch_corner(Trial *trial, const FsScreen *screen)
{
    const uint32_t pixel = screen->pixels[screen->width * screen->height - 1];
    const uint32_t frame = pixel & 0xff;
    EXPECT_THAT(pixel == numbered_color(frame) && frame >= trial->watch_state[0] && !screen->torn,
                "each refresh to show a whole frame, and none older than the last",
                "%08x%s in refresh %u, after frame %u", pixel, screen->torn ? ", torn," : "",
                low_dword(screen->refresh), trial->watch_state[0]);
    trial->watch_state[0] = frame;
}

/* Returns the screen as it should be, with a popup over a frame of one colour. */
static Bitmap screen_with_popup(Trial *trial, uint32_t color, const Bitmap *popup, Point at)
{
    const Bitmap screen = bitmap_create(trial, FORMAT_B8G8R8A8, trial->screen);
    for (uint32_t i = 0; i < screen.size.width * screen.size.height; i++) {
        bitmap_pixels(&screen)[i] = color;
    }
    bitmap_paste(&screen, at, popup);
    return screen;
}

/* With overlays the popup gets a plane, and otherwise the game has to be composed. */
static void cover_and_uncover(Trial *trial, const Case *self)
{
    const bool has_plane = self->arguments[0];
    if (has_plane && trial->adapter.max_overlay_planes < 2) {
        trial_skip(trial, "it offers no overlay planes");
    }
    const Pane game = enter_direct_flip(trial);
    const Bitmap picture = bitmap_pattern(trial, (Size){rect_width(POPUP), rect_height(POPUP)}, 3);
    trial->watch = watch_corner;
    for (uint32_t frame = 8; frame < 40; frame += 16) {
        const Pane popup = pane_open(trial, (PaneDesc){POPUP, .copies = !has_plane});
        const Point off_edge = {-30, -20};
        pane_show(trial, &popup, &picture);
        pane_play(trial, &game, frame, 8, 1);
        expect_path(trial, has_plane ? &popup : &game,
                    has_plane ? FS_DXGI_PATH_OVERLAY : FS_DXGI_PATH_COMPOSED);
        Bitmap expected = screen_with_popup(trial, numbered_color(frame + 7), &picture,
                                            (Point){POPUP.left, POPUP.top});
        trial_note_call(trial, "fs_dxgi_present() of a window over the game");
        expect_screen(trial, 0, &expected, 0);
        CALL(fs_window_move(popup.window, off_edge.x, off_edge.y));
        expected = screen_with_popup(trial, numbered_color(frame + 7), &picture, off_edge);
        expect_screen(trial, 0, &expected, 0);
        pane_close(trial, &popup);
        pane_play(trial, &game, frame + 8, 8, 1);
        expect_screen_color(trial, 0, trial->screen, numbered_color(frame + 15));
        expect_path(trial, &game, FS_DXGI_PATH_DIRECT_FLIP);
    }
}

static const struct {
    const char *name, *meaning, *settings;
    PaneDesc pane;
} refusals[] = {
    {"format",
     "Another format than the desktop's is composed",
     NULL,
     {.chain.format = FS_DXGI_FORMAT_R8G8B8A8_UNORM}},
    {"scale",
     "Buffers that the display cannot enlarge enough are composed",
     "driver.direct_flip=full",
     {.chain = {.width = 32, .height = 24}}},
    {"bandwidth",
     "Buffers that memory cannot feed to the scaler are composed",
     "driver.direct_flip=full memory.latency_ns=20000 display.outstanding=1 "
     "display.burst_bytes=4096",
     {.chain = {.width = 1280, .height = 960}}},
};

static void compose_instead(Trial *trial, const Case *self)
{
    const Pane pane = pane_open(trial, refusals[self->arguments[0]].pane);
    pane_play(trial, &pane, 0, 4, 1);
    trial_note_call(trial, "DxgkDdiCheckMultiPlaneOverlaySupport, which must refuse the window");
    wait_refreshes(trial, 30);
    expect_screen_color(trial, 0, trial->screen, numbered_color(3));
    expect_path(trial, &pane, FS_DXGI_PATH_COMPOSED);
}

void add_swap_chain_cases(CaseList *list)
{
    case_add(
        list,
        (Case){.meaning = "A back buffer is in video memory, and only for drawing", refuse_uses},
        "back-buffer/uses");
    case_add(list, (Case){.meaning = "Buffers rotate, and keep what they held", rotate_buffers},
             "back-buffer/rotation");
    case_add(list,
             (Case){.meaning = "Buffers change their size while frames are queued", resize_buffers},
             "back-buffer/resize");
    case_add(list, (Case){.meaning = "A window that covers the screen is scanned", show_directly},
             "direct-flip/entry");
    case_add(list,
             (Case){.meaning = "The compositor sleeps, and then the interrupt",
                    let_the_compositor_sleep},
             "direct-flip/sleep");
    case_add(list,
             (Case){.meaning = "A popup ends DirectFlip and gives it back, with no bad refresh",
                    cover_and_uncover},
             "direct-flip/exit");
    case_add(list,
             (Case){.meaning = "A popup gets a plane, moves off the edge and closes",
                    cover_and_uncover,
                    "driver.direct_flip=full",
                    .arguments = {true}},
             "direct-flip/overlay");
    for (uint32_t i = 0; i < COUNT_OF(refusals); i++) {
        case_add(list,
                 (Case){.meaning = refusals[i].meaning,
                        compose_instead,
                        refusals[i].settings,
                        .arguments = {i}},
                 "direct-flip/refusal/%s", refusals[i].name);
    }
}
