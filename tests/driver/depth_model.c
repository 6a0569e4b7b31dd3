#include "tests/driver/depth_model.h"

#include <float.h>
#include <math.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 57, "a binary32 times 2^32 - 1, plus a half, must be exact");

const DepthLayout depth_layouts[MODEL_DEPTH_FORMATS] = {
    {FORMAT_D16_LOCKABLE, CODE_INTEGER, 0xffff, 0},
    {FORMAT_D32_LOCKABLE, CODE_INTEGER, 0xffffffff, 0},
    {FORMAT_D32F_LOCKABLE, CODE_BINARY32, 0xffffffff, 0},
    {FORMAT_S8_LOCKABLE, CODE_INTEGER, 0, 0xff},
    {FORMAT_D16, CODE_INTEGER, 0xffff, 0},
    {FORMAT_D32, CODE_INTEGER, 0xffffffff, 0},
    {FORMAT_D15S1, CODE_INTEGER, 0xfffe, 0x0001},
    {FORMAT_S1D15, CODE_INTEGER, 0x7fff, 0x8000},
    {FORMAT_D24S8, CODE_INTEGER, 0xffffff00, 0x000000ff},
    {FORMAT_S8D24, CODE_INTEGER, 0x00ffffff, 0xff000000},
    {FORMAT_D24X8, CODE_INTEGER, 0xffffff00, 0},
    {FORMAT_X8D24, CODE_INTEGER, 0x00ffffff, 0},
    {FORMAT_D24X4S4, CODE_INTEGER, 0xffffff00, 0x0000000f},
    {FORMAT_X4S4D24, CODE_INTEGER, 0x00ffffff, 0x0f000000},
    {FORMAT_D24FS8, CODE_20E4, 0xffffff00, 0x000000ff},
    {FORMAT_D16_UNORM, CODE_INTEGER, 0xffff, 0},
    {FORMAT_D24_UNORM_S8_UINT, CODE_INTEGER, 0x00ffffff, 0xff000000},
    {FORMAT_D32_FLOAT, CODE_BINARY32, 0xffffffff, 0},
    {FORMAT_D32_FLOAT_S8X24_UINT, CODE_BINARY32, 0xffffffff, 0xff00000000},
};

const DepthLayout *depth_layout(PixelFormat format)
{
    const DepthLayout *layout = depth_layouts;
    while (layout->format != format) {
        layout++;
    }
    return layout;
}

static uint32_t get_field(uint64_t pixel, uint64_t mask)
{
    return (uint32_t)((pixel & mask) >> __builtin_ctzll(mask));
}

static uint64_t put_field(uint64_t value, uint64_t mask)
{
    return value << __builtin_ctzll(mask) & mask;
}

static uint32_t to_unit(const DepthLayout *from, uint32_t code)
{
    if (from->code == CODE_INTEGER) {
        /* In binary, this quotient is the code repeated for ever. */
        const uint64_t most = get_field(UINT64_MAX, from->depth_mask);
        return (uint32_t)MIN(((uint64_t)code << 32) / most, UINT32_MAX);
    }
    float value = 0;
    memcpy(&value, &code, sizeof value);
    if (from->code == CODE_20E4) {
        const int exponent = (int)(code >> 20);
        const float fraction = (float)(code & 0xfffff);
        value = exponent ? ldexpf(1 + fraction / 0x1p20F, exponent - 15) : ldexpf(fraction, -34);
    }
    return value > 0 ? (uint32_t)floorl(fminl(value, 1) * UINT32_MAX + 0.5L) : 0;
}

static uint32_t from_unit(const DepthLayout *to, uint32_t unit)
{
    const long double value = (long double)unit / UINT32_MAX;
    if (to->code == CODE_INTEGER) {
        return unit >> (32 - __builtin_popcountll(to->depth_mask));
    }
    if (to->code == CODE_20E4) {
        if (value < 0x1p-14L) {
            return (uint32_t)lrintl(ldexpl(value, 34));
        }
        const int exponent = ilogbl(value);
        return (uint32_t)((exponent + 15) * 0x100000L +
                          lrintl((ldexpl(value, -exponent) - 1) * 0x100000));
    }
    const float rounded = (float)value;
    uint32_t code = 0;
    memcpy(&code, &rounded, sizeof code);
    return code;
}

uint64_t model_depth_copy(const DepthLayout *from, uint64_t source, const DepthLayout *to,
                          uint64_t target)
{
    uint64_t depth = target & to->depth_mask;
    uint64_t stencil = target & to->stencil_mask;
    if (from->depth_mask && to->depth_mask) {
        const uint32_t unit = to_unit(from, get_field(source, from->depth_mask));
        depth = put_field(from_unit(to, unit), to->depth_mask);
    }
    if (from->stencil_mask && to->stencil_mask) {
        stencil = put_field(get_field(source, from->stencil_mask), to->stencil_mask);
    }
    return depth | stencil;
}
