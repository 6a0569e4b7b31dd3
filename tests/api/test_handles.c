/* A NULL, stale or foreign handle gets an error from every public function. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/api/dxgi_fixture.h"
#include "tests/api/kmt_fixture.h"

/* Valid handles, to stand beside the one that is not. */
typedef struct Good {
    Fixture f;
    FsSurface target, system;
    FsResource texture, system_texture;
    FsKmtDevice kmt_device;
    FsAllocation allocation;
    FsEvent event;
} Good;

typedef struct Trial {
    Good good;
    FsHandle bad;
    char tried[8192];
} Trial;

static void expect(Trial *trial, const char *call, bool refused)
{
    if (!CHECK(refused)) {
        fprintf(stderr, "%s took 0x%llx\n", call, (unsigned long long)trial->bad);
    }
    const size_t used = strlen(trial->tried);
    snprintf(trial->tried + used, sizeof trial->tried - used, "%.*s", (int)strcspn(call, "(") + 1,
             call);
}

#define REFUSES(call) expect(t, #call, (call) == FS_ERR_INVALIDCALL)

static void try_machine_and_direct3d(Trial *t, FsHandle bad)
{
    const FsRect rect = {0, 0, 8, 8};
    FsHandle out = 0;
    REFUSES(fs_machine_advance(bad, 1));
    REFUSES(fs_machine_record(bad, scratch_path("trace").text, NULL));
    REFUSES(fs_machine_stop_recording(bad, NULL));
    REFUSES(fs_machine_get_time(bad, &out));
    REFUSES(fs_machine_get_message(bad, &(FsMessage){0}));
    REFUSES(fs_machine_get_counter(bad, "faults", &out));
    REFUSES(fs_machine_inject(bad, "hang"));
    REFUSES(fs_machine_get_screen(bad, 0, &(FsScreen){0}));
    REFUSES(fs_window_create(bad, &rect, &out));
    REFUSES(fs_window_move(bad, 0, 0));
    REFUSES(fs_window_resize(bad, 8, 8));
    REFUSES(fs_window_focus(bad));
    REFUSES(fs_direct3d_create(bad, FS_SDK_VERSION, &out));
    REFUSES(fs_direct3d_create_ex(bad, FS_SDK_VERSION, &out));
    expect(t, "fs_get_adapter_count(", fs_get_adapter_count(bad) == 0);
    expect(t, "fs_get_adapter_mode_count(", fs_get_adapter_mode_count(bad, 0, XRGB) == 0);
    REFUSES(fs_get_adapter_identifier(bad, 0, 0, &(FsAdapterIdentifier){0}));
    REFUSES(fs_enum_adapter_modes(bad, 0, XRGB, 0, &(FsDisplayMode){0}));
    REFUSES(fs_get_adapter_display_mode(bad, 0, &(FsDisplayMode){0}));
    REFUSES(fs_get_adapter_monitor(bad, 0, &(FsMonitor){0}));
    REFUSES(fs_check_device_type(bad, 0, 1, XRGB, XRGB, true));
    REFUSES(fs_check_device_format(bad, 0, 1, XRGB, 0, FS_RTYPE_TEXTURE, ARGB));
    REFUSES(fs_check_depth_stencil_match(bad, 0, 1, XRGB, XRGB, FS_FORMAT_D16));
    REFUSES(fs_check_device_multi_sample_type(bad, 0, 1, XRGB, true, 2, NULL));
    REFUSES(fs_check_device_format_conversion(bad, 0, 1, ARGB, XRGB));
    REFUSES(fs_get_device_caps(bad, 0, 1, &(FsCaps){0}));
    REFUSES(fs_get_full_device_caps(bad, 0, 1, &(FsFullCaps){0}));
    REFUSES(fs_register_software_device(bad, &(FsSoftwareDevice){0}));
    REFUSES(fs_create_device(bad, 0, 1, t->good.f.window, VERTICES, &WINDOWED, &out));
}

static void try_display(Trial *t, FsHandle bad)
{
    REFUSES(fs_check_device_state(bad, 0));
    REFUSES(fs_set_maximum_frame_latency(bad, 1));
    REFUSES(fs_get_maximum_frame_latency(bad, &(uint32_t){0}));
    REFUSES(fs_present_rects(bad, NULL, NULL, 0, 0));
    REFUSES(fs_swap_chain_present_rects(bad, NULL, NULL, 0, 0));
    REFUSES(fs_get_display_mode(bad, 0, &(FsDisplayMode){0}));
    REFUSES(fs_get_raster_status(bad, 0, &(FsRasterStatus){0}));
    REFUSES(fs_wait_for_vblank(bad, 0));
    REFUSES(fs_set_cursor_properties(bad, 0, 0, t->good.system));
    REFUSES(fs_set_cursor_position(bad, 0, 0));
    REFUSES(fs_show_cursor(bad, true));
    REFUSES(fs_get_cursor_shown(bad, &(bool){false}));
    REFUSES(fs_set_viewport(bad, &(FsRect){0, 0, 1, 1}, 0, 1));
    REFUSES(fs_get_viewport(bad, &(FsRect){0}, &(float){0}, &(float){0}));
}

static void try_device(Trial *t, FsHandle bad)
{
    const Good *good = &t->good;
    FsHandle out = 0;
    REFUSES(fs_test_cooperative_level(bad));
    REFUSES(fs_reset(bad, &WINDOWED));
    REFUSES(fs_present(bad));
    REFUSES(fs_create_additional_swap_chain(bad, &WINDOWED, &out));
    REFUSES(fs_get_swap_chain(bad, 0, &out));
    REFUSES(fs_get_back_buffer(bad, 0, 0, &out));
    REFUSES(fs_swap_chain_get_back_buffer(bad, 0, &out));
    REFUSES(fs_swap_chain_get_present_parameters(bad, &WINDOWED));
    REFUSES(fs_swap_chain_present(bad, 0));
    REFUSES(fs_set_render_target(bad, 0, good->target));
    REFUSES(fs_get_render_target(bad, 0, &out));
    REFUSES(fs_set_depth_stencil_surface(bad, 0));
    REFUSES(fs_get_depth_stencil_surface(bad, &out));
    REFUSES(fs_begin_scene(bad));
    REFUSES(fs_end_scene(bad));
    REFUSES(fs_clear(bad, 0, NULL, FS_CLEAR_TARGET, 0, 0, 0));
    REFUSES(fs_draw_work(bad, 1));
    REFUSES(fs_draw_texture(bad, good->texture, NULL, 0));
    REFUSES(fs_finish(bad));
    REFUSES(fs_create_texture(bad, 4, 4, 1, 0, ARGB, 0, &out));
    REFUSES(fs_create_cube_texture(bad, 4, 1, 0, ARGB, 0, &out));
    REFUSES(fs_create_volume_texture(bad, 4, 4, 4, 1, 0, ARGB, 0, &out));
    REFUSES(fs_create_vertex_buffer(bad, 4, 0, 0, &out));
    REFUSES(fs_create_index_buffer(bad, 4, 0, FS_FORMAT_INDEX16, 0, &out));
    REFUSES(fs_create_offscreen_plain_surface(bad, 4, 4, ARGB, 0, &out));
    REFUSES(fs_create_render_target(bad, 4, 4, ARGB, 0, 0, false, &out));
    REFUSES(fs_create_depth_stencil_surface(bad, 4, 4, FS_FORMAT_D16, 0, 0, false, &out));
    REFUSES(fs_update_surface(bad, good->system, NULL, good->target, NULL));
    REFUSES(fs_update_texture(bad, good->system_texture, good->texture));
    REFUSES(fs_get_render_target_data(bad, good->target, good->system));
    REFUSES(fs_stretch_rect(bad, good->target, NULL, good->target, NULL, 0));
    REFUSES(fs_color_fill(bad, good->target, NULL, 0));
    REFUSES(fs_get_front_buffer_data(bad, 0, good->system));
    REFUSES(fs_evict_managed_resources(bad));
    REFUSES(fs_get_available_texture_mem(bad, &out));
    try_display(t, bad);
}

static void try_resource(Trial *t, FsHandle bad)
{
    FsHandle out = 0;
    REFUSES(fs_get_desc(bad, &(FsResourceDesc){0}));
    REFUSES(fs_get_level(bad, 0, 0, &out));
    REFUSES(fs_lock_rect(bad, NULL, 0, &(FsLocked){0}));
    REFUSES(fs_lock_box(bad, NULL, 0, &(FsLocked){0}));
    REFUSES(fs_lock_buffer(bad, 0, 0, 0, &(void *){NULL}));
    REFUSES(fs_unlock(bad));
    REFUSES(fs_pre_load(bad));
    REFUSES(fs_set_priority(bad, 1));
    REFUSES(fs_get_dc(bad, &out));
    REFUSES(fs_get_dc_memory(bad, &(FsLocked){0}));
    REFUSES(fs_release_dc_memory(bad));
    REFUSES(fs_unlock_level(bad, 0, 0));
    REFUSES(fs_get_priority(bad, &(uint32_t){0}));
    REFUSES(fs_set_lod(bad, 0));
    REFUSES(fs_get_lod(bad, &(uint32_t){0}));
    REFUSES(fs_set_auto_gen_filter_type(bad, FS_FILTER_POINT));
    REFUSES(fs_get_auto_gen_filter_type(bad, &(uint32_t){0}));
    REFUSES(fs_generate_mip_sub_levels(bad));
}

static void try_kernel_calls(Trial *t, FsHandle bad)
{
    const FsAllocation good = t->good.allocation;
    FsHandle out = 0;
    REFUSES(fs_machine_set_probe(bad, 0, NULL, NULL));
    REFUSES(fs_kmt_query_adapter_info(bad, 0, &(FsKmtAdapterInfo){0}));
    REFUSES(fs_kmt_create_device(bad, 0, 0, &out));
    REFUSES(fs_kmt_flush(bad));
    REFUSES(fs_kmt_finish(bad));
    REFUSES(fs_kmt_get_device_removed_reason(bad));
    REFUSES(fs_kmt_create_allocation(bad, &(FsAllocationDesc){4, 4, .format = BGRA}, &out));
    REFUSES(fs_kmt_get_allocation_info(bad, &(FsAllocationInfo){0}));
    REFUSES(fs_kmt_lock(bad, 0, &(FsLocked){0}));
    REFUSES(fs_kmt_unlock(bad));
    REFUSES(fs_kmt_color_fill(bad, good, NULL, 0));
    REFUSES(fs_kmt_draw_work(bad, 0, 1, 0));
    REFUSES(fs_kmt_blt(bad, good, NULL, good, NULL, 0, 0));
    REFUSES(fs_kmt_clear_depth_stencil(bad, good, NULL, FS_CLEAR_ZBUFFER, 0, 0));
    REFUSES(fs_kmt_check_direct_flip_support(bad, good, good, 0));
    REFUSES(fs_kmt_render_km(bad, &(FsCommandBuffer){0}));
    REFUSES(fs_kmt_render_km_pass(bad, &(FsCommandBuffer){0}, &(FsRenderKmPass){0}));
    REFUSES(fs_kmt_wait_for_vertical_blank(bad, 0, 0, NULL));
    REFUSES(fs_kmt_set_pointer_shape(bad, 0, &(FsPointerShape){.pixels = ""}));
    REFUSES(fs_kmt_set_pointer_position(bad, 0, 0, 0, true));
    REFUSES(fs_event_create(bad, false, &out));
    REFUSES(fs_event_set(bad));
    REFUSES(fs_event_reset(bad));
    REFUSES(fs_event_wait(bad, 0));
}

/* Beside a good kernel device. */
static void try_allocation(Trial *t, FsAllocation bad)
{
    const FsKmtDevice device = t->good.kmt_device;
    const FsAllocation good = t->good.allocation;
    const FsCommandBuffer buffer = {NULL, 0, (FsAllocationListEntry[]){{0}, {bad, true}}, 2};
    REFUSES(fs_kmt_color_fill(device, bad, NULL, 0));
    REFUSES(fs_kmt_draw_work(device, bad ? bad : device, 1, 0));
    REFUSES(fs_kmt_blt(device, bad, NULL, good, NULL, 0, 0));
    REFUSES(fs_kmt_blt(device, good, NULL, bad, NULL, 0, 0));
    REFUSES(fs_kmt_clear_depth_stencil(device, bad, NULL, FS_CLEAR_ZBUFFER, 0, 0));
    REFUSES(fs_kmt_check_direct_flip_support(device, bad, good, 0));
    REFUSES(fs_kmt_check_direct_flip_support(device, good, bad, 0));
    REFUSES(fs_kmt_render_km(device, &buffer));
    REFUSES(fs_kmt_render_km_pass(device, &buffer, &(FsRenderKmPass){0}));
}

/* Beside a good device. */
static void try_arguments(Trial *t, const Good *bad)
{
    const Good *good = &t->good;
    const FsDevice device = good->f.device;
    REFUSES(fs_set_render_target(device, 0, bad->target));
    REFUSES(fs_draw_texture(device, bad->texture, NULL, 0));
    REFUSES(fs_update_surface(device, bad->system, NULL, good->target, NULL));
    REFUSES(fs_update_surface(device, good->system, NULL, bad->target, NULL));
    REFUSES(fs_add_dirty_rect(bad->system_texture, 6, NULL));
    REFUSES(fs_update_texture(device, bad->system_texture, good->texture));
    REFUSES(fs_update_texture(device, good->system_texture, bad->texture));
    REFUSES(fs_get_render_target_data(device, bad->target, good->system));
    REFUSES(fs_get_render_target_data(device, good->target, bad->system));
    REFUSES(fs_stretch_rect(device, bad->target, NULL, good->target, NULL, 0));
    REFUSES(fs_stretch_rect(device, good->target, NULL, bad->target, NULL, 0));
    REFUSES(fs_color_fill(device, bad->target, NULL, 0));
    REFUSES(fs_create_device(good->f.direct3d, 0, 1, bad->f.window, VERTICES, &WINDOWED,
                             &(FsDevice){0}));
    REFUSES(fs_kmt_wait_for_vertical_blank(good->f.machine, 0, 1, &bad->event));
    try_allocation(t, bad->allocation);
}

static void try_dxgi_chain(Trial *t, FsHandle bad)
{
    FsHandle out = 0;
    uint32_t count = 0;
    FsDxgiGammaControl curve = {0};
    REFUSES(fs_dxgi_get_desc1(bad, &CHAIN(DISCARD, 1)));
    REFUSES(fs_dxgi_get_buffer(bad, 0, &out));
    REFUSES(fs_dxgi_resize_buffers(bad, 0, 0, 0, 0, 0));
    REFUSES(fs_dxgi_present(bad, 1, 0));
    REFUSES(fs_dxgi_present1(bad, 1, 0, &(FsDxgiPresentParameters){0}));
    REFUSES(fs_dxgi_set_present_duration(bad, 1));
    REFUSES(fs_dxgi_set_maximum_frame_latency(bad, 1));
    REFUSES(fs_dxgi_get_maximum_frame_latency(bad, &count));
    REFUSES(fs_dxgi_get_frame_latency_waitable_object(bad, &out));
    REFUSES(fs_dxgi_get_frame_statistics(bad, &(FsDxgiFrameStatistics){0}));
    REFUSES(fs_dxgi_get_last_present_count(bad, &count));
    REFUSES(fs_dxgi_set_fullscreen_state(bad, false));
    REFUSES(fs_dxgi_get_fullscreen_state(bad, &(bool){false}));
    REFUSES(fs_dxgi_set_gamma_control(bad, &curve));
    REFUSES(fs_dxgi_get_gamma_control(bad, &curve));
    REFUSES(fs_dxgi_get_gamma_control_capabilities(bad, &(FsDxgiGammaControlCapabilities){0}));
    REFUSES(fs_dxgi_get_path(bad, &(FsDxgiPathInfo){0}));
}

static void try_dxgi_device(Trial *t, FsHandle bad)
{
    uint32_t count = 0;
    REFUSES(fs_dxgi_check_format_support(bad, BGRA, &count));
    REFUSES(
        fs_dxgi_create_swap_chain(bad, t->good.f.window, &CHAIN(DISCARD, 1), 0, &(FsHandle){0}));
    REFUSES(fs_dxgi_device_set_maximum_frame_latency(bad, 1));
    REFUSES(fs_dxgi_device_get_maximum_frame_latency(bad, &count));
}

static void try_everything(Trial *t, FsHandle bad)
{
    t->bad = bad;
    t->tried[0] = '\0';
    try_machine_and_direct3d(t, bad);
    try_device(t, bad);
    try_resource(t, bad);
    try_dxgi_chain(t, bad);
    try_dxgi_device(t, bad);
    try_kernel_calls(t, bad);
    try_arguments(t, &(Good){{.window = bad}, bad, bad, bad, bad, bad, bad, bad});
    REFUSES(fs_dc_fill(bad, &(FsRect){0, 0, 1, 1}, 0, 0xf0));
    REFUSES(fs_dc_draw_text(bad, &(FsRect){0, 0, 1, 1}, &(uint32_t){0}, 0));
    REFUSES(fs_add_ref(bad));
    REFUSES(fs_release(bad));
}

static Good good_open(void)
{
    Good good = {.f = fixture_open(FS_DEVTYPE_HAL, WINDOWED)};
    good.target = fixture_target(&good.f, 16, ARGB);
    good.system = fixture_plain(&good.f, 16, ARGB, FS_POOL_SYSTEMMEM);
    OK(fs_create_texture(good.f.device, 4, 4, 1, 0, ARGB, FS_POOL_DEFAULT, &good.texture));
    OK(fs_create_texture(good.f.device, 4, 4, 1, 0, ARGB, FS_POOL_SYSTEMMEM, &good.system_texture));
    OK(fs_kmt_create_device(good.f.machine, 0, 0, &good.kmt_device));
    good.allocation = kmt_allocate(&(Fixture){.device = good.kmt_device},
                                   (FsAllocationDesc){4, 4, .format = BGRA});
    OK(fs_event_create(good.f.machine, true, &good.event));
    return good;
}

static void check_nothing_was_left_out(const Trial *trial)
{
    static const char *const headers[] = {"device", "direct3d",  "dxgi",     "kmt",  "machine",
                                          "probe",  "render_km", "resource", "types"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        char path[1024];
        snprintf(path, sizeof path, HEADERS "/%s.h", headers[i]);
        char *text = read_whole_file(path, NULL);
        REQUIRE(text);
        for (const char *at = text; (at = strstr(at + 1, "\nFS_API "));) {
            char name[64];
            at = strstr(at, "fs_");
            snprintf(name, sizeof name, "%.*s", (int)strcspn(at, "(") + 1, at);
            if (!strstr("fs_result_name(fs_format_info(fs_format_at(fs_machine_create(fs_kmt_"
                        "disassemble_packet(fs_machine_create_with_miniport(",
                        name)) {
                CHECK_CONTAINS(trial->tried, name);
            }
        }
        free(text);
    }
}

static void null_and_invented_handles_are_refused(void)
{
    Trial trial = {.good = good_open()};
    Random random = {1};
    try_everything(&trial, 0);
    check_nothing_was_left_out(&trial);
    for (int i = 0; i < 50; i++) {
        try_everything(&trial, random_next(&random));
        try_everything(&trial, trial.good.f.device ^ (random_next(&random) >> 24 | 0x80000));
    }
    fixture_close(&trial.good.f);
}

/* Their slots are taken again before the old handles are tried. */
static void released_handles_are_refused(void)
{
    Trial trial = {.good = good_open()};
    const Fixture *f = &trial.good.f;
    FsHandle stale[9] = {fixture_window(f), fixture_target(f, 4, ARGB)};
    OK(fs_direct3d_create(f->machine, FS_SDK_VERSION, &stale[2]));
    OK(fs_create_device(f->direct3d, 0, 1, f->window, VERTICES, &WINDOWED, &stale[3]));
    OK(fs_get_swap_chain(f->device, 0, &stale[4]));
    OK(fs_get_dc(trial.good.system, &stale[5]));
    OK(fs_kmt_create_device(f->machine, 0, 0, &stale[6]));
    OK(fs_kmt_create_allocation(trial.good.kmt_device, &(FsAllocationDesc){4, 4, .format = BGRA},
                                &stale[7]));
    OK(fs_event_create(f->machine, true, &stale[8]));
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        OK(fs_add_ref(stale[i]));
        OK(fs_release(stale[i]));
        OK(fs_release(stale[i]));
        fixture_target(f, 4, ARGB);
        try_everything(&trial, stale[i]);
    }
    fixture_close(f);
}

static void another_machines_handles_are_refused_alive_and_dead(void)
{
    Trial trial = {.good = good_open()};
    const Good other = good_open();
    try_arguments(&trial, &other);
    fixture_close(&other.f);
    const FsHandle dead[] = {other.f.machine, other.f.direct3d, other.f.window,   other.f.device,
                             other.target,    other.kmt_device, other.allocation, other.event};
    for (size_t i = 0; i < COUNT_OF(dead); i++) {
        try_everything(&trial, dead[i]);
    }
    fixture_close(&trial.good.f);
}

static void a_handle_of_another_kind_is_refused(void)
{
    Trial trial = {.good = good_open()};
    try_machine_and_direct3d(&trial, trial.good.f.device);
    try_device(&trial, trial.good.target);
    try_resource(&trial, trial.good.f.machine);
    try_kernel_calls(&trial, trial.good.f.device);
    try_device(&trial, trial.good.kmt_device);
    try_resource(&trial, trial.good.allocation);
    try_allocation(&trial, trial.good.target);
    fixture_close(&trial.good.f);
}

static void another_kernel_devices_allocation_is_refused(void)
{
    Trial trial = {.good = good_open()};
    Fixture other = trial.good.f;
    OK(fs_kmt_create_device(other.machine, 0, 0, &other.device));
    try_allocation(&trial, kmt_allocate(&other, (FsAllocationDesc){4, 4, .format = BGRA}));
    fixture_close(&other);
}

static void dxgi_takes_only_its_own_living_handles(void)
{
    Trial trial = {.good = good_open()};
    const App app = app_beside(trial.good.f.machine, SMALL_WINDOW, CHAIN(DISCARD, 1));
    const App other = app_open(SMALL_WINDOW, CHAIN(DISCARD, 1));
    const FsAllocation buffer = app_buffer(&app, 0);
    FsSwapChain direct3d_chain = 0;
    OK(fs_get_swap_chain(trial.good.f.device, 0, &direct3d_chain));
    try_dxgi_chain(&trial, direct3d_chain);
    try_dxgi_chain(&trial, app.device);
    try_dxgi_device(&trial, trial.good.f.device);
    try_dxgi_device(&trial, app.chain);
    try_device(&trial, app.chain);
    const FsHandle windows[] = {0, other.window, app.chain};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        CHECK_EQUAL(fs_dxgi_create_swap_chain(app.device, windows[i], &CHAIN(DISCARD, 1), 0,
                                              &(FsHandle){0}),
                    FS_ERR_INVALIDCALL);
    }
    CHECK_EQUAL(fs_kmt_color_fill(other.device, buffer, NULL, 0), FS_ERR_INVALIDCALL);

    /* A buffer's place in the chain gets a new handle once the old one has ended. */
    OK(fs_release(buffer));
    CHECK(app_buffer(&app, 0) != buffer);
    OK(fs_release(app.chain));
    OK(fs_release(other.machine));
    const FsHandle dead[] = {buffer, app.chain, other.chain, other.device};
    for (size_t i = 0; i < COUNT_OF(dead); i++) {
        try_everything(&trial, dead[i]);
    }
    fixture_close(&trial.good.f);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(null_and_invented_handles_are_refused),
        TEST(released_handles_are_refused),
        TEST(another_machines_handles_are_refused_alive_and_dead),
        TEST(a_handle_of_another_kind_is_refused),
        TEST(dxgi_takes_only_its_own_living_handles),
        TEST(another_kernel_devices_allocation_is_refused),
    };
    return RUN_TESTS(cases);
}
