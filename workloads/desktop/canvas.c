#include "workloads/desktop/canvas.h"

#include "sim/util/rop3.h"

Canvas canvas_within(const Canvas *canvas, Rect rect)
{
    return (Canvas){canvas->painter, canvas->surface, region_within(&canvas->clip, rect)};
}

void canvas_draw(const Canvas *canvas, GdiCall call)
{
    Painter *painter = canvas->painter;
    const Region *clip = &canvas->clip;
    if (painter->status == STATUS_SUCCESS) {
        painter->status = clip->overflowed ? STATUS_NO_MEMORY
                                           : gdi_draw(painter->gdi, call, clip->rects, clip->count);
    }
}

void canvas_fill(const Canvas *canvas, Rect rect, uint32_t color)
{
    canvas_draw(canvas, gdi_color_fill(canvas_area(canvas, rect), color, ROP3_PATTERN));
}

void canvas_outline(const Canvas *canvas, Rect rect, int32_t width_px, uint32_t color)
{
    Canvas edge = canvas_within(canvas, rect);
    region_subtract(&edge.clip, rect_inset(rect, width_px));
    canvas_fill(&edge, rect, color);
}

void canvas_invert(const Canvas *canvas, Rect rect)
{
    canvas_draw(canvas,
                gdi_color_fill(canvas_area(canvas, rect), 0x00ffffff, ROP3_PATTERN ^ ROP3_TARGET));
}

void canvas_sprite(const Canvas *canvas, Rect rect, Sprite sprite)
{
    const GdiArea source = {canvas->painter->sprites,
                            rect_sized((int32_t)sprite * SPRITE_PX, 0, SPRITE_PX, SPRITE_PX)};
    canvas_draw(canvas, gdi_transparent_blt(canvas_area(canvas, rect), source, SPRITE_KEY, false));
}

void canvas_text(const Canvas *canvas, Point at, TextStyle style, const char *text)
{
    const Font *font = &canvas->painter->font;
    const GdiText ink = font_ink(font, style.color, style.with_gamma);
    for (; *text; text++) {
        const Glyph glyph = font_glyph(&font->metrics, style.face, *text);
        const Point offset = {glyph.rect.left + GLYPH_MARGIN_PX - at.x, glyph.rect.top - at.y};
        const GdiArea target = canvas_area(canvas, rect_moved(glyph.rect, -offset.x, -offset.y));
        if (*text != ' ') {
            canvas_draw(canvas, gdi_cleartype_blend(target, font->atlas, offset, ink));
        }
        at.x += glyph.advance_px;
    }
}
