/*
 * The built-in font. An atlas has a strip for each face, and a strip has a cell for each
 * printable ASCII character: its red, green and blue coverage, below a row in which as many pixels
 * are lit as the glyph advances.
 */
#ifndef WORKLOADS_DESKTOP_FONT_ATLAS_H
#define WORKLOADS_DESKTOP_FONT_ATLAS_H

#include "sim/util/rect.h"

typedef enum FontSize {
    FONT_SMALL,
    FONT_MEDIUM,
    FONT_LARGE
} FontSize;

typedef enum Face {
    FACE_SANS,
    FACE_MONO,
    FACE_COUNT
} Face;

enum {
    GLYPH_COUNT = '~' - ' ' + 1,
    GLYPH_MARGIN_PX = 1 /* on each side of the advance, for what the filter spreads */
};

typedef struct FontMetrics {
    int32_t cell_px, line_px;
    uint8_t advances_px[FACE_COUNT][GLYPH_COUNT];
} FontMetrics;

typedef struct Glyph {
    Rect rect; /* in the atlas, with its margins */
    int32_t advance_px;
} Glyph;

/*
 * Fills in the metrics, which start as all zeros, and returns the atlas as B8G8R8A8 for the caller
 * to free. NULL without memory.
 */
uint8_t *font_decode(FontMetrics *font, FontSize size, Size *atlas);

/* A character that the atlas lacks is a question mark. */
Glyph font_glyph(const FontMetrics *font, Face face, char character);
int32_t font_width_px(const FontMetrics *font, Face face, const char *text);

#endif
