/* Presenting, modes, losing the device, groups of heads, and the software device. */
#include "tests/api/fixture.h"

#define RED UINT32_C(0xffff0000)
#define GREEN UINT32_C(0xff00ff00)
#define BLUE UINT32_C(0xff0000ff)

static void a_window_gets_its_defaults_and_its_pixels(void)
{
    Fixture f = fixture_bare(1, NULL);
    FsPresentParameters given = WINDOWED;
    FsSurface front = 0;
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &given, &f.device));
    CHECK(given.back_buffer_width == WINDOW_SIDE && given.back_buffer_height == WINDOW_SIDE);
    CHECK(given.back_buffer_format == XRGB && given.back_buffer_count == 1);
    fixture_show(&f, RED);
    OK(fs_create_offscreen_plain_surface(f.device, 800, 600, ARGB, FS_POOL_SYSTEMMEM, &front));
    OK(fs_get_front_buffer_data(f.device, 0, front));
    CHECK_EQUAL(surface_at(front, WINDOW_LEFT, WINDOW_TOP), RED);
    CHECK(surface_at(front, WINDOW_LEFT - 1, WINDOW_TOP) != RED);
    OK(fs_window_move(f.window, 400, 300));
    const FsScreen screen = fixture_screen(&f, 0);
    CHECK_EQUAL(screen_at(screen, 400 + WINDOW_SIDE - 1, 300 + WINDOW_SIDE - 1), RED);
    CHECK(screen_at(screen, WINDOW_LEFT, WINDOW_TOP) != RED);
    fixture_close(&f);
}

static void full_screen_sets_the_mode_and_flips(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL,
                                   (FsPresentParameters){640, 480, FS_FORMAT_R5G6B5,
                                                         .swap_effect = FS_SWAP_DISCARD,
                                                         .presentation_interval = FS_INTERVAL_TWO});
    FsDisplayMode mode;
    FsMonitor monitor;
    uint64_t times_ns[2];
    OK(fs_get_adapter_display_mode(f.direct3d, 0, &mode));
    OK(fs_get_adapter_monitor(f.direct3d, 0, &monitor));
    CHECK(mode.width == 640 && mode.height == 480 && mode.format == FS_FORMAT_R5G6B5);
    for (int i = 0; i < 16; i++) {
        fixture_show(&f, GREEN);
        OK(fs_machine_get_time(f.machine, &times_ns[i > 5]));
    }
    CHECK_NEAR(times_ns[1] - times_ns[0], 10 * 2 * 1e9 / monitor.refresh_hz, 1000);
    /* A fill of the swatch and its stretch for each frame, and no copy. */
    CHECK(fixture_counter(&f, "blit_operations") <= 2 * 16 + 2);
    const FsScreen screen = fixture_screen(&f, 0);
    CHECK(screen.width == 640 && screen_at(screen, 639, 479) == GREEN);
    OK(fs_reset(f.device, &WINDOWED));
    CHECK_EQUAL(fixture_screen(&f, 0).width, 800);
    fixture_close(&f);
}

/* What the back buffer holds after red, green and blue have been presented. */
static uint32_t left_behind(FsPresentParameters given, uint32_t effect, uint32_t count)
{
    given.swap_effect = effect;
    given.back_buffer_count = count;
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, given);
    FsSurface back = 0;
    FsSurface read = 0;
    FsResourceDesc desc;
    fixture_show(&f, RED);
    fixture_show(&f, GREEN);
    fixture_show(&f, BLUE);
    OK(fs_get_back_buffer(f.device, 0, 0, &back));
    OK(fs_get_desc(back, &desc));
    OK(fs_create_offscreen_plain_surface(f.device, desc.width, desc.height, XRGB, FS_POOL_SYSTEMMEM,
                                         &read));
    OK(fs_get_render_target_data(f.device, back, read));
    const uint32_t pixel = surface_at(read, 0, 0);
    CHECK_EQUAL(screen_at(fixture_screen(&f, 0), WINDOW_LEFT, WINDOW_TOP), BLUE);
    fixture_close(&f);
    return pixel;
}

static void flip_is_a_ring_through_the_front_and_copy_keeps(void)
{
    for (int full = 0; full < 2; full++) {
        const FsPresentParameters given = full ? FULL_SCREEN : WINDOWED;
        CHECK_EQUAL(left_behind(given, FS_SWAP_COPY, 1), BLUE);
        CHECK_EQUAL(left_behind(given, FS_SWAP_FLIP, 1), GREEN);
        CHECK_EQUAL(left_behind(given, FS_SWAP_FLIP, 2), RED);
    }
}

static void an_additional_chain_has_its_own_window(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsPresentParameters given = {16,
                                 16,
                                 FS_FORMAT_R5G6B5,
                                 .swap_effect = FS_SWAP_COPY,
                                 fixture_window(&f),
                                 .windowed = true};
    FsSwapChain chain = 0;
    FsSurface back = 0;
    OK(fs_window_move(given.device_window, 0, 0));
    OK(fs_create_additional_swap_chain(f.device, &given, &chain));
    OK(fs_swap_chain_get_back_buffer(chain, 0, &back));
    OK(fs_color_fill(f.device, back, NULL, BLUE));
    OK(fs_swap_chain_present(chain, 0));
    fixture_show(&f, RED);
    const FsScreen screen = fixture_screen(&f, 0);
    CHECK_EQUAL(screen_at(screen, WINDOW_SIDE - 1, WINDOW_SIDE - 1), BLUE);
    CHECK_EQUAL(screen_at(screen, WINDOW_LEFT, WINDOW_TOP), RED);
    OK(fs_release(back));
    CHECK_EQUAL(fs_reset(f.device, &WINDOWED), FS_ERR_INVALIDCALL);
    OK(fs_release(chain));
    OK(fs_reset(f.device, &WINDOWED));
    fixture_close(&f);
}

static void an_exclusive_owner_loses_the_others_until_it_goes(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsDirect3D other = 0;
    FsDevice owner = 0;
    OK(fs_direct3d_create(f.machine, FS_SDK_VERSION, &other));
    OK(fs_create_device(other, 0, FS_DEVTYPE_HAL, fixture_window(&f), VERTICES, &FULL_SCREEN,
                        &owner));
    CHECK_EQUAL(fs_test_cooperative_level(f.device), FS_ERR_DEVICELOST);
    CHECK_EQUAL(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &WINDOWED,
                                 &(FsDevice){0}),
                FS_ERR_DEVICELOST);
    OK(fs_clear(f.device, 0, NULL, FS_CLEAR_TARGET, RED, 0, 0));
    OK(fs_release(owner));
    CHECK_EQUAL(fs_test_cooperative_level(f.device), FS_ERR_DEVICENOTRESET);
    OK(fs_reset(f.device, &WINDOWED));
    fixture_show(&f, GREEN);
    CHECK_EQUAL(screen_at(fixture_screen(&f, 0), WINDOW_LEFT, WINDOW_TOP), GREEN);
    fixture_close(&f);
}

static void a_managed_texture_survives_an_adapter_reset(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsResource texture = 0;
    FsSurface level = 0;
    FsLocked locked;
    OK(fs_create_texture(f.device, 1, 1, 1, 0, ARGB, FS_POOL_MANAGED, &texture));
    OK(fs_get_level(texture, 0, 0, &level));
    OK(fs_lock_rect(level, NULL, 0, &locked));
    *(uint32_t *)locked.bits = BLUE;
    OK(fs_unlock(level));
    OK(fs_machine_inject(f.machine, "wedge"));
    OK(fs_draw_texture(f.device, texture, NULL, FS_FILTER_NONE));
    CHECK_EQUAL(fs_finish(f.device), FS_ERR_DEVICELOST);
    CHECK_EQUAL(fs_present(f.device), FS_ERR_DEVICELOST);
    CHECK_EQUAL(fs_test_cooperative_level(f.device), FS_ERR_DEVICENOTRESET);
    CHECK_EQUAL(surface_at(level, 0, 0), BLUE);
    OK(fs_reset(f.device, &WINDOWED));
    OK(fs_draw_texture(f.device, texture, NULL, FS_FILTER_NONE));
    OK(fs_present(f.device));
    CHECK_EQUAL(screen_at(fixture_screen(&f, 0), WINDOW_LEFT, WINDOW_TOP), BLUE);
    fixture_close(&f);
}

static void a_group_drives_each_head_of_its_card(void)
{
    Fixture f = fixture_bare(2, NULL);
    const uint32_t flags = VERTICES | FS_CREATE_ADAPTERGROUP_DEVICE;
    FsPresentParameters given[] = {FULL_SCREEN, FULL_SCREEN};
    FsCaps caps[2];
    FsSurface second = 0;
    OK(fs_get_device_caps(f.direct3d, 0, FS_DEVTYPE_HAL, &caps[0]));
    OK(fs_get_device_caps(f.direct3d, 1, FS_DEVTYPE_HAL, &caps[1]));
    CHECK(caps[0].number_of_adapters_in_group == 2 && caps[1].number_of_adapters_in_group == 0);
    CHECK(caps[1].master_adapter_ordinal == 0 && caps[1].adapter_ordinal_in_group == 1);
    CHECK_EQUAL(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, flags, given, &f.device),
                FS_ERR_INVALIDCALL);
    given[1].device_window = fixture_window(&f);
    CHECK_EQUAL(fs_create_device(f.direct3d, 1, FS_DEVTYPE_HAL, f.window, flags, given, &f.device),
                FS_ERR_INVALIDCALL);
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, flags, given, &f.device));
    OK(fs_get_back_buffer(f.device, 1, 0, &second));
    OK(fs_color_fill(f.device, second, NULL, BLUE));
    fixture_show(&f, RED);
    CHECK_EQUAL(screen_at(fixture_screen(&f, 0), 639, 479), RED);
    CHECK_EQUAL(screen_at(fixture_screen(&f, 1), 639, 479), BLUE);
    fixture_close(&f);
}

static void partners_may_each_have_a_head(void)
{
    Fixture f = fixture_bare(2, NULL);
    FsPresentParameters given = FULL_SCREEN;
    FsDevice partner = 0;
    given.device_window = fixture_window(&f);
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &FULL_SCREEN,
                        &f.device));
    CHECK_EQUAL(
        fs_create_device(f.direct3d, 1, FS_DEVTYPE_HAL, f.window, VERTICES, &FULL_SCREEN, &partner),
        FS_ERR_INVALIDCALL);
    OK(fs_create_device(f.direct3d, 1, FS_DEVTYPE_HAL, f.window, VERTICES, &given, &partner));
    OK(fs_test_cooperative_level(f.device));
    OK(fs_present(partner));
    fixture_close(&f);
}

static void a_device_on_another_card_reaches_back_to_the_first(void)
{
    Fixture f = fixture_bare(3, NULL);
    FsCaps caps;
    OK(fs_get_device_caps(f.direct3d, 2, FS_DEVTYPE_HAL, &caps));
    CHECK(caps.master_adapter_ordinal == 2 && caps.number_of_adapters_in_group == 1);
    OK(fs_window_move(f.window, 1600 - 10, 0));
    OK(fs_create_device(f.direct3d, 2, FS_DEVTYPE_HAL, f.window, VERTICES, &WINDOWED, &f.device));
    fixture_show(&f, GREEN);
    CHECK_EQUAL(screen_at(fixture_screen(&f, 2), 0, 0), GREEN);
    CHECK_EQUAL(screen_at(fixture_screen(&f, 1), 799, 0), GREEN);
    fixture_close(&f);
}

static FsResult fill_inverted(void *context, const FsImage *target, uint32_t color)
{
    ++*(int *)context;
    *(uint32_t *)target->bits = color ^ 0xffffff;
    return FS_OK;
}

static FsResult refuse_clear(void *context, const FsImage *target, uint32_t flags, float depth,
                             uint32_t stencil)
{
    (void)context, (void)target, (void)flags, (void)depth, (void)stencil;
    return FS_ERR_DRIVERINTERNALERROR;
}

static FsResult refuse_blt(void *context, const FsImage *target, const FsImage *source,
                           uint32_t filter)
{
    (void)context, (void)target, (void)source, (void)filter;
    return FS_ERR_DRIVERINTERNALERROR;
}

static void the_software_device_is_the_registered_table(void)
{
    Fixture f = fixture_bare(1, NULL);
    int calls = 0;
    const FsSoftwareDevice table = {&calls, fill_inverted, refuse_clear, refuse_blt};
    CHECK_EQUAL(
        fs_create_device(f.direct3d, 0, FS_DEVTYPE_SW, f.window, VERTICES, &WINDOWED, &f.device),
        FS_ERR_NOTAVAILABLE);
    OK(fs_register_software_device(f.direct3d, &table));
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_SW, f.window, VERTICES, &WINDOWED, &f.device));
    fixture_show(&f, RED);
    CHECK_EQUAL(calls, 1);
    CHECK_EQUAL(screen_at(fixture_screen(&f, 0), WINDOW_LEFT, WINDOW_TOP), 0xff00ffff);
    CHECK_EQUAL(fs_stretch_rect(f.device, fixture_target(&f, 4, ARGB), NULL,
                                fixture_target(&f, 8, ARGB), NULL, 0),
                FS_ERR_DRIVERINTERNALERROR);
    fixture_close(&f);
}

static void creation_checks_the_version_and_the_flags(void)
{
    static const uint32_t bad_flags[] = {0, VERTICES | FS_CREATE_MIXED_VERTEXPROCESSING,
                                         VERTICES | 0x10000,
                                         FS_CREATE_SOFTWARE_VERTEXPROCESSING | FS_CREATE_PUREDEVICE,
                                         VERTICES | FS_CREATE_ADAPTERGROUP_DEVICE};
    Fixture f = fixture_bare(1, NULL);
    FsMessage message;
    CHECK_EQUAL(fs_direct3d_create(f.machine, 30, &(FsDirect3D){0}), FS_ERR_NOTAVAILABLE);
    for (size_t i = 0; i < COUNT_OF(bad_flags); i++) {
        CHECK_EQUAL(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, bad_flags[i],
                                     &FULL_SCREEN, &f.device),
                    FS_ERR_INVALIDCALL);
    }
    OK(fs_machine_get_message(f.machine, &message));
    CHECK_CONTAINS(message.text, "CreateDevice: ADAPTERGROUP_DEVICE needs");
    fixture_close(&f);
    CHECK_EQUAL(
        fs_machine_create(&(FsMachineDesc){.settings = (const char *[]){"gpu.nonsense=1", NULL}},
                          &f.machine, &message),
        FS_ERR_INVALIDCALL);
    CHECK_CONTAINS(message.text, "gpu.nonsense");
}

static void an_ex_device_that_is_refused_full_screen_can_go_back_under_the_owner(void)
{
    const Fixture owner = fixture_open(FS_DEVTYPE_HAL, FULL_SCREEN);
    Fixture ex = owner;
    OK(fs_direct3d_create_ex(owner.machine, FS_SDK_VERSION, &ex.direct3d));
    OK(fs_create_device(ex.direct3d, 0, FS_DEVTYPE_HAL, owner.window, VERTICES, &WINDOWED,
                        &ex.device));
    CHECK_EQUAL(fs_reset(ex.device, &FULL_SCREEN), FS_ERR_DEVICELOST);
    OK(fs_reset(ex.device, &WINDOWED));
    fixture_show(&owner, GREEN);
    for (int i = 0; i < 6; i++) {
        fixture_show(&ex, RED);
    }
    CHECK_EQUAL(screen_at(fixture_screen(&owner, 0), WINDOW_LEFT, WINDOW_TOP), GREEN);
    OK(fs_release(owner.device));
    fixture_show(&ex, BLUE);
    CHECK_EQUAL(screen_at(fixture_screen(&owner, 0), WINDOW_LEFT, WINDOW_TOP), BLUE);
    fixture_close(&owner);
}

static void windows_without_handles_are_still_told_apart(void)
{
    Fixture f = fixture_bare(2, NULL);
    FsPresentParameters own_window = FULL_SCREEN;
    FsDevice second = 0;
    own_window.device_window = fixture_window(&f);
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &own_window, &f.device));
    OK(fs_create_device(f.direct3d, 1, FS_DEVTYPE_HAL, f.window, VERTICES, &FULL_SCREEN, &second));
    OK(fs_release(own_window.device_window));
    OK(fs_release(f.window));
    CHECK_EQUAL(fs_reset(second, &FULL_SCREEN), FS_OK);
    fixture_close(&f);
}

static void a_screen_is_whole_across_mode_changes(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    FsScreen screen = fixture_screen(&f, 0);
    for (int i = 0; i < 4; i++) {
        OK(fs_reset(f.device, i % 2 ? &WINDOWED : &FULL_SCREEN));
        OK(fs_machine_get_screen(f.machine, 0, &screen));
        CHECK_EQUAL(screen_at(screen, screen.width - 1, screen.height - 1) >> 24, 0xff);
    }
    fixture_close(&f);
}

static FsSwapChain add_chain(const Fixture *f, FsWindow window, uint32_t effect)
{
    FsPresentParameters parameters = {
        .swap_effect = effect, .device_window = window, .windowed = true};
    FsSwapChain chain = 0;
    OK(fs_create_additional_swap_chain(f->device, &parameters, &chain));
    return chain;
}

static void show_on(const Fixture *f, FsSwapChain chain, uint32_t color)
{
    FsSurface back = 0;
    OK(fs_swap_chain_get_back_buffer(chain, 0, &back));
    OK(fs_color_fill(f->device, back, NULL, color));
    OK(fs_release(back));
    OK(fs_swap_chain_present(chain, 0));
}

static uint32_t window_color(const Fixture *f)
{
    return screen_at(fixture_screen(f, 0), WINDOW_LEFT, WINDOW_TOP);
}

static void a_window_shows_the_chain_that_presented_last(void)
{
    static const uint32_t effects[] = {FS_SWAP_DISCARD, FS_SWAP_FLIP, FS_SWAP_COPY, FS_SWAP_FLIPEX};
    Fixture f = fixture_bare(1, NULL);
    FsSwapChain chains[4] = {0};
    Random random = {1};
    uint32_t color = 0xff000000;
    OK(fs_direct3d_create_ex(f.machine, FS_SDK_VERSION, &f.direct3d));
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &WINDOWED, &f.device));
    OK(fs_get_swap_chain(f.device, 0, &chains[0]));
    for (int round = 0; round < 60; round++) {
        for (uint32_t presents = 1 + random_below(&random, 5); presents > 0; presents--) {
            FsSwapChain *chain = &chains[random_below(&random, COUNT_OF(chains))];
            *chain = *chain ? *chain : add_chain(&f, f.window, effects[random_below(&random, 4)]);
            OK(fs_draw_work(f.device, random_below(&random, 9000000)));
            show_on(&f, *chain, ++color);
            if (chain != chains && random_below(&random, 4) == 0) {
                OK(fs_release(*chain));
                *chain = 0;
            }
        }
        OK(fs_finish(f.device));
        REQUIRE(CHECK_EQUAL(window_color(&f), color));
    }
    fixture_close(&f);
}

static void a_present_shows_no_older_frame_and_raises_no_window(void)
{
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, WINDOWED);
    const FsSwapChain second = add_chain(&f, f.window, FS_SWAP_DISCARD);
    fixture_show(&f, 0xffff0000);
    show_on(&f, second, 0xff00ff00);
    OK(fs_draw_work(f.device, 9 * REFRESH_NS));
    fixture_show(&f, 0xff0000ff);
    CHECK_EQUAL(window_color(&f), 0xff00ff00);
    CHECK_EQUAL(window_color(&f), 0xff0000ff);
    show_on(&f, add_chain(&f, fixture_window(&f), FS_SWAP_DISCARD), 0xffffffff);
    show_on(&f, second, 0xff00ff00);
    show_on(&f, add_chain(&f, f.window, FS_SWAP_COPY), 0xff00ffff);
    CHECK_EQUAL(window_color(&f), 0xffffffff);
    fixture_close(&f);
}

static void full_screen_flip_copies_nothing_until_a_later_buffer_is_used(void)
{
    FsPresentParameters parameters = FULL_SCREEN;
    parameters.swap_effect = FS_SWAP_FLIP;
    parameters.back_buffer_count = 2;
    const Fixture f = fixture_open(FS_DEVTYPE_HAL, parameters);
    fixture_show(&f, 0xff000001);
    fixture_screen(&f, 0);
    const uint64_t before = fixture_counter(&f, "blit_operations");
    for (uint32_t color = 0xff000002; color <= 0xff000004; color++) {
        fixture_show(&f, color);
    }
    CHECK_EQUAL(screen_at(fixture_screen(&f, 0), 0, 0), 0xff000004);
    CHECK_EQUAL(fixture_counter(&f, "blit_operations") - before, 3);
    /* The ring of three now holds 2, 3 and, on the screen, 4. */
    FsSurface later = 0;
    OK(fs_get_back_buffer(f.device, 0, 1, &later));
    OK(fs_color_fill(f.device, later, &(FsRect){0, 0, 1, 1}, 0xff000009));
    static const uint32_t expected[][2] = {{2, 2}, {9, 3}, {4, 4}, {2, 2}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        OK(fs_present(f.device));
        const FsScreen screen = fixture_screen(&f, 0);
        CHECK_EQUAL(screen_at(screen, 0, 0), 0xff000000 + expected[i][0]);
        CHECK_EQUAL(screen_at(screen, 1, 0), 0xff000000 + expected[i][1]);
    }
    fixture_close(&f);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_window_gets_its_defaults_and_its_pixels),
        TEST(full_screen_sets_the_mode_and_flips),
        TEST(flip_is_a_ring_through_the_front_and_copy_keeps),
        TEST(an_additional_chain_has_its_own_window),
        TEST(an_exclusive_owner_loses_the_others_until_it_goes),
        TEST(a_managed_texture_survives_an_adapter_reset),
        TEST(a_group_drives_each_head_of_its_card),
        TEST(partners_may_each_have_a_head),
        TEST(a_device_on_another_card_reaches_back_to_the_first),
        TEST(the_software_device_is_the_registered_table),
        TEST(creation_checks_the_version_and_the_flags),
        TEST(an_ex_device_that_is_refused_full_screen_can_go_back_under_the_owner),
        TEST(windows_without_handles_are_still_told_apart),
        TEST(a_screen_is_whole_across_mode_changes),
        TEST(a_window_shows_the_chain_that_presented_last),
        TEST(a_present_shows_no_older_frame_and_raises_no_window),
        TEST(full_screen_flip_copies_nothing_until_a_later_buffer_is_used),
    };
    return RUN_TESTS(cases);
}
