/*
 * A lossless coder for one block of 32-bit pixels, which measures how well a picture compresses.
 *
 * It is of the kind that GPUs use, and is no vendor's format. The first pixel is stored whole and
 * each other as its difference from a neighbour, with green's difference taken out of red's and
 * blue's. Each row of each channel has as many bits a pixel as its largest difference needs.
 */
#ifndef SIM_PIXEL_BLOCK_CODER_H
#define SIM_PIXEL_BLOCK_CODER_H

#include "sim/surface_layout.h"

/*
 * Codes BLOCK_BYTES of pixels into at most as many, and returns the size, which is the block's
 * header. A block that would not shrink is stored as it is.
 */
uint32_t block_encode(const uint8_t *pixels, uint8_t *code);
void block_decode(const uint8_t *code, uint32_t code_bytes, uint8_t *pixels);

/* The ratio of a whole picture without padding, with each block in units of MIN_BLOCK_BYTES. */
double block_coder_ratio(const uint8_t *pixels, Size size);

#endif
