#include "sim/pixel/yuv.h"

#include <math.h>

enum {
    FRACTION_BITS = 16,
    HALF = 1 << (FRACTION_BITS - 1),
    CHROMA_ZERO = 128,
};

static int32_t fixed(double value)
{
    return (int32_t)lround(value * (1 << FRACTION_BITS));
}

YuvMatrix yuv_matrix(uint32_t yuv_flags)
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

static uint8_t to_byte(int32_t value)
{
    return (uint8_t)MIN(MAX(value + HALF, 0) >> FRACTION_BITS, UINT8_MAX);
}

void yuv_read_row(const YuvMatrix *matrix, const SurfaceView *view, uint32_t x, uint32_t y,
                  uint32_t count, uint8_t *bgrx)
{
    const YuvMatrix m = *matrix;
    const size_t step = view->pixel_bytes;
    const uint8_t *luma = view_row(view, y);
    const uint8_t *chroma =
        view->format == FORMAT_NV12 ? view->pixels + view_line_offset(view, y, true) : luma + 1;
    for (size_t i = x; i < (size_t)x + count; i++, bgrx += 4) {
        const int32_t bright = (luma[i * step] - m.black) * m.luma_gain;
        const int32_t u = chroma[(i & ~(size_t)1) * step] - CHROMA_ZERO;
        const int32_t v = chroma[(i | 1) * step] - CHROMA_ZERO;
        bgrx[0] = to_byte(bright + m.blue_u * u);
        bgrx[1] = to_byte(bright + m.green_u * u + m.green_v * v);
        bgrx[2] = to_byte(bright + m.red_v * v);
        bgrx[3] = UINT8_MAX;
    }
}

static uint8_t weigh(const int32_t *weights, int32_t zero, const uint8_t *bgrx)
{
    return to_byte(weights[0] * bgrx[2] + weights[1] * bgrx[1] + weights[2] * bgrx[0] +
                   (zero << FRACTION_BITS));
}

void yuv_write_bytes(const YuvMatrix *matrix, PixelFormat format, bool chroma, uint8_t *line,
                     uint32_t offset_bytes, uint32_t byte_count, const uint8_t *bgrx)
{
    const bool packed = format == FORMAT_YUY2;
    for (size_t i = offset_bytes; i < (size_t)offset_bytes + byte_count; i++) {
        const size_t x = packed ? i / 2 : i;
        line[i] = chroma || (packed && i % 2 == 1)
                      ? weigh(x % 2 ? matrix->v_of : matrix->u_of, CHROMA_ZERO,
                              bgrx + 4 * (x & ~(size_t)1))
                      : weigh(matrix->y_of, matrix->black, bgrx + 4 * x);
    }
}
