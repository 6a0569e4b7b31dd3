#include "sim/pixel/kernels/avx2.h"

const PixelKernels *pixel_kernels(bool use_simd)
{
#ifdef HAVE_AVX2_KERNELS
    if (use_simd && __builtin_cpu_supports("avx2")) {
        return &avx2_kernels;
    }
#endif
    (void)use_simd;
    return &reference_kernels;
}
