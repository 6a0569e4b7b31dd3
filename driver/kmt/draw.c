/* The user-mode driver's drawing calls. */
#include "driver/kmt/objects.h"
#include "driver/runtime/blt.h"

enum {
    BLT_COLOR_KEYS = FS_BLT_SRC_COLOR_KEY | FS_BLT_DST_COLOR_KEY,
    BLT_MIRRORS = FS_BLT_MIRROR_LEFT_RIGHT | FS_BLT_MIRROR_UP_DOWN,
    BLT_FILTERS = FS_BLT_POINT | FS_BLT_LINEAR,
};

static Rect rect_or_all(const FsRect *rect, const Allocation *allocation)
{
    return rect ? rect_from(rect) : allocation_rect(allocation);
}

FsResult core_kmt_color_fill(FsKmtDevice device, FsAllocation target, const FsRect *rect,
                             uint32_t color)
{
    const KmtDevice *self = kmt_device_find(device);
    Allocation *surface = NULL;
    const FsResult result =
        self ? kmt_allocation_use(self, target, "ColorFill", &surface) : FS_ERR_INVALIDCALL;
    return result == FS_OK ? device_fill(self->gpu, surface, rect_or_all(rect, surface), color)
                           : result;
}

FsResult core_kmt_draw_work(FsKmtDevice device, FsAllocation target, uint32_t duration_ns,
                            uint32_t frame)
{
    const KmtDevice *self = kmt_device_find(device);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    Allocation *surface = NULL;
    const TimedWork work = {duration_ns, target ? 0 : WORK_NO_TINT, .frame = frame};
    const FsResult result = target ? kmt_allocation_use(self, target, "Work", &surface) : FS_OK;
    return result == FS_OK ? device_work(self->gpu, surface, work) : result;
}

FsResult core_kmt_blt(FsKmtDevice device, FsAllocation source, const FsRect *source_rect,
                      FsAllocation target, const FsRect *target_rect, uint32_t flags,
                      uint32_t rotation)
{
    const KmtDevice *self = kmt_device_find(device);
    if (!self) {
        return FS_ERR_INVALIDCALL;
    }
    if (flags & ~(uint32_t)(BLT_FILTERS | BLT_COLOR_KEYS | BLT_MIRRORS) ||
        (flags & BLT_FILTERS) == BLT_FILTERS) {
        return refuse(self->object.host, "Blt", "the flags are unknown, or name both filters");
    }
    BltArgs args = {.quarter_turns = MAX(rotation, FS_ROTATION_IDENTITY) - FS_ROTATION_IDENTITY,
                    .nearest = flags & FS_BLT_POINT,
                    .mirror = flags & BLT_MIRRORS,
                    .color_key = flags & BLT_COLOR_KEYS};
    FsResult result = kmt_allocation_use(self, source, "Blt", &args.source);
    result = result == FS_OK ? kmt_allocation_use(self, target, "Blt", &args.target) : result;
    if (result != FS_OK) {
        return result;
    }
    args.source_rect = rect_or_all(source_rect, args.source);
    args.target_rect = rect_or_all(target_rect, args.target);
    return device_blt(self->gpu, &args);
}

FsResult core_kmt_clear_depth_stencil(FsKmtDevice device, FsAllocation target, const FsRect *rect,
                                      uint32_t flags, float depth, uint8_t stencil)
{
    const KmtDevice *self = kmt_device_find(device);
    Allocation *surface = NULL;
    const FsResult result =
        self ? kmt_allocation_use(self, target, "Clear", &surface) : FS_ERR_INVALIDCALL;
    return result == FS_OK ? device_clear_depth(self->gpu, surface, rect_or_all(rect, surface),
                                                flags, depth, stencil)
                           : result;
}
