#include "sim/pixel/yuv.h"

#include <math.h>

static int32_t fixed(double value)
{
    return (int32_t)lround(value * (1 << YUV_FRACTION_BITS));
}

static YuvMatrix matrix_for(uint32_t yuv_flags)
{
    const bool nominal = yuv_flags & YUV_NOMINAL_RANGE;
    const double red = yuv_flags & YUV_BT709 ? 0.2126 : 0.299;
    const double blue = yuv_flags & YUV_BT709 ? 0.0722 : 0.114;
    const double green = 1 - red - blue;
    const double luma = nominal ? 219.0 / 255 : 1;
    const double u = (nominal ? 224.0 / 255 : 1) / (2 * (1 - blue));
    const double v = (nominal ? 224.0 / 255 : 1) / (2 * (1 - red));
    return (YuvMatrix){
        .black = nominal ? 16 : 0,
        .luma_gain = fixed(1 / luma),
        .red_v = fixed(1 / v),
        .green_u = fixed(-blue / green / u),
        .green_v = fixed(-red / green / v),
        .blue_u = fixed(1 / u),
        .y_of = {fixed(luma * red), fixed(luma * green), fixed(luma * blue)},
        .u_of = {fixed(-u * red), fixed(-u * green), fixed(u * (1 - blue))},
        .v_of = {fixed(v * (1 - red)), fixed(-v * green), fixed(-v * blue)},
    };
}

YuvConverter yuv_converter(uint32_t yuv_flags, bool use_simd)
{
    return (YuvConverter){matrix_for(yuv_flags), use_simd ? yuv_simd_kernels() : (YuvKernels){0}};
}

static uint8_t to_byte(int32_t value)
{
    return (uint8_t)MIN(MAX(value + YUV_HALF, 0) >> YUV_FRACTION_BITS, UINT8_MAX);
}

/* The whole pairs of pixels from `begin` to `end`, if a kernel can take them; else none. */
static Interval pairs_for_kernel(bool has_kernel, uint32_t begin, uint32_t end)
{
    const Interval pairs = {(begin + 1) & ~1U, end & ~1U};
    return has_kernel && pairs.end >= pairs.begin + YUV_BLOCK_PIXELS ? pairs : (Interval){0};
}

static void read_pixels(const YuvMatrix *matrix, const SurfaceView *view, uint32_t y,
                        Interval columns, uint8_t *bgrx)
{
    const YuvMatrix m = *matrix;
    const size_t step = view->pixel_bytes;
    const uint8_t *luma = view_row(view, y);
    const uint8_t *chroma =
        view->format == FORMAT_NV12 ? view->pixels + view_line_offset(view, y, true) : luma + 1;
    for (size_t i = columns.begin; i < columns.end; i++, bgrx += 4) {
        const int32_t bright = (luma[i * step] - m.black) * m.luma_gain;
        const int32_t u = chroma[(i & ~(size_t)1) * step] - YUV_CHROMA_ZERO;
        const int32_t v = chroma[(i | 1) * step] - YUV_CHROMA_ZERO;
        bgrx[0] = to_byte(bright + m.blue_u * u);
        bgrx[1] = to_byte(bright + m.green_u * u + m.green_v * v);
        bgrx[2] = to_byte(bright + m.red_v * v);
        bgrx[3] = UINT8_MAX;
    }
}

void yuv_read_row(const YuvConverter *converter, const SurfaceView *view, uint32_t x, uint32_t y,
                  uint32_t count, uint8_t *bgrx)
{
    const YuvMatrix *matrix = &converter->matrix;
    const Interval pairs = pairs_for_kernel(converter->kernels.read != NULL, x, x + count);
    uint32_t done = 0;
    if (pairs.end > 0) {
        const uint8_t *chroma = view->format == FORMAT_NV12
                                    ? view->pixels + view_line_offset(view, y, true) + pairs.begin
                                    : NULL;
        read_pixels(matrix, view, y, (Interval){x, pairs.begin}, bgrx);
        converter->kernels.read(matrix, bgrx + (size_t)4 * (pairs.begin - x),
                                view_pixel(view, pairs.begin, y), chroma, pairs.end - pairs.begin);
        done = pairs.end - x;
    }
    read_pixels(matrix, view, y, (Interval){x + done, x + count}, bgrx + (size_t)4 * done);
}

static uint8_t weigh(const int32_t *weights, int32_t zero, const uint8_t *bgrx)
{
    return to_byte(weights[0] * bgrx[2] + weights[1] * bgrx[1] + weights[2] * bgrx[0] +
                   (zero << YUV_FRACTION_BITS));
}

static void write_bytes(const YuvMatrix *matrix, YuvLine kind, uint8_t *line, Interval bytes,
                        const uint8_t *bgrx)
{
    const bool packed = kind == YUV_LINE_PACKED;
    for (size_t i = bytes.begin; i < bytes.end; i++) {
        const size_t x = packed ? i / 2 : i;
        line[i] = kind == YUV_LINE_CHROMA || (packed && i % 2 == 1)
                      ? weigh(x % 2 ? matrix->v_of : matrix->u_of, YUV_CHROMA_ZERO,
                              bgrx + 4 * (x & ~(size_t)1))
                      : weigh(matrix->y_of, matrix->black, bgrx + 4 * x);
    }
}

void yuv_write_bytes(const YuvConverter *converter, YuvLine kind, uint8_t *line,
                     uint32_t offset_bytes, uint32_t byte_count, const uint8_t *bgrx)
{
    const YuvMatrix *matrix = &converter->matrix;
    const uint32_t step = kind == YUV_LINE_PACKED ? 2 : 1;
    Interval rest = {offset_bytes, offset_bytes + byte_count};
    const Interval pairs = pairs_for_kernel(converter->kernels.write != NULL,
                                            (rest.begin + step - 1) / step, rest.end / step);
    if (pairs.end > 0) {
        write_bytes(matrix, kind, line, (Interval){rest.begin, pairs.begin * step}, bgrx);
        converter->kernels.write(matrix, kind, line + (size_t)pairs.begin * step,
                                 bgrx + (size_t)4 * pairs.begin, pairs.end - pairs.begin);
        rest.begin = pairs.end * step;
    }
    write_bytes(matrix, kind, line, rest, bgrx);
}
