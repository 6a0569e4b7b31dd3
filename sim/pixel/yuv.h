/*
 * Between YUV and B8G8R8X8, with the matrices of BT.601 and BT.709 in 16-bit fixed point, rounded
 * to nearest. Going to RGB, each chroma sample is repeated over its pixels; going to YUV, it is
 * that of the first of them.
 */
#ifndef SIM_PIXEL_YUV_H
#define SIM_PIXEL_YUV_H

#include "sim/surface.h"

/* A surface's yuv_flags, as in DXGK_MULTIPLANE_OVERLAY_YCbCr_FLAGS. */
enum {
    YUV_NOMINAL_RANGE = 0x1, /* luma from 16 to 235, not 0 to 255 */
    YUV_BT709 = 0x2,
};

typedef struct YuvMatrix {
    int32_t black;
    int32_t luma_gain, red_v, green_u, green_v, blue_u;
    int32_t y_of[3], u_of[3], v_of[3]; /* by red, green and blue */
} YuvMatrix;

YuvMatrix yuv_matrix(uint32_t yuv_flags);

/* Pixels of a row of a YUV view, from `x`. */
void yuv_read_row(const YuvMatrix *matrix, const SurfaceView *view, uint32_t x, uint32_t y,
                  uint32_t count, uint8_t *bgrx);

/* Some bytes of a line of luma, of NV12's chroma, or of YUY2, from the whole row's pixels. */
void yuv_write_bytes(const YuvMatrix *matrix, PixelFormat format, bool chroma, uint8_t *line,
                     uint32_t offset_bytes, uint32_t byte_count, const uint8_t *bgrx);

#endif
