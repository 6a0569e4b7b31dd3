/* Copies between each opaque depth/stencil format and each lockable one, and clears. */
#include "analysis/conform/cases.h"
#include "sim/pixel/depth.h"

enum {
    ROUNDS = 4
};

/* It is not whole tiles. */
#define DEPTH_SIZE ((Size){45, 27})

typedef struct DepthSurface {
    FsAllocation allocation;
    Bitmap model; /* what it should hold, as if it were linear */
} DepthSurface;

static DepthSurface surface_create(Trial *trial, PixelFormat format)
{
    const bool is_lockable = format_supports(format, SUPPORT_LOCKABLE);
    return (DepthSurface){
        allocation_make(trial, allocation_desc(format, DEPTH_SIZE,
                                               is_lockable ? FS_ALLOCATION_CPU_VISIBLE : 0)),
        bitmap_create(trial, format, DEPTH_SIZE)};
}

static void copy(Trial *trial, const DepthSurface *source, Rect from, const DepthSurface *target,
                 Point to)
{
    const DepthConverter converter =
        depth_converter(source->model.format, target->model.format, false);
    const FsRect source_rect = public_rect(from);
    const FsRect target_rect =
        public_rect(rect_at(to.x, to.y, rect_width(from), rect_height(from)));
    for (uint32_t y = 0; y < rect_height(from); y++) {
        depth_convert(&converter, bitmap_at(&target->model, (uint32_t)to.x, (uint32_t)to.y + y),
                      bitmap_at(&source->model, (uint32_t)from.left, (uint32_t)from.top + y),
                      rect_width(from));
    }
    trial_note_call(trial,
                    "DxgkDdiRender with a DEPTH_COPY of " RECT_FORMAT " in %s to %d,%d in %s",
                    RECT_VALUES(from), converter.from->name, to.x, to.y, converter.to->name);
    trial_check(trial, FS_OK,
                fs_kmt_blt(trial->device, source->allocation, &source_rect, target->allocation,
                           &target_rect, 0, FS_ROTATION_IDENTITY));
}

static void copy_at_random(Trial *trial, const DepthSurface *source, const DepthSurface *target)
{
    const Rect from = random_rect(trial, DEPTH_SIZE);
    const uint32_t x = trial_below(trial, DEPTH_SIZE.width - rect_width(from) + 1);
    const uint32_t y = trial_below(trial, DEPTH_SIZE.height - rect_height(from) + 1);
    copy(trial, source, from, target, (Point){(int32_t)x, (int32_t)y});
}

static void clear(Trial *trial, const DepthSurface *target, Rect rect, float depth)
{
    const FormatInfo *format = format_info(target->model.format);
    const DepthStencil value = {true, format->stencil.bits > 0, depth_from_float(depth),
                                (uint8_t)trial_random(trial)};
    const FsRect cleared = public_rect(rect);
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        depth_clear(format, bitmap_at(&target->model, (uint32_t)rect.left, (uint32_t)y), value,
                    rect_width(rect));
    }
    CALL(fs_kmt_clear_depth_stencil(trial->device, target->allocation, &cleared,
                                    FS_CLEAR_ZBUFFER | (value.has_stencil ? FS_CLEAR_STENCIL : 0U),
                                    depth, value.stencil));
}

static void fill_at_random(Trial *trial, DepthSurface *lockable)
{
    lockable->model = bitmap_noise(trial, lockable->model.format, DEPTH_SIZE);
    float *depths = (float *)(void *)lockable->model.bytes;
    for (uint32_t i = 0;
         lockable->model.format == FORMAT_D32F_LOCKABLE && i < DEPTH_SIZE.width * DEPTH_SIZE.height;
         i++) {
        depths[i] = (float)trial_below(trial, 1 << 24) / (1 << 24);
    }
    upload(trial, lockable->allocation, &lockable->model);
}

/* An opaque surface can be seen only through a copy, so each channel is read back at the end. */
static void expect_channel(Trial *trial, const DepthSurface *opaque, PixelFormat format)
{
    if (formats_share_a_channel(opaque->model.format, format)) {
        const DepthSurface lockable = surface_create(trial, format);
        copy(trial, opaque, rect_at(0, 0, DEPTH_SIZE.width, DEPTH_SIZE.height), &lockable,
             (Point){0});
        expect_allocation(trial, lockable.allocation, &lockable.model);
    }
}

static void copy_both_ways(Trial *trial, const Case *self)
{
    const Rect whole = rect_at(0, 0, DEPTH_SIZE.width, DEPTH_SIZE.height);
    const DepthSurface opaque = surface_create(trial, self->arguments[0]);
    DepthSurface lockable = surface_create(trial, self->arguments[1]);
    clear(trial, &opaque, whole, 0.75F);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        fill_at_random(trial, &lockable);
        if (round == 0) {
            copy(trial, &lockable, whole, &opaque, (Point){0});
            clear(trial, &opaque, random_rect(trial, DEPTH_SIZE), 0.3F);
        }
        copy_at_random(trial, &lockable, &opaque);
        copy_at_random(trial, &opaque, &lockable);
        expect_allocation(trial, lockable.allocation, &lockable.model);
    }
    expect_channel(trial, &opaque, FORMAT_D32_LOCKABLE);
    expect_channel(trial, &opaque, FORMAT_S8_LOCKABLE);
}

void add_depth_cases(CaseList *list)
{
    for (PixelFormat opaque = 1; opaque < FORMAT_COUNT; opaque++) {
        for (PixelFormat lockable = 1; format_is_tiled(opaque) && lockable < FORMAT_COUNT;
             lockable++) {
            if (!format_is_tiled(lockable) && formats_share_a_channel(opaque, lockable)) {
                case_add(
                    list,
                    (Case){.meaning = "Sub-rectangles go both ways, and the other channel is kept",
                           copy_both_ways,
                           .arguments = {opaque, lockable}},
                    "depth/%s/%s", format_info(opaque)->name, format_info(lockable)->name);
            }
        }
    }
}
