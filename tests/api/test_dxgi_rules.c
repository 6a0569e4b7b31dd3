/* DXGI's layouts, rules and results, through the public calls. */
#include "tests/api/dxgi_fixture.h"

#define AT(type, member, offset_bytes) (offsetof(type, member) == (offset_bytes))

/* The sizes and offsets of dxgi1_2.h, dxgi.h and dxgitype.h on 64-bit Windows. */
_Static_assert(sizeof(FsDxgiSwapChainDesc1) == 48 && AT(FsDxgiSwapChainDesc1, height, 4) &&
                   AT(FsDxgiSwapChainDesc1, format, 8) && AT(FsDxgiSwapChainDesc1, stereo, 12) &&
                   AT(FsDxgiSwapChainDesc1, sample_desc.count, 16) &&
                   AT(FsDxgiSwapChainDesc1, sample_desc.quality, 20) &&
                   AT(FsDxgiSwapChainDesc1, buffer_usage, 24) &&
                   AT(FsDxgiSwapChainDesc1, buffer_count, 28) &&
                   AT(FsDxgiSwapChainDesc1, scaling, 32) &&
                   AT(FsDxgiSwapChainDesc1, swap_effect, 36) &&
                   AT(FsDxgiSwapChainDesc1, alpha_mode, 40) && AT(FsDxgiSwapChainDesc1, flags, 44),
               "DXGI_SWAP_CHAIN_DESC1");
_Static_assert(sizeof(FsDxgiPresentParameters) == 32 &&
                   AT(FsDxgiPresentParameters, dirty_rects, 8) &&
                   AT(FsDxgiPresentParameters, scroll_rect, 16) &&
                   AT(FsDxgiPresentParameters, scroll_offset, 24),
               "DXGI_PRESENT_PARAMETERS");
_Static_assert(sizeof(FsDxgiFrameStatistics) == 32 &&
                   AT(FsDxgiFrameStatistics, present_refresh_count, 4) &&
                   AT(FsDxgiFrameStatistics, sync_refresh_count, 8) &&
                   AT(FsDxgiFrameStatistics, sync_qpc_time, 16) &&
                   AT(FsDxgiFrameStatistics, sync_gpu_time, 24),
               "DXGI_FRAME_STATISTICS");
_Static_assert(sizeof(FsDxgiGammaControl) == 12324 && AT(FsDxgiGammaControl, offset, 12) &&
                   AT(FsDxgiGammaControl, gamma_curve, 24) && AT(FsDxgiRgb, blue, 8),
               "DXGI_GAMMA_CONTROL");
_Static_assert(sizeof(FsDxgiGammaControlCapabilities) == 4116 &&
                   AT(FsDxgiGammaControlCapabilities, max_converted_value, 4) &&
                   AT(FsDxgiGammaControlCapabilities, num_gamma_control_points, 12) &&
                   AT(FsDxgiGammaControlCapabilities, control_point_positions, 16),
               "DXGI_GAMMA_CONTROL_CAPABILITIES");

static void check_creation(const App *app, FsDxgiSwapChainDesc1 desc, uint32_t bind_flags,
                           FsResult result, const char *words)
{
    FsDxgiSwapChain chain = 1;
    CHECK_EQUAL(fs_dxgi_create_swap_chain(app->device, app->window, &desc, bind_flags, &chain),
                result);
    CHECK_CONTAINS(app_message(app).text, words);
    CHECK_EQUAL(fs_release(chain), result == FS_OK ? FS_OK : FS_ERR_INVALIDCALL);
    CHECK_EQUAL(chain != 0, result == FS_OK);
}

/* The numbers are Microsoft's, and not the header's. */
static void each_swap_effect_has_its_counts_samples_and_flags(void)
{
    const App app = app_bare(small_machine("128x96@60", NULL, NULL), SMALL_WINDOW);
    for (uint32_t effect = 0; effect < 6; effect++) {
        const bool exists = effect != 2 && effect != 5;
        const FsResult if_flip = exists && effect >= 3 ? FS_OK : INVALID;
        for (uint32_t count = 0; count <= 17; count++) {
            const bool fits = count >= (effect >= 3 ? 2U : 1U) && count <= 16;
            check_creation(&app, CHAIN(effect, count), 0, exists && fits ? FS_OK : INVALID, "");
        }
        check_creation(&app, CHAIN(effect, 2, .flags = 0x40), 0, if_flip, "");
        check_creation(&app, CHAIN(effect, 2, .flags = 0x800), 0, if_flip, "");
        check_creation(&app, CHAIN(effect, 2, .scaling = 1), 0, if_flip, "");
        check_creation(&app, CHAIN(effect, 2, .scaling = 2), 0, if_flip, "");
        check_creation(&app, CHAIN(effect, 2, .alpha_mode = 1), 0, if_flip, "");
        check_creation(&app, CHAIN(effect, 2, .alpha_mode = 3, .flags = 0x3), 0,
                       exists ? FS_OK : INVALID, "");
        FsDxgiSwapChainDesc1 multisampled = CHAIN(effect, 2);
        multisampled.sample_desc.count = 4;
        check_creation(&app, multisampled, 0, effect < 2 ? FS_OK : INVALID, "");
    }
    OK(fs_release(app.machine));
}

static void a_back_buffer_has_only_two_uses(void)
{
    const App app = app_bare(small_machine("128x96@60", NULL, NULL), SMALL_WINDOW);
    for (uint32_t bit = 1; bit; bit <<= 1) {
        const FsResult binding = bit == 0x40 ? FS_DXGI_ERROR_UNSUPPORTED : FS_E_INVALIDARG;
        check_creation(&app, CHAIN(FLIP_DISCARD, 2, .buffer_usage = bit), 0,
                       bit & 0x270 ? FS_OK : FS_E_INVALIDARG, "a back buffer");
        check_creation(&app, CHAIN(DISCARD, 1), bit, bit & 0x28 ? FS_OK : binding, "a back buffer");
    }
    OK(fs_release(app.machine));
}

static void a_bad_description_is_explained(void)
{
    const App app = app_bare(small_machine("128x96@60", NULL, NULL), SMALL_WINDOW);
    check_creation(&app, CHAIN(FLIP_DISCARD, 2, .stereo = 1), 0, INVALID, "stereo");
    check_creation(&app, CHAIN(FLIP_DISCARD, 2, .scaling = 3), 0, INVALID, "scaling");
    check_creation(&app, CHAIN(FLIP_DISCARD, 2, .alpha_mode = 2), 0, INVALID, "alpha");
    check_creation(&app, CHAIN(FLIP_DISCARD, 2, .flags = 0x4), 0, INVALID, "flag");
    check_creation(&app, CHAIN(FLIP_DISCARD, 2, .width = 16385), 0, FS_STATUS_INVALID_PARAMETER,
                   "");
    check_creation(&app, CHAIN(FLIP_DISCARD, 2, .width = 8192, .height = 8192), 0,
                   FS_STATUS_GRAPHICS_NO_VIDEO_MEMORY, "");
    FsDxgiSwapChainDesc1 desc = CHAIN(DISCARD, 1);
    desc.format = 2;
    check_creation(&app, desc, 0, INVALID, "no such format");
    desc.format = FS_DXGI_FORMAT_D16_UNORM;
    check_creation(&app, desc, 0, FS_STATUS_GRAPHICS_CANNOTCOLORCONVERT, "cannot be shown");
    desc.sample_desc.count = 0;
    check_creation(&app, desc, 0, INVALID, "sample count");
    OK(fs_release(app.machine));
}

static void a_flip_chain_keeps_its_window_while_anything_holds_it(void)
{
    const App app = app_open(SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2, .flags = WAITABLE));
    const FsAllocation buffer = app_buffer(&app, 0);
    FsEvent event = 0;
    OK(fs_dxgi_get_frame_latency_waitable_object(app.chain, &event));
    OK(fs_release(app.chain));
    OK(fs_kmt_color_fill(app.device, buffer, NULL, RED));
    OK(fs_release(buffer));
    check_creation(&app, CHAIN(DISCARD, 1), 0, FS_E_ACCESSDENIED, "flip chain");
    OK(fs_event_wait(event, 0));
    OK(fs_release(event));
    check_creation(&app, CHAIN(FLIP_DISCARD, 2), 0, FS_OK, "");
    OK(fs_release(app.machine));
}

static void only_buffer_0_is_drawn_on_and_none_is_locked(void)
{
    static const uint32_t effects[] = {DISCARD, SEQUENTIAL, FLIP_SEQUENTIAL, FLIP_DISCARD};
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        const App app = app_open(SMALL_WINDOW, CHAIN(effects[i], 3));
        const uint32_t count = effects[i] == SEQUENTIAL || effects[i] == FLIP_SEQUENTIAL ? 3 : 1;
        CHECK_REFUSAL(&app, fs_dxgi_get_buffer(app.chain, count, &(FsAllocation){0}), INVALID,
                      "GetBuffer");
        CHECK_EQUAL(fs_dxgi_get_buffer(app.chain, UINT32_MAX, &(FsAllocation){0}), INVALID);
        for (uint32_t step = 0; step < 4 * count; step++) {
            const FsAllocation buffer = app_buffer(&app, step % count);
            CHECK_EQUAL(app_buffer(&app, step % count), buffer);
            CHECK_EQUAL(fs_kmt_color_fill(app.device, buffer, NULL, RED),
                        step % count ? FS_E_INVALIDARG : FS_OK);
            CHECK_EQUAL(fs_kmt_lock(buffer, 0, &(FsLocked){0}), FS_E_INVALIDARG);
            if (step % count == count - 1) {
                OK(fs_dxgi_present(app.chain, 1, 0));
            }
        }
        OK(fs_release(app.machine));
    }
}

static void the_strict_debug_layer_removes_a_device_that_maps_a_back_buffer(void)
{
    const App app = app_beside(small_machine("128x96@60", "driver.strict_debug_layer=on", NULL),
                               SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2));
    const App other = app_beside(app.machine, SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2));
    const FsResult removed = FS_DXGI_ERROR_DEVICE_REMOVED;
    CHECK_EQUAL(fs_kmt_lock(app_buffer(&app, 0), 0, &(FsLocked){0}), removed);
    CHECK_EQUAL(fs_dxgi_present(app.chain, 1, 0), removed);
    CHECK_EQUAL(fs_dxgi_resize_buffers(app.chain, 0, 8, 8, 0, 0), removed);
    CHECK_EQUAL(fs_dxgi_set_fullscreen_state(app.chain, true), removed);
    CHECK_EQUAL(fs_dxgi_set_fullscreen_state(app.chain, false), removed);
    check_creation(&app, CHAIN(DISCARD, 1), 0, removed, "");
    app_show(&other, RED);
    OK(fs_release(app.machine));
}

static void each_present_flag_has_its_conditions(void)
{
    static const struct {
        uint32_t effect, chain_flags, interval, flags;
        const char *refusal;
    } rows[] = {
        {FLIP_DISCARD, 0, 4, 0, NULL},
        {FLIP_DISCARD, 0, 5, 0, "at most 4"},
        {FLIP_DISCARD, 0, 1, 0x10, "unknown"},
        {DISCARD, 0, 1, 0x1, NULL},
        {SEQUENTIAL, 0, 1, 0x2, NULL},
        {FLIP_DISCARD, 0, 1, 0x2, "show again"},
        {FLIP_DISCARD, 0, 1, 0x4, NULL},
        {DISCARD, 0, 1, 0x4, "restart"},
        {DISCARD, 0, 1, 0x8, NULL},
        {FLIP_DISCARD, 0, 1, 0x100, "duration"},
        {FLIP_DISCARD, TEARING, 0, 0x200, NULL},
        {FLIP_DISCARD, TEARING, 1, 0x200, "tearing"},
        {FLIP_DISCARD, 0, 0, 0x200, "tearing"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const App app =
            app_open(SMALL_WINDOW, CHAIN(rows[i].effect, 2, .flags = rows[i].chain_flags));
        uint32_t count = 0;
        CHECK_REFUSAL(&app, fs_dxgi_present(app.chain, rows[i].interval, rows[i].flags),
                      rows[i].refusal ? INVALID : FS_OK, rows[i].refusal ? rows[i].refusal : "");
        OK(fs_dxgi_get_last_present_count(app.chain, &count));
        CHECK_EQUAL(count, !rows[i].refusal && rows[i].flags != 0x1);
        OK(fs_release(app.machine));
    }
}

static void present1_refuses_what_it_cannot_keep_or_scroll(void)
{
    const App app = app_open(SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2));
    const FsRect rect = {0, 0, 4, 4};
    const FsDxgiPresentParameters dirty = {1, .dirty_rects = &rect};
    const FsDxgiPresentParameters missing = {.dirty_rects_count = 1};
    const FsDxgiPresentParameters scrolled = {.scroll_rect = &rect, &(FsPoint){0, 1}};
    CHECK_REFUSAL(&app, fs_dxgi_present1(app.chain, 1, 0, &dirty), INVALID, "discards");
    CHECK_REFUSAL(&app, fs_dxgi_present1(app.chain, 1, 0, &missing), INVALID, "missing");
    CHECK_REFUSAL(&app, fs_dxgi_present1(app.chain, 1, 0, &scrolled), FS_DXGI_ERROR_UNSUPPORTED,
                  "scrolling");
    CHECK_EQUAL(fs_dxgi_present1(app.chain, 1, 0, NULL), FS_ERR_INVALIDCALL);
    OK(fs_dxgi_present1(app.chain, 1, 0, &(FsDxgiPresentParameters){0}));
    OK(fs_release(app.machine));
}

static uint32_t count_presents_until_full(const App *app)
{
    uint32_t count = 0;
    FsResult result = FS_OK;
    while ((result = fs_dxgi_present(app->chain, 1, FS_DXGI_PRESENT_DO_NOT_WAIT)) == FS_OK) {
        count++;
    }
    CHECK_EQUAL(result, FS_DXGI_ERROR_WAS_STILL_DRAWING);
    return count;
}

static void the_devices_frame_latency_limits_the_queue(void)
{
    static const uint32_t rows[][2] = {{1, 1}, {16, 16}, {0, 3}};
    const App app = app_open(SMALL_WINDOW, CHAIN(FLIP_DISCARD, 2));
    uint32_t frames = 0;
    CHECK_EQUAL(count_presents_until_full(&app), 3);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OK(fs_machine_advance(app.machine, 20 * (uint64_t)REFRESH_NS));
        OK(fs_dxgi_device_set_maximum_frame_latency(app.device, rows[i][0]));
        CHECK_EQUAL(fs_dxgi_device_set_maximum_frame_latency(app.device, 17), INVALID);
        OK(fs_dxgi_device_get_maximum_frame_latency(app.device, &frames));
        CHECK_EQUAL(frames, rows[i][1]);
        CHECK_EQUAL(count_presents_until_full(&app), rows[i][1]);
    }
    /* A restart takes the place of the frames that it drops, and so need not wait. */
    OK(fs_dxgi_present(app.chain, 1, FS_DXGI_PRESENT_RESTART | FS_DXGI_PRESENT_DO_NOT_WAIT));
    CHECK_EQUAL(fs_dxgi_set_maximum_frame_latency(app.chain, 2), INVALID);
    CHECK_EQUAL(fs_dxgi_get_maximum_frame_latency(app.chain, &frames), INVALID);
    CHECK_EQUAL(fs_dxgi_get_frame_latency_waitable_object(app.chain, &(FsEvent){0}), INVALID);
    OK(fs_release(app.machine));
}

static void the_waitable_object_paces_a_chain(void)
{
    const App app = app_open(WHOLE_SCREEN, CHAIN(FLIP_DISCARD, 3, .flags = WAITABLE));
    FsEvent event = 0;
    uint32_t frames = 0;
    uint64_t start_ns = 0;
    OK(fs_dxgi_get_frame_latency_waitable_object(app.chain, &event));
    OK(fs_dxgi_get_maximum_frame_latency(app.chain, &frames));
    CHECK_EQUAL(frames, 1);
    for (uint32_t frame = 0; frame <= 13; frame++) {
        OK(fs_event_wait(event, FS_LONGEST_WAIT_NS));
        start_ns = frame == 3 ? app_time_ns(&app) : start_ns;
        app_show(&app, frame);
        CHECK_EQUAL(fs_event_wait(event, 1000), FS_STATUS_TIMEOUT);
    }
    CHECK_NEAR(app_time_ns(&app) - start_ns, 10.0 * REFRESH_NS, 50000);
    CHECK_EQUAL(fs_event_set(event), FS_STATUS_ACCESS_DENIED);
    CHECK_EQUAL(fs_dxgi_set_maximum_frame_latency(app.chain, 0), INVALID);
    CHECK_EQUAL(fs_dxgi_set_maximum_frame_latency(app.chain, 17), INVALID);
    OK(fs_dxgi_set_maximum_frame_latency(app.chain, 5));
    OK(fs_event_wait(event, 0));
    CHECK_EQUAL(count_presents_until_full(&app), 4);
    OK(fs_release(app.machine));
}

static void check_buffers(const App *app, uint32_t count, uint32_t width, uint32_t height,
                          FsDxgiFormat format)
{
    FsDxgiSwapChainDesc1 desc;
    FsAllocationInfo info;
    const FsAllocation buffer = app_buffer(app, 0);
    OK(fs_dxgi_get_desc1(app->chain, &desc));
    OK(fs_kmt_get_allocation_info(buffer, &info));
    OK(fs_release(buffer));
    CHECK_EQUAL(desc.buffer_count, count);
    CHECK(desc.width == width && desc.height == height && desc.format == format);
    CHECK(info.desc.width == width && info.desc.height == height && info.desc.format == format);
}

static void resizing_needs_every_buffer_released(void)
{
    const FsDxgiFormat rgb565 = FS_DXGI_FORMAT_B5G6R5_UNORM;
    const App app = app_open(SMALL_WINDOW, CHAIN(FLIP_SEQUENTIAL, 2, .flags = TEARING));
    check_buffers(&app, 2, 64, 32, BGRA);
    const FsAllocation buffer = app_buffer(&app, 1);
    CHECK_REFUSAL(&app, fs_dxgi_resize_buffers(app.chain, 3, 8, 8, 0, TEARING), INVALID, "holds");
    OK(fs_release(buffer));
    CHECK_REFUSAL(&app, fs_dxgi_resize_buffers(app.chain, 3, 8, 8, 0, 0), FS_E_INVALIDARG, "flags");
    CHECK_EQUAL(fs_dxgi_resize_buffers(app.chain, 1, 8, 8, 0, TEARING), INVALID);
    CHECK_EQUAL(fs_dxgi_resize_buffers(app.chain, 3, 8, 8, 2, TEARING), INVALID);
    CHECK_EQUAL(fs_dxgi_resize_buffers(app.chain, 3, 8192, 8192, 0, TEARING),
                FS_STATUS_GRAPHICS_NO_VIDEO_MEMORY);
    check_buffers(&app, 2, 64, 32, BGRA);
    OK(fs_dxgi_resize_buffers(app.chain, 3, 8, 6, rgb565, TEARING));
    check_buffers(&app, 3, 8, 6, rgb565);
    OK(fs_dxgi_resize_buffers(app.chain, 0, 0, 0, 0, TEARING));
    check_buffers(&app, 3, 64, 32, rgb565);
    OK(fs_dxgi_set_fullscreen_state(app.chain, true));
    CHECK_REFUSAL(&app, fs_dxgi_present(app.chain, 1, 0), INVALID, "ResizeBuffers first");
    OK(fs_dxgi_resize_buffers(app.chain, 0, 0, 0, 0, TEARING));
    check_buffers(&app, 3, SCREEN_WIDTH, SCREEN_HEIGHT, rgb565);
    CHECK_REFUSAL(&app, fs_dxgi_present(app.chain, 0, FS_DXGI_PRESENT_ALLOW_TEARING), INVALID,
                  "full screen");
    OK(fs_dxgi_present(app.chain, 1, 0));
    OK(fs_release(app.machine));
}

static void statistics_follow_the_refreshes(void)
{
    const FsResult disjoint = FS_DXGI_ERROR_FRAME_STATISTICS_DISJOINT;
    const App app = app_open(WHOLE_SCREEN, CHAIN(FLIP_DISCARD, 3));
    FsDxgiFrameStatistics first;
    FsDxgiFrameStatistics second;
    CHECK_EQUAL(fs_dxgi_get_frame_statistics(app.chain, &first), disjoint);
    for (uint32_t frame = 0; frame < 15; frame++) {
        OK(fs_dxgi_present(app.chain, 2, 0));
        OK(fs_dxgi_get_frame_statistics(app.chain, frame == 9 ? &first : &second));
    }
    /* The last Present went on as soon as the third frame before it was shown. */
    CHECK_EQUAL(second.present_count, 12);
    CHECK_EQUAL(second.present_refresh_count - first.present_refresh_count, 10);
    CHECK_EQUAL(second.sync_refresh_count - first.sync_refresh_count, 10);
    CHECK_NEAR(second.sync_qpc_time - first.sync_qpc_time, 10.0 * REFRESH_NS, 50000);
    CHECK_NEAR(second.sync_qpc_time, app_time_ns(&app), 200000);

    const App copy = app_beside(app.machine, SMALL_WINDOW, CHAIN(DISCARD, 1));
    CHECK_EQUAL(fs_dxgi_get_frame_statistics(copy.chain, &first), disjoint);
    app_show(&copy, RED);
    app_screen(&copy);
    OK(fs_dxgi_get_frame_statistics(copy.chain, &first));
    CHECK(first.present_count == 0 && first.sync_qpc_time == 0);
    OK(fs_dxgi_set_fullscreen_state(copy.chain, true));
    CHECK_EQUAL(fs_dxgi_get_frame_statistics(copy.chain, &first), disjoint);
    OK(fs_dxgi_get_frame_statistics(copy.chain, &first));
    CHECK_EQUAL(first.present_count, 1);
    OK(fs_release(app.machine));
}

static void format_support_has_direct3d_11s_bits(void)
{
    static const uint32_t scanned[] = {10, 24, 28, 29, 85, 86, 87, 88, 89, 91};
    static const uint32_t others[][2] = {
        {45, 0x10020}, {65, 0x20020}, {103, 0x80a0020}, {0, 0}, {2, 0}};
    const App app = app_bare(small_machine("128x96@60", NULL, NULL), SMALL_WINDOW);
    uint32_t support = 0;
    for (size_t i = 0; i < COUNT_OF(scanned); i++) {
        FsDxgiSwapChainDesc1 desc = CHAIN(FLIP_DISCARD, 2);
        desc.format = scanned[i];
        OK(fs_dxgi_check_format_support(app.device, scanned[i], &support));
        CHECK_EQUAL(support, 0xa4020);
        check_creation(&app, desc, 0, FS_OK, "");
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        CHECK_EQUAL(fs_dxgi_check_format_support(app.device, others[i][0], &support),
                    others[i][1] ? FS_OK : FS_DXGI_ERROR_UNSUPPORTED);
        CHECK_EQUAL(support, others[i][1]);
    }
    OK(fs_release(app.machine));
}

static void a_devices_chains_share_its_frame_latency(void)
{
    const App app = app_open(SMALL_WINDOW, CHAIN(DISCARD, 1));
    App second = app;
    OK(fs_dxgi_create_swap_chain(app.device, app.window, &CHAIN(DISCARD, 1), 0, &second.chain));
    OK(fs_dxgi_present(app.chain, 1, 0));
    CHECK_EQUAL(count_presents_until_full(&second), 2);
    OK(fs_release(app.machine));
}

/* With three buffers at interval 0, strict rotation allows two frames a refresh. */
static void only_a_sequential_chain_waits_for_its_buffers_turn(void)
{
    for (uint32_t effect = FLIP_SEQUENTIAL; effect <= FLIP_DISCARD; effect++) {
        const App app = app_open(WHOLE_SCREEN, CHAIN(effect, 3));
        const FsAllocation back = app_buffer(&app, 0);
        uint64_t start_ns = 0;
        for (uint32_t frame = 0; frame <= 60; frame++) {
            OK(fs_kmt_draw_work(app.device, back, 2000000, frame));
            OK(fs_dxgi_present(app.chain, 0, 0));
            start_ns = frame == 20 ? app_time_ns(&app) : start_ns;
        }
        CHECK_NEAR(app_time_ns(&app) - start_ns, effect == FLIP_DISCARD ? 80e6 : 20.0 * REFRESH_NS,
                   5e6);
        OK(fs_release(app.machine));
    }
}

static void the_message_is_about_the_call_that_failed(void)
{
    const App app = app_open(SMALL_WINDOW, CHAIN(FLIP_SEQUENTIAL, 2));
    const FsDxgiPresentParameters inverted = {1, .dirty_rects = &(FsRect){8, 8, 4, 16}};
    CHECK_REFUSAL(&app, fs_dxgi_resize_buffers(app.chain, 1, 0, 0, 0, 0), INVALID, "ResizeBuffers");
    CHECK_REFUSAL(&app, fs_dxgi_present1(app.chain, 1, 0, &inverted), INVALID, "ends before");
    OK(fs_release(app.chain));
    CHECK_REFUSAL(&app, fs_dxgi_present(app.chain, 1, 0), FS_ERR_INVALIDCALL,
                  "fs_dxgi_present: check its handles");
    OK(fs_release(app.machine));
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(each_swap_effect_has_its_counts_samples_and_flags),
        TEST(a_back_buffer_has_only_two_uses),
        TEST(a_bad_description_is_explained),
        TEST(the_message_is_about_the_call_that_failed),
        TEST(a_flip_chain_keeps_its_window_while_anything_holds_it),
        TEST(only_buffer_0_is_drawn_on_and_none_is_locked),
        TEST(the_strict_debug_layer_removes_a_device_that_maps_a_back_buffer),
        TEST(each_present_flag_has_its_conditions),
        TEST(present1_refuses_what_it_cannot_keep_or_scroll),
        TEST(the_devices_frame_latency_limits_the_queue),
        TEST(the_waitable_object_paces_a_chain),
        TEST(resizing_needs_every_buffer_released),
        TEST(statistics_follow_the_refreshes),
        TEST(format_support_has_direct3d_11s_bits),
        TEST(a_devices_chains_share_its_frame_latency),
        TEST(only_a_sequential_chain_waits_for_its_buffers_turn),
    };
    return RUN_TESTS(cases);
}
