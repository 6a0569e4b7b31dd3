#include "sim/pixel/kernels/avx2.h"

static void use_simd_kernels(PixelKernels *kernels)
{
#ifdef HAVE_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2")) {
        kernels->name = "avx2";
        use_avx2_moves(kernels);
        use_avx2_blends(kernels);
    }
#else
    (void)kernels;
#endif
}

PixelKernels pixel_kernels(bool use_simd)
{
    PixelKernels kernels = reference_kernels;
    if (use_simd) {
        use_simd_kernels(&kernels);
    }
    return kernels;
}
