#include "sim/pixel/color.h"

ColorKernel *color_simd_kernel(PixelFormat from, PixelFormat to)
{
    (void)from, (void)to;
    return NULL;
}
