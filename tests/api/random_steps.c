#include "tests/api/random_steps.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* What a call may return besides FS_OK and FS_ERR_INVALIDCALL. */
enum {
    MEMORY = 0x1,
    LOST = 0x2,
    STATE = 0x4,
    UNAVAILABLE = 0x8,
    ABSENT = 0x10,
    BUSY = 0x20,
    QUERY = 0x40,
    DEAD = 0x80, /* the driver has given up, which takes an injected fault */
};

static bool is_allowed(const World *w, uint32_t allowed, FsResult result)
{
    switch (result) {
    case FS_OK:
    case FS_ERR_INVALIDCALL:
        return true;
    case FS_ERR_OUTOFMEMORY:
    case FS_ERR_OUTOFVIDEOMEMORY:
        return allowed & MEMORY;
    case FS_ERR_DEVICELOST:
    case FS_PRESENT_OCCLUDED:
        return allowed & LOST;
    case FS_ERR_DEVICEHUNG:
        return allowed & LOST && w->injected;
    case FS_ERR_DEVICENOTRESET:
        return allowed & STATE;
    case FS_ERR_NOTAVAILABLE:
        return allowed & (UNAVAILABLE | QUERY);
    case FS_ERR_NOTFOUND:
        return allowed & ABSENT;
    case FS_ERR_WASSTILLDRAWING:
        return allowed & BUSY;
    case FS_OK_NOAUTOGEN:
    case FS_ERR_INVALIDDEVICE:
        return allowed & QUERY;
    case FS_ERR_DRIVERINTERNALERROR:
    case FS_ERR_DEVICEREMOVED:
        return allowed & DEAD && w->injected;
    default:
        return false;
    }
}

static bool judge(World *w, uint32_t allowed, FsResult result, const char *call)
{
    if (!is_allowed(w, allowed, result)) {
        FsMessage message = {""};
        fs_machine_get_message(w->machine, &message);
        fprintf(stderr, "seed %llu, step %u: %.*s gave %s (%s)\n", (unsigned long long)w->seed,
                w->step, (int)strcspn(call, "("), call, fs_result_name(result), message.text);
        w->failed = true;
    }
    return result == FS_OK;
}

#define CALL(allowed, call) judge(w, allowed, call, #call)

/* Releases what a slot holds, and offers it for a new handle. */
static FsHandle *into(World *w, FsHandle *slot)
{
    CALL(0, fs_release(*slot));
    return or_null(w, slot);
}

/* Each seed has a favourite, so that two surfaces often agree in an unusual format. */
static FsFormat format(World *w)
{
    static const FsFormat special[] = {FS_FORMAT_NV12, FS_FORMAT_NULL, FS_FORMAT_UYVY,
                                       FS_FORMAT_YV12, FS_FORMAT_ATI2};
    FsFormatInfo info = {0};
    const uint32_t kind = below(w, 8);
    if (kind < 3 && w->seed / 4 % 2) {
        return special[w->seed / 8 % COUNT_OF(special)];
    }
    CALL(ABSENT, fs_format_at(kind < 3 ? low_dword(w->seed % 67) : below(w, 70), &info));
    return kind < 4 ? info.format
                    : ONE_OF(ARGB, ARGB, ARGB, XRGB, FS_FORMAT_R5G6B5, FS_FORMAT_A16B16G16R16F,
                             FS_FORMAT_YUY2, FS_FORMAT_DXT1, depth_format(w));
}

static FsPresentParameters parameters(World *w, bool windowed)
{
    return (FsPresentParameters){
        windowed ? ONE_OF(0, SIDE, SIDE, 5) : mostly(w, 640),
        windowed ? height(w, ONE_OF(0, SIDE, SIDE)) : 480,
        ONE_OF(XRGB, ARGB, FS_FORMAT_R5G6B5, windowed ? FS_FORMAT_A1R5G5B5 : XRGB),
        ONE_OF(0, 1, 1, 2, 3),
        below(w, 8) ? 0 : ONE_OF(1, 2, 4),
        mostly(w, 0),
        ONE_OF(FS_SWAP_DISCARD, FS_SWAP_DISCARD, FS_SWAP_FLIP, FS_SWAP_COPY, FS_SWAP_FLIPEX),
        below(w, 2) ? 0 : ANY(w->windows),
        windowed,
        below(w, 3) == 0,
        depth_format(w),
        ONE_OF(0, 0, 0, FS_PRESENTFLAG_LOCKABLE_BACKBUFFER, FS_PRESENTFLAG_DISCARD_DEPTHSTENCIL),
        mostly(w, 0),
        ONE_OF(0, FS_INTERVAL_IMMEDIATE, windowed ? FS_INTERVAL_ONE : FS_INTERVAL_TWO)};
}

static void release_each(World *w, const FsHandle *handles, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        while (CALL(0, fs_release(handles[i]))) {
        }
    }
}

static void create_device(World *w, Client *c)
{
    const bool group = below(w, 8) == 0;
    const bool windowed = !group && below(w, 4);
    FsPresentParameters heads[] = {parameters(w, windowed), parameters(w, windowed)};
    CALL(MEMORY | LOST | UNAVAILABLE | DEAD,
         fs_create_device(ANY(w->direct3ds), group ? 0 : UP_TO(1), ONE_OF(1, 1, 1, 1, 2, 2, 3, 4),
                          ANY(w->windows),
                          mostly(w, VERTICES | (group ? FS_CREATE_ADAPTERGROUP_DEVICE : 0U)),
                          or_null(w, heads), into(w, &c->device)));
}

static void reset(World *w, Client *c)
{
    const bool windowed = below(w, 4);
    FsPresentParameters heads[] = {parameters(w, windowed), parameters(w, windowed)};
    if (below(w, 4)) {
        release_each(w, &c->chain, 1);
        release_each(w, &c->dc, 1);
        release_each(w, c->surfaces, COUNT_OF(c->surfaces));
        release_each(w, c->textures, below(w, 2) ? COUNT_OF(c->textures) : 0);
        release_each(w, c->buffers, COUNT_OF(c->buffers));
    }
    if (CALL(MEMORY | LOST | UNAVAILABLE | DEAD, fs_reset(c->device, or_null(w, heads))) &&
        !w->injected) {
        w->failed |= !CHECK_EQUAL(fs_test_cooperative_level(c->device), FS_OK);
    }
}

/* It keeps most devices working, so that the other calls get past their first checks. */
static void tend_device(World *w, Client *c)
{
    const FsResult state = fs_test_cooperative_level(c->device);
    CALL(LOST | STATE, state);
    if (state == FS_ERR_INVALIDCALL || below(w, state == FS_ERR_DEVICELOST ? 4 : 32) == 0) {
        create_device(w, c);
    } else if (state != FS_OK || below(w, 16) == 0) {
        reset(w, c);
    }
}

static void create_surface(World *w, Client *c)
{
    const uint32_t size = side(w);
    const uint32_t samples = below(w, 4) ? 0 : ONE_OF(1, 2, 8);
    FsHandle *out = into(w, SLOT(c->surfaces));
    switch (below(w, 10)) {
    case 0:
    case 1:
        CALL(MEMORY, fs_create_render_target(DEVICE, size, height(w, size), format(w), samples,
                                             mostly(w, 0), below(w, 2), out));
        break;
    case 2:
        CALL(MEMORY, fs_create_depth_stencil_surface(DEVICE, size, size, depth_format(w), samples,
                                                     mostly(w, 0), rarely(w), out));
        break;
    case 3:
        CALL(0, fs_get_level(ANY(c->textures), mostly(w, 0), UP_TO(4), out));
        break;
    case 4:
        CALL(0, fs_get_back_buffer(DEVICE, ONE_OF(0, 0, 1), ONE_OF(0, 0, 1), out));
        break;
    case 5:
        CALL(ABSENT, below(w, 2) ? fs_get_render_target(DEVICE, UP_TO(1), out)
                                 : fs_get_depth_stencil_surface(DEVICE, out));
        break;
    case 6:
        CALL(0, fs_swap_chain_get_back_buffer(handle(w, c->chain), UP_TO(1), out));
        break;
    default:
        CALL(MEMORY, fs_create_offscreen_plain_surface(DEVICE, size, height(w, size), format(w),
                                                       pool(w), out));
    }
}

static void create_other(World *w, Client *c)
{
    const uint32_t size = side(w);
    const uint32_t usage = ONE_OF(0, 0, 0, 0, FS_USAGE_DYNAMIC, FS_USAGE_RENDERTARGET,
                                  FS_USAGE_DEPTHSTENCIL, FS_USAGE_AUTOGENMIPMAP);
    switch (below(w, 8)) {
    case 0:
        CALL(MEMORY, fs_create_cube_texture(DEVICE, size, UP_TO(1), usage, format(w), pool(w),
                                            into(w, SLOT(c->textures))));
        break;
    case 1:
        CALL(MEMORY, fs_create_volume_texture(DEVICE, size, size, mostly(w, 3), UP_TO(1), usage,
                                              format(w), pool(w), into(w, SLOT(c->textures))));
        break;
    case 2:
        CALL(MEMORY,
             fs_create_vertex_buffer(DEVICE, size, usage, pool(w), into(w, SLOT(c->buffers))));
        break;
    case 3:
        CALL(MEMORY, fs_create_index_buffer(DEVICE, size, usage, mostly(w, FS_FORMAT_INDEX16),
                                            pool(w), into(w, SLOT(c->buffers))));
        break;
    default:
        CALL(MEMORY, fs_create_texture(DEVICE, size, height(w, size), UP_TO(1), usage, format(w),
                                       pool(w), into(w, SLOT(c->textures))));
    }
}

/* Outside DEFAULT a lock takes any rectangle, and its corner need not be in the surface. */
static bool starts_inside(FsSurface surface, const FsRect *rect)
{
    FsResourceDesc desc = {0};
    fs_get_desc(surface, &desc);
    return !rect || ((uint32_t)rect->left < desc.width && (uint32_t)rect->top < desc.height);
}

static void lock(World *w, Client *c)
{
    const FsResource resource = below(w, 4) ? ANY(c->surfaces) : ANY(c->buffers);
    const uint32_t flags = ONE_OF(0, FS_LOCK_READONLY, FS_LOCK_DISCARD, FS_LOCK_DONOTWAIT,
                                  FS_LOCK_NOOVERWRITE, FS_LOCK_DISCARD | FS_LOCK_READONLY);
    const FsBox box = {UP_TO(1), UP_TO(1), mostly(w, 4), mostly(w, 4), UP_TO(1), mostly(w, 2)};
    FsLocked locked = {0};
    const FsRect *area = RECT;
    if ((CALL(BUSY | MEMORY, fs_lock_rect(resource, area, flags, or_null(w, &locked))) &&
         starts_inside(resource, area)) ||
        CALL(BUSY | MEMORY,
             fs_lock_box(resource, below(w, 2) ? &box : NULL, flags, or_null(w, &locked))) ||
        CALL(BUSY | MEMORY,
             fs_lock_buffer(resource, UP_TO(4), UP_TO(4), flags, or_null(w, &locked.bits)))) {
        random_fill(&w->random, locked.bits, flags & FS_LOCK_READONLY ? 0 : 1);
    }
    CALL(0, fs_unlock(below(w, 16) ? resource : ANY(c->surfaces)));
}

static void copy(World *w, const Client *c, FsResource from, FsResource to)
{
    const FsPoint point = {(int32_t)ONE_OF(0, 4, 1), (int32_t)ONE_OF(0, 4)};
    CALL(MEMORY, fs_update_surface(DEVICE, from, RECT, to, below(w, 2) ? &point : NULL));
    CALL(0, fs_add_dirty_rect(from, UP_TO(1), RECT));
    CALL(MEMORY, fs_update_texture(DEVICE, from, to));
    CALL(MEMORY | LOST, fs_get_render_target_data(DEVICE, from, to));
    CALL(MEMORY, fs_stretch_rect(DEVICE, from, RECT, to, RECT, UP_TO(2)));
}

static void transfer(World *w, Client *c)
{
    for (int i = 0; i < 4; i++) {
        copy(w, c, ANY(c->surfaces), ANY(c->surfaces));
    }
}

/* Chance seldom brings two resources together that can be copied, so this makes the partner. */
static void transfer_with_twin(World *w, Client *c)
{
    const FsResource own = below(w, 2) ? ANY(c->surfaces) : ANY(c->textures);
    const uint32_t where = ONE_OF(FS_POOL_DEFAULT, FS_POOL_SYSTEMMEM);
    FsResourceDesc d = {0};
    FsResource twin = 0;
    CALL(0, fs_get_desc(own, &d));
    if (d.type == FS_RTYPE_VOLUMETEXTURE) {
        CALL(MEMORY, fs_create_volume_texture(DEVICE, d.width, d.height, d.depth, d.levels, 0,
                                              d.format, where, &twin));
    } else if (d.type == FS_RTYPE_CUBETEXTURE) {
        CALL(MEMORY, fs_create_cube_texture(DEVICE, d.width, d.levels, 0, d.format, where, &twin));
    } else if (d.type == FS_RTYPE_TEXTURE) {
        CALL(MEMORY,
             fs_create_texture(DEVICE, d.width, d.height, d.levels, 0, d.format, where, &twin));
    } else if (d.usage & FS_USAGE_DEPTHSTENCIL && below(w, 2)) {
        CALL(MEMORY, fs_create_depth_stencil_surface(DEVICE, d.width, d.height,
                                                     below(w, 2) ? d.format : depth_format(w), 0, 0,
                                                     false, &twin));
    } else {
        CALL(MEMORY,
             fs_create_offscreen_plain_surface(
                 DEVICE, d.width, d.height,
                 d.usage & FS_USAGE_DEPTHSTENCIL ? depth_format(w) : d.format, where, &twin));
    }
    copy(w, c, own, twin);
    copy(w, c, twin, own);
    CALL(0, fs_release(twin));
}

static void draw(World *w, Client *c)
{
    static const float depths[] = {0, 0.5F, 1, -1, 1e30F, INFINITY, NAN};
    CALL(0, fs_set_render_target(DEVICE, UP_TO(3), ANY(c->surfaces)));
    CALL(0, fs_set_depth_stencil_surface(DEVICE, ANY(c->surfaces)));
    CALL(0, rarely(w) ? fs_begin_scene(DEVICE) : fs_end_scene(DEVICE));
    CALL(MEMORY, fs_clear(DEVICE, below(w, 2), RECT, ONE_OF(1, 1, 2, 3, 4, 7), extreme(w),
                          *SLOT(depths), extreme(w)));
    CALL(MEMORY, fs_color_fill(DEVICE, ANY(c->surfaces), RECT, extreme(w)));
    CALL(MEMORY | UNAVAILABLE, fs_draw_texture(DEVICE, ANY(c->textures), RECT, UP_TO(2)));
    CALL(MEMORY, fs_draw_work(DEVICE, rarely(w) ? UINT32_MAX : below(w, 1000000)));
}

static void use_gdi(World *w, Client *c)
{
    static const uint32_t coverage[16] = {0xFF8000, 0x0080FF};
    const int32_t at = (int32_t)below(w, 3 * SIDE) - SIDE;
    CALL(0, fs_get_dc(ANY(c->surfaces), into(w, &c->dc)));
    CALL(MEMORY, fs_dc_fill(handle(w, c->dc), RECT, extreme(w), (uint8_t)ONE_OF(0xF0, 0x5A, 0xCC)));
    CALL(MEMORY, fs_dc_draw_text(handle(w, c->dc), &(FsRect){at, at, at + 4, at + 4},
                                 rarely(w) ? NULL : coverage, extreme(w)));
    release_each(w, &c->dc, below(w, 8) > 0);
    const FsSurface lent = ANY(c->surfaces);
    FsLocked locked;
    if (CALL(0, fs_get_dc_memory(lent, &locked))) {
        memset(locked.bits, (int)below(w, 256), locked.pitch_bytes);
        CALL(0, fs_release_dc_memory(lent));
    }
}

static void present(World *w, Client *c)
{
    FsPresentParameters more = parameters(w, !rarely(w));
    switch (below(w, 8)) {
    case 0:
        CALL(MEMORY | UNAVAILABLE,
             fs_create_additional_swap_chain(DEVICE, or_null(w, &more), into(w, &c->chain)));
        break;
    case 1:
        CALL(0, fs_get_swap_chain(DEVICE, UP_TO(1), into(w, &c->chain)));
        CALL(0, fs_swap_chain_get_present_parameters(handle(w, c->chain), or_null(w, &more)));
        break;
    case 2:
        CALL(MEMORY | LOST | BUSY, fs_swap_chain_present(handle(w, c->chain), UP_TO(1)));
        break;
    case 3:
        CALL(MEMORY | LOST | BUSY,
             fs_swap_chain_present_rects(handle(w, c->chain), RECT, RECT,
                                         below(w, 2) ? ANY(w->windows) : 0, UP_TO(1)));
        break;
    case 4:
        CALL(MEMORY | LOST | BUSY,
             fs_present_rects(DEVICE, RECT, RECT, below(w, 2) ? ANY(w->windows) : 0, UP_TO(1)));
        break;
    case 5:
        CALL(0, fs_window_resize(ANY(w->windows), UP_TO(3 * SIDE), UP_TO(3 * SIDE)));
        CALL(0, fs_set_viewport(DEVICE, RECT, 0, 1));
        CALL(MEMORY, fs_set_cursor_properties(DEVICE, UP_TO(4), extreme(w), ANY(c->surfaces)));
        CALL(0, fs_set_cursor_position(DEVICE, (int32_t)UP_TO(900), (int32_t)extreme(w)));
        CALL(0, fs_show_cursor(DEVICE, below(w, 2)));
        break;
    default:
        CALL(MEMORY | LOST, fs_present(DEVICE));
    }
}

static void manage(World *w, Client *c)
{
    CALL(MEMORY, fs_pre_load(below(w, 2) ? ANY(c->textures) : ANY(c->buffers)));
    CALL(0, fs_set_priority(ANY(c->textures), UP_TO(1)));
    CALL(0, fs_set_lod(ANY(c->textures), UP_TO(2)));
    CALL(0, fs_set_auto_gen_filter_type(ANY(c->textures), UP_TO(2)));
    CALL(MEMORY, fs_generate_mip_sub_levels(ANY(c->textures)));
    CALL(0, fs_set_maximum_frame_latency(DEVICE, UP_TO(30)));
    CALL(0, fs_get_desc(ANY(c->surfaces), OUT(FsResourceDesc)));
    CALL(0, fs_get_available_texture_mem(DEVICE, OUT(uint64_t)));
    CALL(LOST, below(w, 2) ? fs_evict_managed_resources(DEVICE) : fs_finish(DEVICE));
    const FsHandle any[] = {c->chain, c->dc, ANY(c->surfaces), ANY(c->textures), ANY(c->buffers)};
    CALL(0, below(w, 4) ? fs_release(ANY(any)) : fs_add_ref(ANY(any)));
}

static void query(World *w)
{
    const FsDirect3D d3d = ANY(w->direct3ds);
    const uint32_t adapter = UP_TO(1);
    const uint32_t type = UP_TO(4);
    const uint32_t mode_count = fs_get_adapter_mode_count(d3d, adapter, XRGB);
    w->failed |= !CHECK(fs_get_adapter_count(d3d) <= 2);
    CALL(0, fs_enum_adapter_modes(d3d, adapter, XRGB, UP_TO(mode_count), OUT(FsDisplayMode)));
    CALL(0, fs_get_adapter_identifier(d3d, adapter, UP_TO(2), OUT(FsAdapterIdentifier)));
    CALL(0, fs_get_adapter_display_mode(d3d, adapter, OUT(FsDisplayMode)));
    CALL(0, fs_get_adapter_monitor(d3d, adapter, OUT(FsMonitor)));
    CALL(UNAVAILABLE, fs_register_software_device(d3d, OUT(FsSoftwareDevice)));
    CALL(QUERY, fs_check_device_type(d3d, adapter, type, format(w), format(w), below(w, 2)));
    CALL(QUERY,
         fs_check_device_format(d3d, adapter, type, XRGB, 1U << below(w, 32), UP_TO(7), format(w)));
    CALL(QUERY, fs_check_depth_stencil_match(d3d, adapter, type, XRGB, format(w), format(w)));
    CALL(QUERY, fs_check_device_multi_sample_type(d3d, adapter, type, format(w), true, UP_TO(16),
                                                  OUT(uint32_t)));
    CALL(QUERY, fs_check_device_format_conversion(d3d, adapter, type, format(w), format(w)));
    CALL(QUERY, fs_get_device_caps(d3d, adapter, type, OUT(FsCaps)));
    CALL(ABSENT, fs_format_info(format(w), OUT(FsFormatInfo)));
    CALL(0, fs_machine_get_time(handle(w, w->machine), OUT(uint64_t)));
    CALL(0, fs_machine_get_message(handle(w, w->machine), OUT(FsMessage)));
    CALL(ABSENT, fs_machine_get_counter(w->machine, rarely(w) ? "" : "renames", OUT(uint64_t)));
}

static void read_screen(World *w, const Client *c)
{
    FsScreen screen = {0};
    FsSurface copy = 0;
    if (CALL(ABSENT, fs_machine_get_screen(w->machine, UP_TO(1), or_null(w, &screen))) &&
        screen.pixels) {
        w->failed |=
            !CHECK_EQUAL(screen_at(screen, screen.width - 1, screen.height - 1) >> 24, 255);
    }
    CALL(MEMORY, fs_create_offscreen_plain_surface(DEVICE, screen.width, screen.height, ARGB,
                                                   pool(w), &copy));
    CALL(MEMORY | LOST, fs_get_front_buffer_data(DEVICE, ONE_OF(0, 0, 1), copy));
    CALL(0, fs_release(copy));
}

static void disturb(World *w, Client *c)
{
    static const char *const faults[] = {"hang",       "wedge",      "corrupt", "lost-interrupt",
                                         "allocation", "allocation", "unknown"};
    const int32_t x = (int32_t)below(w, 1800) - 100;
    const size_t which = below(w, COUNT_OF(w->direct3ds));
    switch (below(w, 12)) {
    case 0:
        CALL(0, fs_window_create(w->machine, rarely(w) ? RECT : &(FsRect){x, 0, x + 40, 30},
                                 into(w, SLOT(w->windows))));
        break;
    case 1:
        CALL(0, fs_window_focus(ANY(w->windows)));
        break;
    case 2:
        CALL(0, fs_window_move(ANY(w->windows), (int32_t)ONE_OF(0, 620, 780, 900), x / 2));
        break;
    case 3:
        CALL(UNAVAILABLE,
             (which ? fs_direct3d_create_ex : fs_direct3d_create)(
                 w->machine, mostly(w, FS_SDK_VERSION), into(w, &w->direct3ds[which])));
        break;
    case 4:
    case 5:
        w->injected |= w->may_inject && CALL(0, fs_machine_inject(w->machine, *SLOT(faults)));
        break;
    case 6:
        read_screen(w, c);
        break;
    case 7:
        CALL(0, fs_machine_advance(w->machine, rarely(w) ? UINT64_MAX : below(w, REFRESH_NS)));
        break;
    default:
        query(w);
    }
}

void random_step(World *w, Client *c)
{
    static void (*const steps[])(World *, Client *) = {tend_device,
                                                       tend_device,
                                                       create_surface,
                                                       create_surface,
                                                       create_surface,
                                                       create_surface,
                                                       create_other,
                                                       create_other,
                                                       lock,
                                                       transfer,
                                                       transfer_with_twin,
                                                       transfer_with_twin,
                                                       draw,
                                                       draw,
                                                       use_gdi,
                                                       present,
                                                       manage,
                                                       disturb};
    if (fs_test_cooperative_level(c->device) == FS_ERR_INVALIDCALL && below(w, 2)) {
        create_device(w, c);
    }
    (*SLOT(steps))(w, c);
}
