/*
 * What Windows answers to invalid calls, as Wine's conformance tests record it. Rows numbered 0
 * are the nearest valid calls, which show that a row fails for its own reason.
 */
#include <stdio.h>

#include "tests/api/fixture.h"

enum {
    HAL = FS_DEVTYPE_HAL,
    TARGET = FS_USAGE_RENDERTARGET,
    DEPTH = FS_USAGE_DEPTHSTENCIL,
    DYNAMIC = FS_USAGE_DYNAMIC,
    DEFAULT = FS_POOL_DEFAULT,
    MANAGED = FS_POOL_MANAGED,
    SYSTEM = FS_POOL_SYSTEMMEM,
    SCRATCH = FS_POOL_SCRATCH,
    D24S8 = FS_FORMAT_D24S8,
    DXT1 = FS_FORMAT_DXT1,
    INVALID = FS_ERR_INVALIDCALL,
    UNAVAILABLE = FS_ERR_NOTAVAILABLE,
    UNTOUCHED = 12345,
};

/* The kinds of surface that rows are about. */
enum {
    PLAIN,
    PLAIN_IN_SYSTEM,
    RENDER_TARGET,
    DEPTH_SURFACE,
    STATIC_TEXTURE,
    MANAGED_TEXTURE,
    VOLUME_TEXTURE,
    BACK_BUFFER,
    BLOCKS,
    BLOCKS_IN_SYSTEM,
};

typedef const uint32_t Args[4];

static FsResource make(const Fixture *f, uint32_t kind)
{
    FsResource made = 0;
    if (kind == DEPTH_SURFACE) {
        OK(fs_create_depth_stencil_surface(f->device, 16, 16, D24S8, 0, 0, false, &made));
    } else if (kind == VOLUME_TEXTURE) {
        OK(fs_create_volume_texture(f->device, 4, 4, 4, 1, 0, ARGB, DEFAULT, &made));
    } else if (kind == BACK_BUFFER) {
        OK(fs_get_back_buffer(f->device, 0, 0, &made));
    } else if (kind == STATIC_TEXTURE || kind == MANAGED_TEXTURE) {
        made = fixture_level(f, 0, ARGB, kind == STATIC_TEXTURE ? DEFAULT : MANAGED);
    } else if (kind == RENDER_TARGET) {
        made = fixture_target(f, 16, ARGB);
    } else {
        made = fixture_plain(f, 16, kind >= BLOCKS ? DXT1 : ARGB,
                             kind == PLAIN || kind == BLOCKS ? DEFAULT : SYSTEM);
    }
    return made;
}

static FsResult modes(Fixture *f, Args a)
{
    return fs_enum_adapter_modes(f->direct3d, 0, a[0], 0, &(FsDisplayMode){0});
}

static FsResult check_format(Fixture *f, Args a)
{
    return fs_check_device_format(f->direct3d, 0, HAL, a[0], 0, a[1], ARGB);
}

static FsResult depth_match(Fixture *f, Args a)
{
    return fs_check_depth_stencil_match(f->direct3d, 0, HAL, XRGB, XRGB, a[0]);
}

static FsResult check_samples(Fixture *f, Args a)
{
    uint32_t levels = 0;
    const FsResult result =
        fs_check_device_multi_sample_type(f->direct3d, 0, HAL, a[0], true, a[1], &levels);
    CHECK(result == INVALID || levels == 1);
    return result;
}

static FsResult target(Fixture *f, Args a)
{
    return fs_create_render_target(f->device, 16, 16, a[0], a[1], a[2], false, &(FsSurface){0});
}

static FsResult depth_surface(Fixture *f, Args a)
{
    return fs_create_depth_stencil_surface(f->device, 16, 16, a[0], 0, 0, false, &(FsSurface){0});
}

/* CreateDevice and Reset must agree. */
static FsResult effect(Fixture *f, Args a)
{
    FsPresentParameters given = {.back_buffer_count = a[1], .swap_effect = a[0], .windowed = true};
    FsPresentParameters again = given;
    const FsResult result =
        fs_create_device(f->direct3d, 0, HAL, f->window, VERTICES, &given, &(FsDevice){0});
    CHECK_EQUAL(fs_reset(f->device, &again), result);
    return result;
}

static FsResult interval(Fixture *f, Args a)
{
    FsPresentParameters given = FULL_SCREEN;
    given.presentation_interval = a[0];
    return fs_create_device(f->direct3d, 0, HAL, f->window, VERTICES, &given, &(FsDevice){0});
}

static FsResult add_chain(Fixture *f, Args a)
{
    if (a[1]) {
        OK(fs_reset(f->device, &FULL_SCREEN));
    }
    return fs_create_additional_swap_chain(f->device, a[0] ? &FULL_SCREEN : &WINDOWED,
                                           &(FsSwapChain){0});
}

static FsResult cleared_on_failure(FsResult result, const FsHandle *out)
{
    CHECK(result == FS_OK || *out == 0);
    return result;
}

static FsResult get_chain(Fixture *f, Args a)
{
    FsSwapChain out = UNTOUCHED;
    OK(add_chain(f, (Args){0}));
    return cleared_on_failure(fs_get_swap_chain(f->device, a[0], &out), &out);
}

static FsResult get_buffer(Fixture *f, Args a)
{
    FsSurface out = UNTOUCHED;
    return cleared_on_failure(fs_get_back_buffer(f->device, a[0], a[1], &out), &out);
}

static FsResult chain_buffer(Fixture *f, Args a)
{
    FsSwapChain chain = 0;
    FsSurface out = UNTOUCHED;
    OK(fs_get_swap_chain(f->device, 0, &chain));
    const FsResult result = fs_swap_chain_get_back_buffer(chain, a[0], a[1] ? NULL : &out);
    CHECK(result == FS_OK || out == UNTOUCHED);
    return result;
}

static FsResult reset_holding(Fixture *f, Args a)
{
    make(f, a[0]);
    const FsResult result = fs_reset(f->device, &WINDOWED);
    return a[1] ? fs_test_cooperative_level(f->device) : result;
}

static FsResult reset_to(Fixture *f, Args a)
{
    const FsResult result = fs_reset(
        f->device, &(FsPresentParameters){a[0], a[1], a[2], .swap_effect = FS_SWAP_DISCARD});
    return a[3] ? fs_test_cooperative_level(f->device) : result;
}

static FsResult get_depth(Fixture *f, Args a)
{
    FsSurface out = UNTOUCHED;
    OK(fs_set_depth_stencil_surface(f->device, a[0] ? make(f, a[0]) : 0));
    return cleared_on_failure(fs_get_depth_stencil_surface(f->device, &out), &out);
}

static FsResult get_target(Fixture *f, Args a)
{
    FsSurface out = UNTOUCHED;
    return cleared_on_failure(fs_get_render_target(f->device, a[0], &out), &out);
}

/* Which of the three calls, and whether the focus has come back. */
static FsResult without_focus(Fixture *f, Args a)
{
    OK(fs_reset(f->device, &FULL_SCREEN));
    fixture_window(f);
    if (a[1]) {
        OK(fs_window_focus(f->window));
    }
    return a[0] == 0   ? fs_test_cooperative_level(f->device)
           : a[0] == 1 ? fs_present(f->device)
                       : fs_reset(f->device, &FULL_SCREEN);
}

static FsResult plain(Fixture *f, Args a)
{
    FsSurface out = UNTOUCHED;
    return cleared_on_failure(
        fs_create_offscreen_plain_surface(f->device, a[0], a[1], a[2], a[3], &out), &out);
}

static FsResult texture(Fixture *f, Args a)
{
    FsResource out = UNTOUCHED;
    const FsResult result = cleared_on_failure(
        fs_create_texture(f->device, a[3] ? a[3] : 16, 16, 1, a[0], a[1], a[2], &out), &out);
    CHECK_EQUAL(fs_create_cube_texture(f->device, a[3] ? a[3] : 16, 1, a[0], a[1], a[2], &out),
                result);
    return result;
}

static FsResult volume(Fixture *f, Args a)
{
    return fs_create_volume_texture(f->device, 4, 4, 4, 1, a[0], a[0] == DEPTH ? D24S8 : ARGB,
                                    DEFAULT, &(FsResource){0});
}

static FsResult buffers(Fixture *f, Args a)
{
    const FsResult result = fs_create_vertex_buffer(f->device, 64, a[0], a[1], &(FsResource){0});
    CHECK_EQUAL(
        fs_create_index_buffer(f->device, 64, a[0], FS_FORMAT_INDEX16, a[1], &(FsResource){0}),
        result);
    return result;
}

static FsResult lock(Fixture *f, Args a)
{
    return fs_lock_rect(make(f, a[0]), a[1] ? &(FsRect){0, 0, (int32_t)a[1], 4} : NULL, 0,
                        &(FsLocked){0});
}

static FsResult bind(Fixture *f, Args a)
{
    return a[1] == DEPTH ? fs_set_depth_stencil_surface(f->device, make(f, a[0]))
                         : fs_set_render_target(f->device, 0, make(f, a[0]));
}

static FsResult lock_twice(Fixture *f, Args a)
{
    const FsSurface surface = make(f, a[0]);
    FsLocked out = {.pitch_bytes = UNTOUCHED};
    OK(fs_lock_rect(surface, &(FsRect){0, 0, 4, 4}, 0, &(FsLocked){0}));
    const FsResult result = fs_lock_rect(surface, &(FsRect){8, 8, 12, 12}, 0, &out);
    CHECK(!out.bits && out.pitch_bytes == UNTOUCHED);
    return result;
}

static FsResult lock_rect(Fixture *f, Args a)
{
    const FsRect rect = {(int32_t)a[0], (int32_t)a[1], (int32_t)a[2], (int32_t)a[3]};
    return fs_lock_rect(make(f, PLAIN), &rect, 0, &(FsLocked){0});
}

static FsResult unlock(Fixture *f, Args a)
{
    return fs_unlock(make(f, a[0]));
}

/* Two calls in a row, each GetDC (1) or LockRect (0). */
static FsResult dc_or_lock(Fixture *f, Args a)
{
    const FsSurface surface = make(f, PLAIN_IN_SYSTEM);
    FsResult result = FS_OK;
    for (size_t i = 0; i < 2; i++) {
        OK(result);
        result =
            a[i] ? fs_get_dc(surface, &(FsDc){0}) : fs_lock_rect(surface, NULL, 0, &(FsLocked){0});
    }
    return result;
}

static FsResult update(Fixture *f, Args a)
{
    const FsSurface source = make(f, PLAIN_IN_SYSTEM);
    if (a[0]) {
        OK(fs_lock_rect(source, NULL, 0, &(FsLocked){0}));
    }
    return fs_update_surface(f->device, source, NULL, make(f, STATIC_TEXTURE), NULL);
}

static FsResult stretch(Fixture *f, Args a)
{
    return fs_stretch_rect(f->device, make(f, a[0]), NULL, make(f, a[1]), NULL, FS_FILTER_NONE);
}

static const struct {
    int number;
    FsResult (*call)(Fixture *fixture, Args args);
    uint32_t args[4];
    FsResult expected;
} rows[] = {
    {0, modes, {XRGB}, FS_OK},
    {1, modes, {ARGB}, INVALID},
    {0, modes, {FS_FORMAT_X1R5G5B5}, FS_OK},
    {1, modes, {FS_FORMAT_A1R5G5B5}, INVALID},
    {1, modes, {FS_FORMAT_R8G8B8}, INVALID},
    {1, modes, {FS_FORMAT_UNKNOWN}, INVALID},
    {1, modes, {D24S8}, INVALID},
    {1, modes, {DXT1}, INVALID},
    {0, check_format, {XRGB, FS_RTYPE_TEXTURE}, FS_OK},
    {2, check_format, {FS_FORMAT_UNKNOWN, FS_RTYPE_TEXTURE}, INVALID},
    {3, check_format, {ARGB, FS_RTYPE_TEXTURE}, UNAVAILABLE},
    {4, check_format, {XRGB, FS_RTYPE_VERTEXBUFFER}, INVALID},
    {4, check_format, {XRGB, FS_RTYPE_INDEXBUFFER}, INVALID},
    {0, depth_match, {D24S8}, FS_OK},
    {5, depth_match, {FS_FORMAT_D32}, UNAVAILABLE},
    {0, check_samples, {XRGB, 2}, FS_OK},
    {6, check_samples, {FS_FORMAT_UNKNOWN, 0}, INVALID},
    {7, check_samples, {XRGB, 65536}, INVALID},
    {8, check_samples, {XRGB, 15}, UNAVAILABLE},
    {9, check_samples, {FS_FORMAT_DXT5, 2}, UNAVAILABLE},
    {0, target, {ARGB, 1, 2}, FS_OK},
    {10, target, {ARGB, 1, 3}, INVALID},
    {10, target, {ARGB, 2, 1}, INVALID},
    {11, target, {ARGB, 15, 0}, INVALID},
    {12, effect, {0, 1}, INVALID},
    {13, effect, {4, 1}, INVALID},
    {13, effect, {5, 1}, INVALID},
    {13, effect, {6, 1}, INVALID},
    {14, effect, {FS_SWAP_COPY, 2}, INVALID},
    {14, effect, {FS_SWAP_COPY, 0}, FS_OK},
    {14, effect, {FS_SWAP_COPY, 1}, FS_OK},
    {0, effect, {FS_SWAP_FLIP, 3}, FS_OK},
    {15, effect, {FS_SWAP_FLIP, 4}, INVALID},
    {0, interval, {8}, FS_OK},
    {16, interval, {3}, INVALID},
    {16, interval, {5}, INVALID},
    {16, interval, {6}, INVALID},
    {16, interval, {7}, INVALID},
    {16, interval, {9}, INVALID},
    {17, add_chain, {true, false}, INVALID},
    {18, add_chain, {false, true}, INVALID},
    {0, get_chain, {0}, FS_OK},
    {19, get_chain, {1}, INVALID},
    {20, get_buffer, {1, 0}, INVALID},
    {20, get_buffer, {0, 1}, INVALID},
    {0, chain_buffer, {0, false}, FS_OK},
    {21, chain_buffer, {1, false}, INVALID},
    {22, chain_buffer, {0, true}, INVALID},
    {0, reset_holding, {MANAGED_TEXTURE}, FS_OK},
    {23, reset_holding, {PLAIN}, INVALID},
    {23, reset_holding, {VOLUME_TEXTURE}, INVALID},
    {24, reset_holding, {BACK_BUFFER}, INVALID},
    {0, reset_to, {800, 600, XRGB}, FS_OK},
    {25, reset_to, {32, 32, XRGB}, INVALID},
    {25, reset_to, {801, 600, XRGB}, INVALID},
    {25, reset_to, {0, 0, FS_FORMAT_UNKNOWN}, INVALID},
    {26, reset_holding, {PLAIN, true}, FS_ERR_DEVICENOTRESET},
    {26, reset_holding, {BACK_BUFFER, true}, FS_ERR_DEVICENOTRESET},
    {26, reset_to, {32, 32, XRGB, true}, FS_ERR_DEVICENOTRESET},
    {0, get_depth, {DEPTH_SURFACE}, FS_OK},
    {27, get_depth, {0}, FS_ERR_NOTFOUND},
    {0, get_target, {0}, FS_OK},
    {28, get_target, {1}, FS_ERR_NOTFOUND},
    {29, without_focus, {0}, FS_ERR_DEVICELOST},
    {29, without_focus, {1}, FS_ERR_DEVICELOST},
    {29, without_focus, {2}, FS_ERR_DEVICELOST},
    {30, without_focus, {1, true}, FS_ERR_DEVICELOST},
    {0, without_focus, {0, true}, FS_ERR_DEVICENOTRESET},
    {0, without_focus, {2, true}, FS_OK},
    {31, plain, {0, 1, ARGB, SCRATCH}, INVALID},
    {31, plain, {1, 0, ARGB, SCRATCH}, INVALID},
    {32, plain, {1, 1, ARGB, MANAGED}, INVALID},
    {0, texture, {TARGET, ARGB, DEFAULT}, FS_OK},
    {0, texture, {DEPTH, D24S8, DEFAULT}, FS_OK},
    {33, texture, {TARGET, ARGB, MANAGED}, INVALID},
    {33, texture, {TARGET, ARGB, SYSTEM}, INVALID},
    {33, texture, {DEPTH, D24S8, SCRATCH}, INVALID},
    {34, texture, {TARGET | DYNAMIC, ARGB, DEFAULT}, INVALID},
    {34, texture, {DEPTH | DYNAMIC, D24S8, DEFAULT}, INVALID},
    {35, texture, {0, D24S8, MANAGED}, INVALID},
    {35, texture, {0, D24S8, SYSTEM}, INVALID},
    {35, texture, {0, D24S8, SCRATCH}, INVALID},
    {36, target, {D24S8}, INVALID},
    {36, depth_surface, {ARGB}, INVALID},
    {37, volume, {TARGET}, INVALID},
    {37, volume, {DEPTH}, INVALID},
    {0, buffers, {FS_USAGE_WRITEONLY, DEFAULT}, FS_OK},
    {37, buffers, {TARGET, DEFAULT}, INVALID},
    {37, buffers, {DEPTH, DEFAULT}, INVALID},
    {38, buffers, {0, SCRATCH}, INVALID},
    {0, lock, {MANAGED_TEXTURE}, FS_OK},
    {39, lock, {STATIC_TEXTURE}, INVALID},
    {39, lock, {RENDER_TARGET}, INVALID},
    {39, lock, {DEPTH_SURFACE}, INVALID},
    {0, bind, {RENDER_TARGET, TARGET}, FS_OK},
    {40, bind, {PLAIN, TARGET}, INVALID},
    {40, bind, {RENDER_TARGET, DEPTH}, INVALID},
    {41, texture, {FS_USAGE_WRITEONLY, ARGB, MANAGED}, INVALID},
    {42, lock_twice, {PLAIN}, INVALID},
    {42, lock_twice, {MANAGED_TEXTURE}, INVALID},
    {0, lock_rect, {4, 4, 16, 16}, FS_OK},
    {43, lock_rect, {4, 4, 4, 8}, INVALID},
    {43, lock_rect, {8, 4, 4, 8}, INVALID},
    {43, lock_rect, {4, 4, 17, 8}, INVALID},
    {43, lock_rect, {UINT32_MAX, 4, 8, 8}, INVALID},
    {44, unlock, {PLAIN}, INVALID},
    {44, unlock, {MANAGED_TEXTURE}, FS_OK},
    {45, plain, {6, 4, DXT1, DEFAULT}, INVALID},
    {45, plain, {4, 6, DXT1, SCRATCH}, INVALID},
    {45, texture, {0, DXT1, MANAGED, 6}, INVALID},
    {0, lock, {BLOCKS, 4}, FS_OK},
    {46, lock, {BLOCKS, 2}, INVALID},
    {46, lock, {BLOCKS_IN_SYSTEM, 2}, FS_OK},
    {47, dc_or_lock, {1, 1}, INVALID},
    {47, dc_or_lock, {0, 1}, INVALID},
    {47, dc_or_lock, {1, 0}, INVALID},
    {0, update, {false}, FS_OK},
    {48, update, {true}, INVALID},
    {0, stretch, {PLAIN, PLAIN}, FS_OK},
    {0, stretch, {STATIC_TEXTURE, RENDER_TARGET}, FS_OK},
    {49, stretch, {RENDER_TARGET, STATIC_TEXTURE}, INVALID},
    {50, stretch, {PLAIN_IN_SYSTEM, RENDER_TARGET}, INVALID},
    {50, stretch, {PLAIN, PLAIN_IN_SYSTEM}, INVALID},
    {51, stretch, {STATIC_TEXTURE, PLAIN}, INVALID},
    {51, stretch, {RENDER_TARGET, PLAIN}, INVALID},
};

static void each_call_returns_what_windows_returns(void)
{
    uint64_t numbers_seen = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Fixture fixture = fixture_open(HAL, WINDOWED);
        if (!CHECK_EQUAL(rows[i].call(&fixture, rows[i].args), rows[i].expected)) {
            fprintf(stderr, "in row %zu, case %d\n", i, rows[i].number);
        }
        numbers_seen |= UINT64_C(1) << rows[i].number;
        fixture_close(&fixture);
    }
    CHECK_EQUAL(numbers_seen, (UINT64_C(1) << 52) - 1);
}

int main(void)
{
    static const TestCase cases[] = {TEST(each_call_returns_what_windows_returns)};
    return RUN_TESTS(cases);
}
