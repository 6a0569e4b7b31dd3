#include "app/viewer/paint.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/util/endian.h"

#define LINE_SPACING 1.34F

static const float atlas_px[] = {[FONT_SMALL] = 12, [FONT_MEDIUM] = 17, [FONT_LARGE] = 32};

/* A font, and how much its glyphs are to be scaled. */
typedef struct Type {
    FontSize size;
    Face face;
    float zoom;
} Type;

/* The atlas has a coverage for each subpixel, of which the middle one will do for all. */
static SDL_Texture *create_glyphs(SDL_Renderer *renderer, FontMetrics *font, FontSize size)
{
    Size atlas = {0};
    uint8_t *pixels = font_decode(font, size, &atlas);
    SDL_Texture *texture =
        pixels ? SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STATIC,
                                   (int)atlas.width, (int)atlas.height)
               : NULL;
    for (size_t i = 0; texture && i < (size_t)atlas.width * atlas.height; i++) {
        const bool is_ruler = i / atlas.width % (size_t)(font->line_px + 1) == 0;
        store_le32(pixels + 4 * i, (is_ruler ? 0 : (uint32_t)pixels[4 * i + 1] << 24) | 0xffffff);
    }
    if (texture) {
        SDL_UpdateTexture(texture, NULL, pixels, (int)atlas.width * 4);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
    free(pixels);
    return texture;
}

bool paint_init(Paint *paint, SDL_Renderer *renderer)
{
    bool loaded = true;
    *paint = (Paint){renderer, .scale = 1};
    for (FontSize size = FONT_SMALL; loaded && size <= FONT_LARGE; size++) {
        paint->glyphs[size] = create_glyphs(renderer, &paint->fonts[size], size);
        loaded = paint->glyphs[size] != NULL;
    }
    return loaded;
}

static SDL_Color to_sdl(uint32_t color)
{
    return (SDL_Color){(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color,
                       (Uint8)(color >> 24)};
}

/* Rounds a box to whole pixels. A box that is not empty stays at least one pixel wide and high. */
static SDL_Rect to_pixels(const Paint *paint, Box box)
{
    const int left = (int)lroundf(box.x * paint->scale);
    const int top = (int)lroundf(box.y * paint->scale);
    const int right = (int)lroundf((box.x + box.w) * paint->scale);
    const int bottom = (int)lroundf((box.y + box.h) * paint->scale);
    return (SDL_Rect){left, top, MAX(right - left, box.w > 0), MAX(bottom - top, box.h > 0)};
}

void paint_fill(const Paint *paint, Box box, uint32_t color)
{
    const SDL_Rect rect = to_pixels(paint, box);
    const SDL_Color parts = to_sdl(color);
    if (rect.w > 0 && rect.h > 0) {
        SDL_SetRenderDrawBlendMode(paint->renderer,
                                   parts.a == UINT8_MAX ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(paint->renderer, parts.r, parts.g, parts.b, parts.a);
        SDL_RenderFillRect(paint->renderer, &rect);
    }
}

void paint_frame(const Paint *paint, Box box, float width, uint32_t color)
{
    paint_fill(paint, (Box){box.x, box.y, box.w, width}, color);
    paint_fill(paint, (Box){box.x, box.y + box.h - width, box.w, width}, color);
    paint_fill(paint, (Box){box.x, box.y, width, box.h}, color);
    paint_fill(paint, (Box){box.x + box.w - width, box.y, width, box.h}, color);
}

void paint_texture(const Paint *paint, SDL_Texture *texture, Box box)
{
    const SDL_Rect rect = to_pixels(paint, box);
    if (texture) {
        SDL_RenderCopy(paint->renderer, texture, NULL, &rect);
    }
}

void paint_arrowhead(const Paint *paint, float x, float y, float length, uint32_t color)
{
    const int columns = (int)lroundf(fabsf(length) * paint->scale);
    for (int column = 0; column < columns; column++) {
        const float share = (float)column / (float)columns;
        const float half = fabsf(length) * 0.6F * (1 - share);
        paint_fill(paint,
                   (Box){x + length * share - (length < 0 ? 1 / paint->scale : 0), y - half,
                         1 / paint->scale, 2 * half},
                   color);
    }
}

static float points_of(TextKind kind)
{
    return atlas_px[kind == TEXT_TITLE ? FONT_MEDIUM : FONT_SMALL];
}

/* An atlas that is nearly right is used as it is, which keeps it sharp. */
static Type type_for(const Paint *paint, TextKind kind)
{
    const float wanted_px = points_of(kind) * paint->scale;
    FontSize size = FONT_SMALL;
    while (size < FONT_LARGE && atlas_px[size] * 1.1F < wanted_px) {
        size++;
    }
    const float zoom = wanted_px / atlas_px[size];
    return (Type){size, kind == TEXT_CODE ? FACE_MONO : FACE_SANS,
                  zoom > 0.99F && zoom < 1.1F ? 1 : zoom};
}

static bool continues_a_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static float width_of(const Paint *paint, TextKind kind, const char *text, size_t length)
{
    const Type type = type_for(paint, kind);
    int32_t width_px = 0;
    for (size_t i = 0; i < length; i++) {
        width_px += continues_a_character(text[i])
                        ? 0
                        : font_glyph(&paint->fonts[type.size], type.face, text[i]).advance_px;
    }
    return (float)width_px * type.zoom / paint->scale;
}

float paint_text_width(const Paint *paint, TextKind kind, const char *text)
{
    return width_of(paint, kind, text, strlen(text));
}

float paint_text(const Paint *paint, float x, float y, TextKind kind, uint32_t color,
                 const char *format, ...)
{
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Type type = type_for(paint, kind);
    const SDL_Color parts = to_sdl(color);
    float x_px = roundf(x * paint->scale);
    SDL_SetTextureColorMod(paint->glyphs[type.size], parts.r, parts.g, parts.b);
    for (const char *next = text; *next; next++) {
        const Glyph glyph = font_glyph(&paint->fonts[type.size], type.face, *next);
        const SDL_Rect from = {glyph.rect.left, glyph.rect.top, (int)rect_width(glyph.rect),
                               (int)rect_height(glyph.rect)};
        const SDL_FRect to = {roundf(x_px - GLYPH_MARGIN_PX * type.zoom), roundf(y * paint->scale),
                              roundf((float)from.w * type.zoom), roundf((float)from.h * type.zoom)};
        if (!continues_a_character(*next)) {
            SDL_RenderCopyF(paint->renderer, paint->glyphs[type.size], &from, &to);
            x_px += (float)glyph.advance_px * type.zoom;
        }
    }
    return x_px / paint->scale;
}

void paint_centered(const Paint *paint, Box box, uint32_t color, const char *text)
{
    paint_text(paint, box.x + (box.w - paint_text_width(paint, TEXT_BODY, text)) / 2,
               box.y + (box.h - points_of(TEXT_BODY) * LINE_SPACING) / 2, TEXT_BODY, color, "%s",
               text);
}

float paint_paragraph(const Paint *paint, Box box, TextKind kind, uint32_t color, const char *text)
{
    const float line = points_of(kind) * LINE_SPACING;
    while (*text && box.h > line - 1) {
        size_t length = strcspn(text, " ");
        while (text[length]) {
            const size_t longer = length + 1 + strcspn(text + length + 1, " ");
            if (width_of(paint, kind, text, longer) > box.w) {
                break;
            }
            length = longer;
        }
        paint_text(paint, box.x, box.y, kind, color, "%.*s", (int)length, text);
        text += length + (text[length] == ' ');
        box.y += line;
        box.h -= line;
    }
    return box.y;
}

uint32_t frame_color(uint64_t number)
{
    static const uint32_t colors[] = {0xff5ec8f2, 0xfff2c14e, 0xff7fd67f,
                                      0xfff78fb3, 0xffa0a8ff, 0xfff2994a};
    return colors[number % COUNT_OF(colors)];
}

Box box_fit(Box box, float width, float height)
{
    const float zoom = fminf(box.w / width, box.h / height);
    return (Box){box.x + (box.w - width * zoom) / 2, box.y + (box.h - height * zoom) / 2,
                 width * zoom, height * zoom};
}
