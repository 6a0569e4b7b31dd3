/* A device context: a surface, a clip region, and the things to draw with. */
#ifndef WORKLOADS_DESKTOP_CANVAS_H
#define WORKLOADS_DESKTOP_CANVAS_H

#include "sim/util/region.h"
#include "workloads/desktop/font.h"
#include "workloads/desktop/sprites.h"

/* What all canvases share. */
typedef struct Painter {
    Gdi *gdi;
    Status status; /* the first failure, after which nothing is drawn */
    Font font;
    Allocation *sprites, *wallpaper, *landscape;
} Painter;

typedef struct Canvas {
    Painter *painter;
    Allocation *surface;
    Region clip;
} Canvas;

typedef struct TextStyle {
    Face face;
    uint32_t color;
    bool with_gamma;
} TextStyle;

Canvas canvas_within(const Canvas *canvas, Rect rect);

static inline GdiArea canvas_area(const Canvas *canvas, Rect rect)
{
    return (GdiArea){canvas->surface, rect};
}

/* A rectangle may be empty or inside out, and then nothing is drawn. */
void canvas_draw(const Canvas *canvas, GdiCall call);
void canvas_fill(const Canvas *canvas, Rect rect, uint32_t color);
void canvas_outline(const Canvas *canvas, Rect rect, int32_t width_px, uint32_t color);
void canvas_invert(const Canvas *canvas, Rect rect); /* inverts the colours, but not alpha */
void canvas_sprite(const Canvas *canvas, Rect rect, Sprite sprite);

/* Draws one line of text, from its top left corner. */
void canvas_text(const Canvas *canvas, Point at, TextStyle style, const char *text);

#endif
