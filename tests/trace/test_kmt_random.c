/*
 * Seeded random kernel calls, with live, stale and extreme arguments. What they draw is shown
 * through a swap chain, so the recording must replay with the same pixels as well as the same
 * results.
 */
#include "tests/api/kmt_fixture.h"
#include "tests/trace/replays.h"

enum {
    SEED_COUNT = 4,
    STEP_COUNT = 2000,
    SIDE = 32,
    COLOR_COUNT = 4, /* the first of the surfaces, which RenderKm can draw on */
    SURFACE_COUNT = 12,
    MAX_RECTS = 6,
};

typedef struct World {
    Random random;
    Fixture f;
    FsDxgiSwapChain chain;
    FsAllocation back_buffer, surfaces[SURFACE_COUNT];
    FsEvent events[9];
    uint32_t renders, unfinished_passes;
} World;

static uint32_t below(World *w, uint32_t limit)
{
    return random_below(&w->random, limit);
}

static uint32_t any_number(World *w)
{
    return low_dword(random_next(&w->random));
}

/* Now and then it gives any number in place of the good one. */
static uint32_t mostly(World *w, uint32_t good)
{
    return below(w, 40) ? good : any_number(w) >> below(w, 32);
}

static FsAllocation any_surface(World *w)
{
    return below(w, 20) ? w->surfaces[below(w, SURFACE_COUNT)] : below(w, 2) ? w->back_buffer : 0;
}

static FsRect any_rect(World *w)
{
    const uint32_t left = below(w, SIDE);
    const uint32_t top = below(w, SIDE);
    const uint32_t right = mostly(w, left + below(w, SIDE + 1 - left));
    return (FsRect){(int32_t)mostly(w, left), (int32_t)top, (int32_t)right,
                    (int32_t)(top + below(w, SIDE + 1 - top))};
}

static FsResult replace_surface(World *w, uint32_t index)
{
    FsAllocationDesc desc = {SIDE, SIDE, .flags = below(w, 4),
                             .maximum_renaming_list_length = below(w, 3)};
    if (index < COLOR_COUNT) {
        desc.format = BGRA;
        desc.gdi_type = index == 0 ? FS_GDISURFACE_STAGING_CPUVISIBLE : FS_GDISURFACE_TEXTURE;
    } else if (index % 2) {
        desc.format = mostly(w, FS_DXGI_FORMAT_B5G6R5_UNORM + below(w, 5));
        desc.priority = mostly(w, 0);
    } else {
        desc.ddi_format = FS_D3DDDIFMT_D16_LOCKABLE + below(w, 16);
        desc.samples = mostly(w, 0);
    }
    fs_release(w->surfaces[index]);
    return fs_kmt_create_allocation(w->f.device, &desc, &w->surfaces[index]);
}

/* A lock that has waited for the GPU is sometimes left open for the calls that follow. */
static FsResult write_surface(World *w)
{
    const FsAllocation surface = w->surfaces[below(w, 2) ? 0 : below(w, SURFACE_COUNT)];
    const uint32_t flags = below(w, 2) ? 0 : 1U << below(w, 11);
    FsLocked locked;
    const FsResult result = fs_kmt_lock(surface, flags, &locked);
    if (result == FS_OK && flags != FS_KMT_LOCK_READ_ONLY) {
        random_fill(&w->random, locked.bits, (size_t)locked.pitch_bytes * SIDE);
    }
    if (flags || below(w, 20)) {
        fs_kmt_unlock(surface);
    }
    return result;
}

static void write_command(World *w, FsRenderKmCommand *command, const FsRect *rects, uint32_t count)
{
    const FsRect all = {0, 0, SIDE, SIDE};
    const uint32_t from = mostly(w, 1 + below(w, COLOR_COUNT));
    const uint32_t to = 2 + below(w, COLOR_COUNT - 1);
    const uint16_t rop = (uint16_t)mostly(w, 1 + below(w, 4));
    const uint32_t color = any_number(w);
    const uint32_t pitch = mostly(w, 4 * SIDE);
    const FsRenderKmCommand commands[] = {
        {FS_GDIOP_BITBLT,
         .command.bit_blt = {all, all, from, to, count, {rects}, rop, .src_pitch = pitch}},
        {FS_GDIOP_COLORFILL, .command.color_fill = {all, to, count, {rects}, color, .rop = rop}},
        {FS_GDIOP_ALPHABLEND,
         .command
             .alpha_blend = {all, all, from, to, count, {rects}, (uint8_t)color, rop % 2, pitch}},
        {FS_GDIOP_STRETCHBLT,
         .command.stretch_blt = {{2, 3, 20, 9}, all, to, from, count, {rects}, rop, pitch}},
        {FS_GDIOP_TRANSPARENTBLT,
         .command.transparent_blt = {all, all, from, to, 0, count, {rects}, rop % 2, pitch}},
        {FS_GDIOP_CLEARTYPEBLEND,
         .command.clear_type_blend =
             {all, 0, 0, 1, to, 0, 0, color, FS_INVALID_GAMMA_INDEX, count, {rects}, pitch, color}},
        {.op_code = FS_GDIOP_ESCAPE},
    };
    *command = commands[below(w, COUNT_OF(commands))];
    command->command_size = mostly(w, (uint32_t)(sizeof *command + count * sizeof *rects));
}

static FsResult render(World *w)
{
    FsRenderKmCommand room[8] = {0};
    uint8_t *bytes = (uint8_t *)room;
    uint32_t length = 0;
    for (uint32_t left = 1 + below(w, 3); left > 0; left--) {
        FsRenderKmCommand *command = (FsRenderKmCommand *)(void *)(bytes + length);
        FsRect *rects = (FsRect *)(void *)(command + 1);
        const uint32_t count = below(w, MAX_RECTS + 1);
        for (uint32_t i = 0; i < count; i++) {
            rects[i] = any_rect(w);
        }
        write_command(w, command, below(w, 40) ? rects : &(FsRect){0}, count);
        length += (uint32_t)(sizeof *command + count * sizeof *rects);
    }
    FsAllocationListEntry list[1 + COLOR_COUNT] = {0};
    for (uint32_t i = 0; i < COLOR_COUNT; i++) {
        list[1 + i] =
            (FsAllocationListEntry){below(w, 60) ? w->surfaces[i] : any_surface(w), i > 0};
    }
    const FsCommandBuffer buffer = {bytes, below(w, 40) ? length : below(w, length), list,
                                    COUNT_OF(list)};
    uint8_t dma[256];
    FsPatchLocation patches[4];
    FsRenderKmPass pass = {dma, below(w, sizeof dma), patches, below(w, 5),
                           .multipass_offset = mostly(w, 0)};
    while (fs_kmt_render_km_pass(w->f.device, &buffer, &pass) ==
               FS_STATUS_GRAPHICS_INSUFFICIENT_DMA_BUFFER &&
           pass.dma_bytes_written > 0) {
        w->unfinished_passes++;
    }
    const FsResult result = fs_kmt_render_km(w->f.device, &buffer);
    w->renders += result == FS_OK;
    return result;
}

static FsResult draw(World *w)
{
    const FsKmtDevice device = w->f.device;
    const FsAllocation source = any_surface(w);
    const FsAllocation target = any_surface(w);
    const FsRect rects[] = {any_rect(w), any_rect(w)};
    const FsRect *rect = below(w, 2) ? rects : NULL;
    const uint32_t flags = mostly(w, below(w, 3));
    const uint32_t number = any_number(w);
    switch (below(w, 6)) {
    case 0:
        return fs_kmt_color_fill(device, target, rect, number);
    case 1:
        return fs_kmt_draw_work(device, target, number % 2000000, flags);
    case 2:
        return fs_kmt_clear_depth_stencil(device, target, rect, 2 + 2 * flags, (float)number / 3e9F,
                                          (uint8_t)number);
    case 3:
        return fs_kmt_check_direct_flip_support(device, source, target, flags);
    case 4:
        return fs_kmt_blt(device, source, rect, target, rect, 0, 0);
    default:
        return fs_kmt_blt(device, source, rects, target, rects + 1, flags, number % 6);
    }
}

static FsResult synchronise(World *w)
{
    const FsEvent event = w->events[below(w, COUNT_OF(w->events))];
    const uint32_t adapter = mostly(w, 0);
    switch (below(w, 8)) {
    case 0:
        return fs_event_set(event);
    case 1:
        return fs_event_wait(event, below(w, 20) ? below(w, 3000000) : UINT64_MAX);
    case 2:
        return fs_kmt_wait_for_vertical_blank(w->f.machine, adapter, below(w, 10), w->events);
    case 3:
        return fs_kmt_flush(w->f.device);
    case 4:
        return fs_kmt_finish(w->f.device);
    default:
        return fs_event_reset(event);
    }
}

static FsResult show(World *w)
{
    for (int32_t i = 0; i < SURFACE_COUNT; i++) {
        const FsRect tile = {i % 4 * SIDE, i / 4 * SIDE, (i % 4 + 1) * SIDE, (i / 4 + 1) * SIDE};
        fs_kmt_blt(w->f.device, w->surfaces[i], NULL, w->back_buffer, &tile, 0, 0);
    }
    return fs_dxgi_present(w->chain, 1, 0);
}

static FsResult step(World *w)
{
    const uint32_t choice = below(w, 20);
    return choice < 1    ? show(w)
           : choice < 2  ? replace_surface(w, below(w, SURFACE_COUNT))
           : choice < 5  ? write_surface(w)
           : choice < 7  ? synchronise(w)
           : choice < 12 ? render(w)
                         : draw(w);
}

static void open_world(World *w, uint64_t seed)
{
    const char *const settings[] = {seed % 2 ? "driver.dma_buffer_bytes=256" : NULL, NULL};
    const FsDxgiSwapChainDesc1 desc = {.format = BGRA,
                                       .sample_desc.count = 1,
                                       .buffer_usage = FS_DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                       .buffer_count = 2,
                                       .swap_effect = seed / 2 % 2
                                                          ? FS_DXGI_SWAP_EFFECT_FLIP_DISCARD
                                                          : FS_DXGI_SWAP_EFFECT_DISCARD};
    Fixture *f = &w->f;
    OK(fs_machine_create(
        &(FsMachineDesc){NULL, settings, &(FsMonitorDesc){.mode = "128x96@60"}, .monitor_count = 1},
        &f->machine, NULL));
    OK(fs_machine_record(f->machine, scratch_path("trace").text, NULL));
    OK(fs_window_create(f->machine, &(FsRect){0, 0, 4 * SIDE, 3 * SIDE}, &f->window));
    OK(fs_kmt_create_device(f->machine, 0, (int32_t)(seed % 3) - 1, &f->device));
    OK(fs_dxgi_create_swap_chain(f->device, f->window, &desc, 0, &w->chain));
    OK(fs_dxgi_get_buffer(w->chain, 0, &w->back_buffer));
    for (uint32_t i = 0; i < SURFACE_COUNT; i++) {
        replace_surface(w, i);
    }
    for (size_t i = 0; i < COUNT_OF(w->events); i++) {
        OK(fs_event_create(f->machine, i == 5, &w->events[i]));
    }
}

static void run(uint64_t seed)
{
    World world = {.random = {seed}};
    open_world(&world, seed);
    for (uint32_t i = 0; i < STEP_COUNT; i++) {
        CHECK_CONTAINS(fs_result_name(step(&world)), "FS_");
    }
    /* No mistake of the caller's may get past the checks, and fault on the GPU. */
    OK(fs_kmt_finish(world.f.device));
    OK(fs_kmt_get_device_removed_reason(world.f.device));
    CHECK(world.renders > STEP_COUNT / 50 && world.unfinished_passes > STEP_COUNT / 50);

    OK(fs_machine_stop_recording(world.f.machine, NULL));
    json_t *report = check_replays("trace");
    CHECK_EQUAL(number_at(report, "memory.total_bytes"), fixture_counter(&world.f, "total_bytes"));
    CHECK(number_at(report, "checks.refreshes_same") > STEP_COUNT / 50.0);
    json_decref(report);
    fixture_close(&world.f);
}

static void random_programs_replay(void)
{
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        run(seed);
    }
}

int main(void)
{
    static const TestCase cases[] = {TEST(random_programs_replay)};
    return RUN_TESTS(cases);
}
