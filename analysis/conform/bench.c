/* Allocations, windows and the screen, through the public calls. */
#include "analysis/conform/bench.h"

#include <string.h>

#include "driver/kmt/formats.h"
#include "sim/surface_layout.h"

enum {
    BALLAST_SIDE = 256,
    SETTLING_REFRESHES = 10,
};

FsAllocationDesc allocation_desc(PixelFormat format, Size size, uint32_t flags)
{
    return (FsAllocationDesc){size.width, size.height, format_to_dxgi(format),
                              format_to_ddi(format), .flags = flags};
}

FsAllocation allocation_make(Trial *trial, FsAllocationDesc desc)
{
    FsAllocation allocation = 0;
    CALL(fs_kmt_create_allocation(trial->device, &desc, &allocation));
    return allocation;
}

static void copy_rows(Trial *trial, FsAllocation allocation, const Bitmap *bitmap, bool writes)
{
    const size_t row_bytes = (size_t)bitmap->size.width * format_info(bitmap->format)->pixel_bytes;
    FsLocked locked;
    CALL(fs_kmt_lock(allocation, writes ? FS_KMT_LOCK_WRITE_ONLY : FS_KMT_LOCK_READ_ONLY, &locked));
    for (uint32_t y = 0; y < surface_lines(bitmap->format, bitmap->size.height); y++) {
        uint8_t *row = (uint8_t *)locked.bits + (size_t)y * locked.pitch_bytes;
        memcpy(writes ? row : bitmap_at(bitmap, 0, y), writes ? bitmap_at(bitmap, 0, y) : row,
               row_bytes);
    }
    CALL(fs_kmt_unlock(allocation));
}

static bool is_lockable(const FsAllocationDesc *desc)
{
    return desc->flags & FS_ALLOCATION_CPU_VISIBLE ||
           desc->gdi_type == FS_GDISURFACE_STAGING_CPUVISIBLE;
}

static void transfer(Trial *trial, FsAllocation allocation, const Bitmap *bitmap, bool writes)
{
    FsAllocationInfo info;
    CALL(fs_kmt_get_allocation_info(allocation, &info));
    if (is_lockable(&info.desc)) {
        copy_rows(trial, allocation, bitmap, writes);
        return;
    }
    const FsAllocation staging = allocation_make(
        trial, allocation_desc(bitmap->format, bitmap->size, FS_ALLOCATION_CPU_VISIBLE));
    if (writes) {
        copy_rows(trial, staging, bitmap, true);
        CALL(fs_kmt_blt(trial->device, staging, NULL, allocation, NULL, 0, FS_ROTATION_IDENTITY));
    } else {
        CALL(fs_kmt_blt(trial->device, allocation, NULL, staging, NULL, 0, FS_ROTATION_IDENTITY));
        copy_rows(trial, staging, bitmap, false);
    }
    CALL(fs_release(staging));
}

void upload(Trial *trial, FsAllocation allocation, const Bitmap *bitmap)
{
    transfer(trial, allocation, bitmap, true);
}

Bitmap download(Trial *trial, FsAllocation allocation)
{
    FsAllocationInfo info;
    CALL(fs_kmt_get_allocation_info(allocation, &info));
    const PixelFormat format = info.desc.format ? format_from_dxgi(info.desc.format)
                                                : format_from_ddi(info.desc.ddi_format);
    const Bitmap bitmap = bitmap_create(trial, format, (Size){info.desc.width, info.desc.height});
    transfer(trial, allocation, &bitmap, false);
    return bitmap;
}

void expect_allocation(Trial *trial, FsAllocation allocation, const Bitmap *expected)
{
    char call[sizeof trial->result->call];
    memcpy(call, trial->result->call, sizeof call);
    trial_check(trial, FS_OK, fs_kmt_finish(trial->device));
    trial_check(trial, FS_OK, fs_kmt_get_device_removed_reason(trial->device));
    const Bitmap got = download(trial, allocation);
    trial_note_call(trial, "%s", call);
    expect_bitmap(trial, expected, &got, 0);
}

/* The ballast's priority makes it the last to go. */
void evict_everything(Trial *trial)
{
    FsAllocationDesc desc = allocation_desc(FORMAT_B8G8R8A8, (Size){BALLAST_SIDE, BALLAST_SIDE}, 0);
    const size_t count =
        trial->adapter.segments[0].size_bytes / BALLAST_SIDE / BALLAST_SIDE / 4 + 1;
    FsAllocation *ballast = trial_allocate(trial, count * sizeof *ballast);
    desc.priority = FS_ALLOCATIONPRIORITY_MAXIMUM;
    CALL(fs_kmt_finish(trial->device));
    for (size_t i = 0; i < count; i++) {
        ballast[i] = allocation_make(trial, desc);
        CALL(fs_kmt_color_fill(trial->device, ballast[i], NULL, 0xdeadbeef));
        CALL(fs_kmt_finish(trial->device));
    }
    for (size_t i = 0; i < count; i++) {
        CALL(fs_release(ballast[i]));
    }
}

Pane pane_open(Trial *trial, PaneDesc desc)
{
    const FsRect rect = public_rect(rect_is_empty(desc.rect)
                                        ? rect_at(0, 0, trial->screen.width, trial->screen.height)
                                        : desc.rect);
    FsDxgiSwapChainDesc1 *chain = &desc.chain;
    Pane pane = {.device = desc.device ? desc.device : trial->device};
    chain->format = chain->format ? chain->format : FS_DXGI_FORMAT_B8G8R8A8_UNORM;
    chain->sample_desc.count = MAX(chain->sample_desc.count, 1);
    chain->buffer_count = chain->buffer_count ? chain->buffer_count : 3;
    if (!desc.copies && !chain->swap_effect) {
        chain->swap_effect = FS_DXGI_SWAP_EFFECT_FLIP_DISCARD;
    }
    CALL(fs_window_create(trial->machine, &rect, &pane.window));
    CALL(fs_dxgi_create_swap_chain(pane.device, pane.window, chain, 0, &pane.chain));
    CALL(fs_dxgi_get_buffer(pane.chain, 0, &pane.back_buffer));
    return pane;
}

void pane_close(Trial *trial, const Pane *pane)
{
    CALL(fs_release(pane->back_buffer));
    CALL(fs_release(pane->chain));
    CALL(fs_release(pane->window));
}

void pane_show(Trial *trial, const Pane *pane, const Bitmap *picture)
{
    upload(trial, pane->back_buffer, picture);
    CALL(fs_dxgi_present(pane->chain, 1, 0));
}

uint32_t numbered_color(uint32_t frame)
{
    return OPAQUE | (frame * 40 + 64) % 256 << 16 | 0x6000 | (frame & 0xff);
}

void pane_play(Trial *trial, const Pane *pane, uint32_t first, uint32_t count, uint32_t interval)
{
    for (uint32_t frame = first; frame < first + count; frame++) {
        CALL(fs_kmt_color_fill(pane->device, pane->back_buffer, NULL, numbered_color(frame)));
        CALL(fs_dxgi_present(pane->chain, interval, 0));
    }
}

void expect_path(Trial *trial, const Pane *pane, FsDxgiPath path)
{
    static const char *const names[] = {"no path",    "hidden",     "copied",   "composed",
                                        "DirectFlip", "an overlay", "exclusive"};
    FsDxgiPathInfo info;
    CALL(fs_dxgi_get_path(pane->chain, &info));
    EXPECT_THAT(info.path == path, names[path], "%s%s%s", names[info.path],
                *info.reason_text ? ", because " : "", info.reason_text);
}

void wait_refreshes(Trial *trial, uint32_t count)
{
    trial_check(trial, FS_OK, fs_machine_advance(trial->machine, count * REFRESH_NS));
}

void expect_screen(Trial *trial, uint32_t monitor, const Bitmap *expected, uint32_t tolerance)
{
    FsScreen screen;
    wait_refreshes(trial, SETTLING_REFRESHES);
    trial_check(trial, FS_OK, fs_machine_get_screen(trial->machine, monitor, &screen));
    const Bitmap got = {FORMAT_B8G8R8A8, {screen.width, screen.height}, (uint8_t *)screen.pixels};
    expect_bitmap(trial, expected, &got, tolerance);
}

void expect_screen_color(Trial *trial, uint32_t monitor, Size size, uint32_t color)
{
    const Bitmap expected = bitmap_create(trial, FORMAT_B8G8R8A8, size);
    for (uint32_t i = 0; i < size.width * size.height; i++) {
        bitmap_pixels(&expected)[i] = color;
    }
    expect_screen(trial, monitor, &expected, 0);
}

FsDevice take_the_screen(Trial *trial, FsPresentParameters *parameters)
{
    FsDirect3D direct3d = 0;
    FsDevice device = 0;
    *parameters =
        (FsPresentParameters){640, 480, FS_FORMAT_X8R8G8B8, 2, .swap_effect = FS_SWAP_DISCARD};
    CALL(fs_window_create(trial->machine, &(FsRect){0, 0, 640, 480}, &parameters->device_window));
    CALL(fs_direct3d_create(trial->machine, FS_SDK_VERSION, &direct3d));
    CALL(fs_create_device(direct3d, 0, FS_DEVTYPE_HAL, parameters->device_window,
                          FS_CREATE_HARDWARE_VERTEXPROCESSING, parameters, &device));
    return device;
}
