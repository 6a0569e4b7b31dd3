/* GDI's operations, pixel by pixel from their published formulas. No engine shares this code. */
#ifndef ANALYSIS_CONFORM_GDI_MODEL_H
#define ANALYSIS_CONFORM_GDI_MODEL_H

#include "driver/ddi/gdi.h"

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

/* Square surfaces of 0xAARRGGBB. Within one surface, `source` is a copy of `target`. */
typedef struct GdiModel {
    uint32_t side;
    const uint32_t *source;
    uint32_t *target;
    const uint8_t *gamma_table;
} GdiModel;

uint32_t gdi_model_rop3(uint8_t rop3, uint32_t pattern, uint32_t source, uint32_t target);
void gdi_model_draw(const GdiModel *model, const GdiOperation *op);

#endif
