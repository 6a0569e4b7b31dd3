/*
 * Seeded random DXGI calls, with Direct3D 9 in the same windows. Each program is recorded, and must
 * replay with the same results, CRCs and traffic, from the trace and from its dump. It must also
 * run as each what-if. FLIPSIM_SEEDS="FIRST COUNT" runs other seeds.
 */
#include <stdio.h>
#include <stdlib.h>

#include "tests/api/dxgi_fixture.h"
#include "tests/trace/replays.h"

enum {
    SEED_COUNT = 4,
    STEP_COUNT = 700,
    APP_COUNT = 3,
};

/* A handle stays here after its release, so that stale ones are tried too. */
typedef struct Player {
    App app;
    FsAllocation buffer;
    FsEvent event;
    uint32_t chain_flags;
} Player;

typedef struct World {
    Random random;
    Fixture direct3d;
    Player players[APP_COUNT];
    uint32_t presents;
} World;

#define ANY(w, ...)      \
    ((const uint32_t[]){ \
        __VA_ARGS__}[below(w, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))])

static uint32_t below(World *w, uint32_t limit)
{
    return random_below(&w->random, limit);
}

static int32_t any_edge(World *w)
{
    return below(w, 30) ? (int32_t)below(w, 70) - 4 : (int32_t)ANY(w, INT32_MAX, 0x80000000U);
}

static FsRect any_rect(World *w)
{
    FsRect rect = {0};
    rect.left = any_edge(w) / 2;
    rect.top = any_edge(w) / 2;
    rect.right = any_edge(w);
    rect.bottom = any_edge(w);
    return rect;
}

static FsResult create_chain(World *w, Player *p)
{
    FsDxgiSwapChainDesc1 desc = CHAIN(0, 0);
    desc.swap_effect = ANY(w, DISCARD, SEQUENTIAL, FLIP_SEQUENTIAL, FLIP_SEQUENTIAL, FLIP_DISCARD);
    desc.buffer_count = ANY(w, 1, 2, 2, 3, 4, 16);
    desc.width = ANY(w, 0, 0, 0, 1, 50, 200);
    desc.format = ANY(w, BGRA, BGRA, BGRA, BGRA, 10, 28, 85, 103);
    if (desc.swap_effect >= FLIP_SEQUENTIAL) {
        desc.scaling = below(w, 3);
        desc.alpha_mode = ANY(w, 0, 0, 1);
        desc.flags = ANY(w, 0, WAITABLE, TEARING, WAITABLE | TEARING);
    } else {
        desc.sample_desc.count = ANY(w, 1, 1, 4);
    }
    fs_release(p->buffer);
    fs_release(p->event);
    fs_release(p->app.chain);
    p->chain_flags = desc.flags;
    if (fs_kmt_get_device_removed_reason(p->app.device) != FS_OK) {
        OK(fs_kmt_create_device(p->app.machine, 0, FS_PRIORITY_NORMAL, &p->app.device));
    }
    return fs_dxgi_create_swap_chain(p->app.device, p->app.window, &desc, 0, &p->app.chain);
}

static FsResult draw_and_present(World *w, Player *p)
{
    FsRect rects[2];
    rects[0] = any_rect(w);
    rects[1] = any_rect(w);
    const FsDxgiPresentParameters parameters = {ANY(w, 0, 0, 0, 1, 2), .dirty_rects = rects};
    const uint32_t flags = ANY(w, 0, 0, 0, 0, 0, 0, 0x1, 0x2, 0x4, 0x8, 0x100, 0x200);
    const uint32_t work_ns = below(w, 9000000);
    fs_release(p->buffer);
    fs_dxgi_get_buffer(p->app.chain, ANY(w, 0, 0, 0, 0, 0, 1), &p->buffer);
    fs_kmt_draw_work(p->app.device, p->buffer, work_ns, w->presents);
    fs_kmt_color_fill(p->app.device, p->buffer, rects, low_dword(random_next(&w->random)));
    const FsResult result =
        fs_dxgi_present1(p->app.chain, ANY(w, 0, 0, 1, 1, 2), flags, &parameters);
    w->presents += result >= 0;
    return result;
}

static FsResult resize(World *w, const Player *p)
{
    const uint32_t count = ANY(w, 0, 0, 1, 2, 3);
    const uint32_t side = ANY(w, 0, 0, 30, 96);
    if (below(w, 8)) {
        fs_release(p->buffer);
    }
    return fs_dxgi_resize_buffers(p->app.chain, count, side, side, ANY(w, 0, 0, BGRA, 24),
                                  p->chain_flags);
}

static FsResult set_gamma(World *w, const Player *p)
{
    FsDxgiGammaControl curve = {0};
    random_fill(&w->random, curve.gamma_curve, 256 * sizeof(FsDxgiRgb));
    return fs_dxgi_set_gamma_control(p->app.chain, &curve);
}

/* Its results are for its own tests to judge. */
static FsResult use_direct3d(World *w, const Player *p)
{
    const FsDevice device = w->direct3d.device;
    if (fs_test_cooperative_level(device) != FS_OK || below(w, 5) == 0) {
        FsPresentParameters parameters = below(w, 4) ? WINDOWED : FULL_SCREEN;
        parameters.device_window = p->app.window;
        fs_window_focus(w->direct3d.window);
        fs_reset(device, &parameters);
    }
    fs_clear(device, 0, NULL, FS_CLEAR_TARGET, low_dword(random_next(&w->random)), 0, 0);
    fs_present(device);
    return FS_OK;
}

static FsResult step(World *w, Player *p)
{
    const App *app = &p->app;
    const uint32_t number = below(w, 18);
    switch (fs_dxgi_get_path(app->chain, &(FsDxgiPathInfo){0}) == FS_OK || number < 4 ? below(w, 32)
                                                                                      : 0) {
    case 0:
        return create_chain(w, p);
    case 1:
    case 2:
        return resize(w, p);
    case 3:
        OK(fs_window_focus(app->window));
        fs_dxgi_set_fullscreen_state(app->chain, number % 3);
        return resize(w, p);
    case 4:
        return set_gamma(w, p);
    case 5:
        return fs_dxgi_device_set_maximum_frame_latency(app->device, number);
    case 6:
        return fs_dxgi_set_maximum_frame_latency(app->chain, number);
    case 7:
        fs_release(p->event);
        fs_dxgi_get_frame_latency_waitable_object(app->chain, &p->event);
        return fs_event_wait(p->event, number * UINT64_C(1000000));
    case 8:
        return fs_dxgi_get_frame_statistics(app->chain, &(FsDxgiFrameStatistics){0});
    case 9:
        return fs_window_move(app->window, (int32_t)number * 40 - 20, 0);
    case 10:
        return fs_dxgi_set_present_duration(app->chain, number * 20000);
    case 11:
        return number == 0  ? fs_machine_inject(app->machine, "hang")
               : number < 6 ? fs_release(app->chain)
                            : FS_OK;
    case 12:
        return fs_machine_advance(app->machine, number * UINT64_C(2000000));
    case 13:
    case 14:
        return use_direct3d(w, p);
    default:
        return draw_and_present(w, p);
    }
}

static bool is_documented(FsResult result)
{
    switch (result) {
    case FS_OK:
    case FS_STATUS_TIMEOUT:
    case FS_DXGI_STATUS_OCCLUDED:
    case FS_ERR_INVALIDCALL:
    case FS_E_ACCESSDENIED:
    case FS_STATUS_INVALID_PARAMETER:
    case FS_STATUS_GRAPHICS_CANNOTCOLORCONVERT:
    case FS_DXGI_ERROR_INVALID_CALL:
    case FS_DXGI_ERROR_DEVICE_REMOVED:
    case FS_DXGI_ERROR_WAS_STILL_DRAWING:
    case FS_DXGI_ERROR_FRAME_STATISTICS_DISJOINT:
        return true;
    default:
        return false;
    }
}

static void check_recording(const World *w, uint64_t seed)
{
    static const char *const what_ifs[] = {"--path copy", "--path exclusive --sync 0",
                                           "--path direct --sync 0 --tearing",
                                           "--path composed --sync 2"};
    OK(fs_machine_stop_recording(w->direct3d.machine, NULL));
    json_t *report = check_replays("trace");
    CHECK_EQUAL(number_at(report, "memory.total_bytes"),
                fixture_counter(&w->direct3d, "total_bytes"));
    json_decref(report);
    for (size_t i = 0; i < 2; i++) {
        check_result(FLIPSIM("replay %%trace --timing-only %s",
                             what_ifs[(2 * seed + i) % COUNT_OF(what_ifs)]),
                     0, "");
    }
}

static void run(uint64_t seed)
{
    static const char *const settings[] = {"driver.direct_flip=full", "driver.flips=dma",
                                           "driver.direct_flip=partial",
                                           "display.flip_queue_depth=3"};
    const FsMachine machine =
        small_machine(seed % 4 == 3 ? "640x480@60" : "128x96@60", "driver.tdr_delay_ms=40",
                      settings[seed / 2 % COUNT_OF(settings)]);
    World world = {{seed}, .direct3d.machine = machine};
    Fixture *f = &world.direct3d;
    OK(fs_machine_record(machine, scratch_path("trace").text, NULL));
    for (size_t i = 0; i < APP_COUNT; i++) {
        world.players[i].app = app_bare(machine, i ? SMALL_WINDOW : WHOLE_SCREEN);
    }
    f->window = world.players[1].app.window;
    OK(fs_direct3d_create(machine, FS_SDK_VERSION, &f->direct3d));
    OK(fs_create_device(f->direct3d, 0, FS_DEVTYPE_HAL, f->window, VERTICES, &WINDOWED,
                        &f->device));
    for (uint32_t i = 0; i < STEP_COUNT; i++) {
        const FsResult result = step(&world, &world.players[below(&world, APP_COUNT)]);
        if (!CHECK(is_documented(result))) {
            fprintf(stderr, "seed %u, step %u: %s\n", low_dword(seed), i, fs_result_name(result));
        }
    }
    CHECK(world.presents > STEP_COUNT / 10);
    check_recording(&world, seed);
    OK(fs_release(machine));
}

static void random_programs_replay(void)
{
    const char *chosen = getenv("FLIPSIM_SEEDS");
    char *rest = NULL;
    const uint64_t first = chosen ? strtoull(chosen, &rest, 10) : 0;
    const uint64_t count = chosen ? strtoull(rest, NULL, 10) : SEED_COUNT;
    for (uint64_t seed = first; seed < first + count; seed++) {
        run(seed);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(random_programs_replay),
    };
    return RUN_TESTS(cases);
}
