/* The REF and NULLREF devices. REF runs the portable kernels on the processor, in no simulated
 * time. */
#include "driver/d3d9/engine.h"
#include "sim/pixel/depth.h"
#include "sim/pixel/kernels/kernels.h"
#include "sim/pixel/resample.h"
#include "sim/util/endian.h"

static SurfaceView view_of(const FsImage *image)
{
    const PixelFormat format = d3d_format(image->format, true)->hardware;
    return (SurfaceView){.pixels = image->bits,
                         .pitch_bytes = image->pitch_bytes,
                         .width = image->width,
                         .height = image->height,
                         .pixel_bytes = format_info(format)->pixel_bytes,
                         .format = format,
                         .yuv_flags = d3d_format_yuv_flags(d3d_format(image->format, true))};
}

static void convert_depth(const SurfaceView *to, const SurfaceView *from)
{
    const DepthConverter converter = depth_converter(from->format, to->format, false);
    for (uint32_t y = 0; y < to->height; y++) {
        depth_convert(&converter, view_row(to, y), view_row(from, y), to->width);
    }
}

static uint32_t under_centre(uint32_t offset, uint32_t from_length, uint32_t to_length)
{
    return low_dword((2 * (uint64_t)offset + 1) * from_length / (2 * (uint64_t)to_length));
}

/*
 * Stretches with point sampling. If the target has an X channel in place of alpha, that byte is
 * copied from the source too.
 */
static void sample_points(const SurfaceView *to, const SurfaceView *from)
{
    const FormatInfo *source = format_info(from->format);
    const FormatInfo *target = format_info(to->format);
    const uint32_t set_bits = target->has_alpha && !source->has_alpha ? 0xff000000 : 0;
    for (uint32_t y = 0; y < to->height; y++) {
        for (uint32_t x = 0; x < to->width; x++) {
            const uint32_t pixel =
                load_le32(view_pixel(from, under_centre(x, from->width, to->width),
                                     under_centre(y, from->height, to->height)));
            store_le32(view_pixel(to, x, y),
                       (source->red_first != target->red_first ? swap_red_blue(pixel) : pixel) |
                           set_bits);
        }
    }
}

static void resample(Resampler *resampler, const SurfaceView *to, const SurfaceView *from,
                     bool nearest)
{
    const Resampling job = {*from,
                            {from->width, .mapped_length = to->width, .nearest = nearest},
                            {from->height, .mapped_length = to->height, .nearest = nearest},
                            .width = to->width,
                            .target_format = to->format,
                            .rules = {.keeps_range = true, .raw_float = true}};
    resampler_prepare(resampler, &job, false);
    for (uint32_t y = 0; y < to->height; y++) {
        resampler_row(resampler, view_row(to, y), y, (Interval){0, to->width});
    }
}

static FsResult blt(void *context, const FsImage *target, const FsImage *source, uint32_t filter)
{
    Resampler *resampler = context;
    const SurfaceView to = view_of(target);
    const SurfaceView from = view_of(source);
    if (format_supports(to.format, SUPPORT_DEPTH_STENCIL)) {
        convert_depth(&to, &from);
    } else if (filter == FS_FILTER_POINT && format_is_8888(from.format) &&
               format_is_8888(to.format)) {
        sample_points(&to, &from);
    } else {
        resample(resampler, &to, &from, filter == FS_FILTER_POINT);
    }
    return FS_OK;
}

static FsResult fill(void *context, const FsImage *target, uint32_t color)
{
    uint8_t pixel[4];
    store_le32(pixel, color);
    return blt(context, target, &(FsImage){pixel, sizeof pixel, 1, 1, FS_FORMAT_A8R8G8B8},
               FS_FILTER_POINT);
}

static FsResult clear_depth(void *context, const FsImage *target, uint32_t flags, float depth,
                            uint32_t stencil)
{
    const SurfaceView view = view_of(target);
    const DepthStencil value = {flags & FS_CLEAR_ZBUFFER, flags & FS_CLEAR_STENCIL,
                                depth_from_float(depth), (uint8_t)stencil};
    (void)context;
    for (uint32_t y = 0; y < view.height; y++) {
        depth_clear(format_info(view.format), view_row(&view, y), value, view.width);
    }
    return FS_OK;
}

FsSoftwareDevice reference_device(Resampler *resampler)
{
    return (FsSoftwareDevice){resampler, fill, clear_depth, blt};
}

static FsResult skip_fill(void *context, const FsImage *target, uint32_t color)
{
    (void)context, (void)target, (void)color;
    return FS_OK;
}

static FsResult skip_clear(void *context, const FsImage *target, uint32_t flags, float depth,
                           uint32_t stencil)
{
    (void)context, (void)target, (void)flags, (void)depth, (void)stencil;
    return FS_OK;
}

static FsResult skip_blt(void *context, const FsImage *target, const FsImage *source,
                         uint32_t filter)
{
    (void)context, (void)target, (void)source, (void)filter;
    return FS_OK;
}

FsSoftwareDevice null_device(void)
{
    return (FsSoftwareDevice){NULL, skip_fill, skip_clear, skip_blt};
}
