#include "analysis/conform/gdi_model.h"

uint32_t gdi_model_rop3(uint8_t rop3, uint32_t pattern, uint32_t source, uint32_t target)
{
    uint32_t out = 0;
    for (uint32_t row = 0; row < 8; row++) {
        if (rop3 >> row & 1) {
            out |= (row & 4 ? pattern : ~pattern) & (row & 2 ? source : ~source) &
                   (row & 1 ? target : ~target);
        }
    }
    return out;
}

static uint32_t div255(uint32_t x)
{
    return (x + 127) / 255;
}

static uint32_t mix(uint32_t from, uint32_t to, uint32_t weight)
{
    return div255(from * (255 - weight) + to * weight);
}

static uint32_t blend(const GdiOperation *op, uint32_t s, uint32_t d)
{
    uint32_t out = 0;
    for (uint32_t at = 0; at < 32; at += 8) {
        const uint32_t sc = s >> at & 255;
        const uint32_t dc = d >> at & 255;
        const uint32_t over =
            div255(sc * op->alpha) + div255(dc * (255 - div255((s >> 24) * op->alpha)));
        out |= (op->uses_alpha ? MIN(over, 255) : mix(dc, sc, op->alpha)) << at;
    }
    return out;
}

static uint32_t text(const GdiOperation *op, const uint8_t *table, uint32_t a, uint32_t d)
{
    uint32_t out = d & 0xff000000;
    for (uint32_t at = 0; at < 24; at += 8) {
        const uint32_t ac = a >> at & 255;
        const uint32_t dc = d >> at & 255;
        const uint32_t color = op->color >> at & 255;
        if (op->gamma == UINT32_MAX) {
            out |= mix(dc, color, a >> (color >= dc ? 16 : 8) & 255) << at;
        } else {
            const uint8_t *row = table + (size_t)512 * op->gamma;
            out |= (ac == 0     ? dc
                    : ac == 255 ? op->color2 >> at & 255
                                : row[256 + mix(row[dc], color, ac)])
                   << at;
        }
    }
    return out;
}

typedef struct Span {
    int64_t first, end;
} Span;

static Span samples(int64_t i, int64_t start, int64_t from, int64_t to, bool mirror, bool merge)
{
    i = mirror ? to - 1 - i : i;
    const int64_t nearest = start + (from == to ? i : (2 * i + 1) * from / (2 * to));
    return merge && from > to ? (Span){start + i * from / to, start + (i + 1) * from / to}
                              : (Span){nearest, nearest + 1};
}

/* False if the pixel lies outside the source. */
static bool fetch(const GdiOperation *op, const GdiModel *model, int64_t x, int64_t y, uint32_t *s)
{
    const uint32_t *source = model->source;
    const int64_t side = model->side;
    const bool stretch = op->opcode == GDI_STRETCHBLT;
    const bool merge = stretch && op->mode != 3;
    const Span xs = samples(x - op->to.left, op->from.left, rect_width(op->from),
                            rect_width(op->to), stretch && op->mirror_x, merge);
    const Span ys = samples(y - op->to.top, op->from.top, rect_height(op->from),
                            rect_height(op->to), stretch && op->mirror_y, merge);
    if (xs.first < 0 || ys.first < 0 || xs.end > side || ys.end > side) {
        return false;
    }
    *s = source[ys.first * side + xs.first];
    for (y = ys.first; y < ys.end; y++) {
        for (x = xs.first; x < xs.end; x++) {
            *s = op->mode == 1 ? *s & source[y * side + x] : *s | source[y * side + x];
        }
    }
    return true;
}

static uint32_t combine(const GdiModel *model, const GdiOperation *op, uint32_t s, uint32_t d)
{
    switch (op->opcode) {
    case GDI_ALPHABLEND:
        return blend(op, s, d);
    case GDI_STRETCHBLT:
        return s;
    case GDI_TRANSPARENTBLT:
        return (op->uses_alpha ? s : s & 0xffffff) == op->color ? d : s;
    case GDI_CLEARTYPEBLEND:
        return text(op, model->gamma_table, s, d);
    default:
        return gdi_model_rop3(op->rop3, op->color, s, d);
    }
}

void gdi_model_draw(const GdiModel *model, const GdiOperation *op)
{
    const Rect whole = rect_at(0, 0, model->side, model->side);
    for (uint32_t i = 0; i < op->clip_count; i++) {
        const Rect rect = rect_intersection(rect_intersection(op->clip[i], op->to), whole);
        for (int32_t y = rect.top; y < rect.bottom; y++) {
            for (int32_t x = rect.left; x < rect.right; x++) {
                uint32_t *pixel = &model->target[y * whole.right + x];
                uint32_t s = 0;
                if (op->opcode == GDI_COLORFILL || fetch(op, model, x, y, &s)) {
                    *pixel = combine(model, op, s, *pixel);
                }
            }
        }
    }
}
