/* One block of a solid colour, in any format that the blit engine cannot write. */
#ifndef DRIVER_D3D9_FILL_BLOCK_H
#define DRIVER_D3D9_FILL_BLOCK_H

#include "driver/d3d9/formats.h"

enum {
    MAX_BLOCK_BYTES = 16
};

/* In NV12 and YV12 the bytes are Y, U and V. */
typedef struct FillBlock {
    uint8_t bytes[MAX_BLOCK_BYTES];
} FillBlock;

/* The colour is 0xAARRGGBB. The format must hold pixels, and no depth. */
FillBlock fill_block_of(const D3dFormat *format, uint32_t color);

#endif
