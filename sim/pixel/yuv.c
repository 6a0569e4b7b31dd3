#include "sim/pixel/yuv.h"

#include <math.h>

static int32_t fixed(double value)
{
    return (int32_t)lround(value * (1 << YUV_FRACTION_BITS));
}

static ALWAYS_INLINE YuvMatrix matrix_for(uint32_t yuv_flags)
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
    /* The compiler works these out. */
    const YuvMatrix matrices[] = {matrix_for(0), matrix_for(1), matrix_for(2), matrix_for(3)};
    return (YuvConverter){matrices[yuv_flags % COUNT_OF(matrices)],
                          use_simd ? yuv_simd_kernels() : (YuvKernels){0}};
}

static uint8_t to_byte(int32_t value)
{
    return (uint8_t)MIN(MAX(value + YUV_HALF, 0) >> YUV_FRACTION_BITS, UINT8_MAX);
}

/* The whole pairs of pixels among some columns, if a kernel can take them; else none, at their end.
 */
static Interval pairs_for_kernel(bool has_kernel, Interval columns)
{
    const Interval pairs = {(columns.begin + 1) & ~1U, columns.end & ~1U};
    return has_kernel && pairs.end >= pairs.begin + YUV_BLOCK_PIXELS
               ? pairs
               : (Interval){columns.end, columns.end};
}

static void read_pixels(const YuvMatrix *matrix, const SurfaceView *view, uint32_t y,
                        Interval columns, uint8_t *bgrx)
{
    const YuvMatrix m = *matrix;
    const size_t step = view->pixel_bytes;
    const uint32_t luma_byte = yuv_luma_byte(yuv_luma_line(view->format));
    const uint8_t *luma = view_row(view, y) + luma_byte;
    const uint8_t *chroma = view->format == FORMAT_NV12
                                ? view->pixels + view_line_offset(view, y, true)
                                : view_row(view, y) + (1 - luma_byte);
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

static void read_with_kernel(const YuvConverter *converter, const SurfaceView *view, Interval pairs,
                             uint32_t top, const PixelRows *rows)
{
    if (view->format == FORMAT_NV12) {
        const uint8_t *chroma = view->pixels + view_line_offset(view, top, true) + pairs.begin;
        converter->kernels.read_planar(&converter->matrix, rows, chroma, top % 2 == 1);
    } else {
        converter->kernels.read_packed(&converter->matrix, yuv_luma_line(view->format), rows);
    }
}

void yuv_read(const YuvConverter *converter, const SurfaceView *view, Interval columns,
              Interval rows, uint8_t *bgrx, size_t pitch_bytes)
{
    const Interval pairs = pairs_for_kernel(converter->kernels.read_packed != NULL, columns);
    if (pairs.begin < pairs.end) {
        read_with_kernel(converter, view, pairs, rows.begin,
                         &(PixelRows){bgrx + (size_t)4 * (pairs.begin - columns.begin),
                                      view_pixel(view, pairs.begin, rows.begin), pitch_bytes,
                                      view->pitch_bytes, pairs.end - pairs.begin,
                                      rows.end - rows.begin});
    }
    const bool has_edges = columns.begin < pairs.begin || pairs.end < columns.end;
    for (uint32_t y = rows.begin; has_edges && y < rows.end; y++) {
        uint8_t *row = bgrx + (y - rows.begin) * pitch_bytes;
        read_pixels(&converter->matrix, view, y, (Interval){columns.begin, pairs.begin}, row);
        read_pixels(&converter->matrix, view, y, (Interval){pairs.end, columns.end},
                    row + (size_t)4 * (pairs.end - columns.begin));
    }
}

static uint8_t weigh(const int32_t *weights, int32_t zero, const uint8_t *bgrx)
{
    return to_byte(weights[0] * bgrx[2] + weights[1] * bgrx[1] + weights[2] * bgrx[0] +
                   (zero << YUV_FRACTION_BITS));
}

static void write_bytes(const YuvMatrix *matrix, YuvLine kind, uint8_t *line, Interval bytes,
                        const uint8_t *bgrx)
{
    const bool packed = yuv_line_is_packed(kind);
    for (size_t i = bytes.begin; i < bytes.end; i++) {
        const size_t x = packed ? i / 2 : i;
        line[i] = kind == YUV_LINE_CHROMA || (packed && i % 2 != yuv_luma_byte(kind))
                      ? weigh(x % 2 ? matrix->v_of : matrix->u_of, YUV_CHROMA_ZERO,
                              bgrx + 4 * (x & ~(size_t)1))
                      : weigh(matrix->y_of, matrix->black, bgrx + 4 * x);
    }
}

void yuv_write(const YuvConverter *converter, YuvLine kind, const PixelRows *rows, Interval bytes)
{
    const YuvMatrix *matrix = &converter->matrix;
    const uint32_t step = yuv_line_is_packed(kind) ? 2 : 1;
    const Interval pairs =
        pairs_for_kernel(converter->kernels.write != NULL,
                         (Interval){(bytes.begin + step - 1) / step, bytes.end / step});
    Interval done = {bytes.end, bytes.end};
    if (pairs.begin < pairs.end) {
        PixelRows middle = *rows;
        done = (Interval){pairs.begin * step, pairs.end * step};
        middle.target += done.begin;
        middle.source += (size_t)4 * pairs.begin;
        middle.width = pairs.end - pairs.begin;
        converter->kernels.write(matrix, kind, &middle);
    }
    const bool has_edges = bytes.begin < done.begin || done.end < bytes.end;
    for (size_t y = 0; has_edges && y < rows->height; y++) {
        write_bytes(matrix, kind, target_row(rows, y), (Interval){bytes.begin, done.begin},
                    source_row(rows, y));
        write_bytes(matrix, kind, target_row(rows, y), (Interval){done.end, bytes.end},
                    source_row(rows, y));
    }
}
