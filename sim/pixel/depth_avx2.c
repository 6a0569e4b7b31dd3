#include "sim/pixel/depth.h"

DepthKernel *depth_simd_kernel(PixelFormat from, PixelFormat to)
{
    (void)from, (void)to;
    return NULL;
}
