/* GDI's operations, pixel by pixel from their published formulas, on surfaces of SIDE by SIDE. */
#ifndef TESTS_DRIVER_GDI_MODEL_H
#define TESTS_DRIVER_GDI_MODEL_H

#include "tests/driver/gdi_bench.h"

typedef struct GdiOperation {
    GdiOpcode opcode;
    bool within_target; /* the source is the target itself */
    uint8_t rop3, alpha;
    bool uses_alpha, mirror_x, mirror_y;
    Rect from, to;
    uint32_t color, color2, gamma, mode;
    uint32_t clip_count;
    Rect clip[64];
} GdiOperation;

uint32_t model_rop3(uint8_t rop3, uint32_t pattern, uint32_t source, uint32_t target);

/* Draws on `expected`, and records the same on the bench's TARGET. */
void model_and_draw(Bench *bench, const GdiOperation *op, uint32_t *expected);

#endif
