#include "tests/driver/gdi_model.h"

#include <string.h>

static GdiCall call_for(const Bench *bench, const GdiOperation *op)
{
    const GdiArea to = {bench->surfaces[TARGET], op->to};
    const GdiArea from = {bench->surfaces[op->within_target ? TARGET : SOURCE], op->from};
    switch (op->opcode) {
    case GDI_ALPHABLEND:
        return gdi_alpha_blend(to, from, op->alpha, op->uses_alpha);
    case GDI_STRETCHBLT:
        return gdi_stretch_blt(to, from, op->mode, op->mirror_x, op->mirror_y);
    case GDI_TRANSPARENTBLT:
        return gdi_transparent_blt(to, from, op->color, op->uses_alpha);
    case GDI_CLEARTYPEBLEND:
        return gdi_cleartype_blend(
            to, from.surface, (Point){op->from.left - op->to.left, op->from.top - op->to.top},
            (GdiText){op->color, op->color2, op->gamma, bench->surfaces[TABLE]});
    case GDI_COLORFILL:
        return gdi_color_fill(to, op->color, op->rop3);
    default:
        return gdi_bit_blt(to, from, op->rop3);
    }
}

void model_and_draw(Bench *bench, const GdiOperation *op, uint32_t *expected)
{
    uint32_t source[AREA];
    memcpy(source, op->within_target ? expected : bench->pixels[SOURCE], sizeof source);
    gdi_model_draw(&(GdiModel){SIDE, source, expected, (const uint8_t *)bench->pixels[TABLE]}, op);
    CHECK_EQUAL(gdi_draw(bench->gdi, call_for(bench, op), op->clip, op->clip_count),
                STATUS_SUCCESS);
}
