/*
 * Between YUV and B8G8R8X8, with the matrices of BT.601 and BT.709 in 16-bit fixed point, rounded
 * to nearest. Going to RGB, each chroma sample is repeated over its pixels; going to YUV, it is
 * that of the first of them.
 */
#ifndef SIM_PIXEL_YUV_H
#define SIM_PIXEL_YUV_H

#include "sim/pixel/rows.h"
#include "sim/surface.h"

/* A surface's yuv_flags, as in DXGK_MULTIPLANE_OVERLAY_YCbCr_FLAGS. */
enum {
    YUV_NOMINAL_RANGE = 0x1, /* luma from 16 to 235, not 0 to 255 */
    YUV_BT709 = 0x2,
};

enum {
    YUV_FRACTION_BITS = 16,
    YUV_HALF = 1 << (YUV_FRACTION_BITS - 1),
    YUV_CHROMA_ZERO = 128,
    YUV_BLOCK_PIXELS = 16,
};

typedef struct YuvMatrix {
    int32_t black;
    int32_t luma_gain, red_v, green_u, green_v, blue_u;
    int32_t y_of[3], u_of[3], v_of[3]; /* by red, green and blue */
} YuvMatrix;

/* What a line of a surface holds. */
typedef enum YuvLine {
    YUV_LINE_LUMA,    /* NV12's: Y */
    YUV_LINE_CHROMA,  /* NV12's: U V */
    YUV_LINE_PACKED,  /* YUY2's: Y U Y V */
    YUV_LINE_SWAPPED, /* UYVY's: U Y V Y */
} YuvLine;

/* What the lines that hold a YUV format's luma are. */
static inline YuvLine yuv_luma_line(PixelFormat format)
{
    static const YuvLine lines[FORMAT_COUNT] = {[FORMAT_NV12] = YUV_LINE_LUMA,
                                                [FORMAT_YUY2] = YUV_LINE_PACKED,
                                                [FORMAT_UYVY] = YUV_LINE_SWAPPED};
    return lines[format];
}

static inline bool yuv_line_is_packed(YuvLine kind)
{
    return kind == YUV_LINE_PACKED || kind == YUV_LINE_SWAPPED;
}

/* Which of a packed pixel's two bytes is its Y. The other is U or V. */
static inline uint32_t yuv_luma_byte(YuvLine kind)
{
    return kind == YUV_LINE_SWAPPED;
}

/*
 * SIMD kernels. They take an even width of at least YUV_BLOCK_PIXELS from an even column, and give
 * the same bits as the portable code, which runs where they are NULL.
 */
typedef struct YuvKernels {
    void (*read_packed)(const YuvMatrix *matrix, YuvLine kind, const PixelRows *rows);
    /* The source is luma. `chroma` goes with its row 0, which is the second of a pair if `is_odd`.
     */
    void (*read_planar)(const YuvMatrix *matrix, const PixelRows *rows, const uint8_t *chroma,
                        bool is_odd);
    void (*write)(const YuvMatrix *matrix, YuvLine kind, const PixelRows *rows);
} YuvKernels;

typedef struct YuvConverter {
    YuvMatrix matrix;
    YuvKernels kernels;
} YuvConverter;

YuvConverter yuv_converter(uint32_t yuv_flags, bool use_simd);

/* Converts a part of a YUV view. `bgrx` points at the place for its first pixel. */
void yuv_read(const YuvConverter *converter, const SurfaceView *view, Interval columns,
              Interval rows, uint8_t *bgrx, size_t pitch_bytes);

static inline void yuv_read_row(const YuvConverter *converter, const SurfaceView *view, uint32_t x,
                                uint32_t y, uint32_t count, uint8_t *bgrx)
{
    yuv_read(converter, view, (Interval){x, x + count}, (Interval){y, y + 1}, bgrx, 0);
}

/* Writes the same bytes of some YUV lines. `rows` points at whole lines, and whole rows of BGRX. */
void yuv_write(const YuvConverter *converter, YuvLine kind, const PixelRows *rows, Interval bytes);

/* Returns the SIMD kernels that this host can run. */
YuvKernels yuv_simd_kernels(void);

#endif
