/* BT.601 and BT.709 in real numbers, as the recommendations write them. */
#ifndef TESTS_SIM_YUV_MODEL_H
#define TESTS_SIM_YUV_MODEL_H

#include "sim/pixel/yuv.h"

/* Rounding to nearest, and the little that 16-bit coefficients add. */
#define YUV_TOLERANCE 0.51

/* Blue, green and red, or Y, U and V, from 0 to 255. */
typedef struct Triple {
    double at[3];
} Triple;

typedef struct YuvStandard {
    double kr, kb;
    double black, luma_range, chroma_range;
} YuvStandard;

static inline YuvStandard yuv_standard(uint32_t flags)
{
    const bool hd = flags & YUV_BT709;
    const bool nominal = flags & YUV_NOMINAL_RANGE;
    return (YuvStandard){hd ? 0.2126 : 0.299, hd ? 0.0722 : 0.114, nominal ? 16 : 0,
                         nominal ? 219 : 255, nominal ? 224 : 255};
}

static inline double within_a_byte(double level)
{
    return MIN(MAX(level, 0), 255);
}

static inline Triple model_bgr_of(uint32_t flags, Triple yuv)
{
    const YuvStandard s = yuv_standard(flags);
    const double y = (yuv.at[0] - s.black) / s.luma_range;
    const double b = y + 2 * (1 - s.kb) * (yuv.at[1] - 128) / s.chroma_range;
    const double r = y + 2 * (1 - s.kr) * (yuv.at[2] - 128) / s.chroma_range;
    const double g = (y - s.kr * r - s.kb * b) / (1 - s.kr - s.kb);
    return (Triple){{within_a_byte(255 * b), within_a_byte(255 * g), within_a_byte(255 * r)}};
}

static inline Triple model_yuv_of(uint32_t flags, const uint8_t *bgr)
{
    const YuvStandard s = yuv_standard(flags);
    const double y = (s.kb * bgr[0] + (1 - s.kr - s.kb) * bgr[1] + s.kr * bgr[2]) / 255;
    const double pb = (bgr[0] / 255.0 - y) / (2 * (1 - s.kb));
    const double pr = (bgr[2] / 255.0 - y) / (2 * (1 - s.kr));
    return (Triple){{s.black + s.luma_range * y, within_a_byte(128 + s.chroma_range * pb),
                     within_a_byte(128 + s.chroma_range * pr)}};
}

/* The samples of a pixel of a YUV surface. */
static inline Triple model_yuv_at(const Surface *surface, const uint8_t *bytes, size_t x, size_t y)
{
    const uint8_t *row = bytes + y * surface->pitch_bytes;
    if (surface->format == FORMAT_YUY2) {
        const uint8_t *pair = row + x / 2 * 4;
        return (Triple){{row[2 * x], pair[1], pair[3]}};
    }
    if (surface->format == FORMAT_UYVY) {
        const uint8_t *pair = row + x / 2 * 4;
        return (Triple){{row[2 * x + 1], pair[0], pair[2]}};
    }
    const uint8_t *pair = bytes + (surface->height + y / 2) * surface->pitch_bytes + x / 2 * 2;
    return (Triple){{row[x], pair[0], pair[1]}};
}

#endif
