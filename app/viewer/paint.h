/* Drawing in the window, in points: the same layout at any size and pixel density. */
#ifndef APP_VIEWER_PAINT_H
#define APP_VIEWER_PAINT_H

#include <SDL.h>

#include "workloads/desktop/font_atlas.h"

/* Colours are 0xAARRGGBB. */
#define COLOR_WINDOW 0xff14171cU
#define COLOR_PANEL 0xff1f242cU
#define COLOR_RULE 0xff39414dU
#define COLOR_TEXT 0xffe8ecf2U
#define COLOR_DIM 0xff98a2b3U
#define COLOR_GOOD 0xff4cc38aU
#define COLOR_BUSY 0xfff5a524U
#define COLOR_QUEUED 0xff52a9ffU
#define COLOR_COMPOSITOR 0xffbf7af0U
#define COLOR_BAD 0xffff5d5dU
#define COLOR_BEAM 0xfffff27aU

typedef SDL_FRect Box;

typedef enum TextKind {
    TEXT_BODY,
    TEXT_TITLE,
    TEXT_CODE,
} TextKind;

typedef struct Paint {
    SDL_Renderer *renderer;
    float scale; /* pixels to a point */
    FontMetrics fonts[FONT_LARGE + 1];
    SDL_Texture *glyphs[FONT_LARGE + 1];
} Paint;

/* The renderer owns the textures. */
bool paint_init(Paint *paint, SDL_Renderer *renderer);

void paint_fill(const Paint *paint, Box box, uint32_t color);
void paint_frame(const Paint *paint, Box box, float width, uint32_t color);
void paint_texture(const Paint *paint, SDL_Texture *texture, Box box);

/*
 * Draws an arrowhead from the middle of its base. It points right, or left if the length is
 * negative.
 */
void paint_arrowhead(const Paint *paint, float x, float y, float length, uint32_t color);

/* Draws one line of text from its top left corner, and returns the x coordinate of its end. */
float paint_text(const Paint *paint, float x, float y, TextKind kind, uint32_t color,
                 const char *format, ...) PRINTF_LIKE(6, 7);
float paint_text_width(const Paint *paint, TextKind kind, const char *text);
void paint_centered(const Paint *paint, Box box, uint32_t color, const char *text);

/* Wraps at blanks, and leaves out the lines that do not fit. Returns the bottom of the last. */
float paint_paragraph(const Paint *paint, Box box, TextKind kind, uint32_t color, const char *text);

/* A frame has one colour, wherever it is drawn. */
uint32_t frame_color(uint64_t number);

static inline Box box_inset(Box box, float margin)
{
    return (Box){box.x + margin, box.y + margin, box.w - 2 * margin, box.h - 2 * margin};
}

/* Returns the largest box with the aspect ratio width:height, centred in `box`. */
Box box_fit(Box box, float width, float height);

#endif
