#include "workloads/desktop/font.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

static const uint8_t small_png[] = {
#include "atlas12.inc"
};
static const uint8_t medium_png[] = {
#include "atlas17.inc"
};
static const uint8_t large_png[] = {
#include "atlas32.inc"
};

static const struct {
    const uint8_t *png;
    size_t png_bytes;
} atlases[] = {
    [FONT_SMALL] = {small_png, sizeof small_png},
    [FONT_MEDIUM] = {medium_png, sizeof medium_png},
    [FONT_LARGE] = {large_png, sizeof large_png},
};

enum {
    TEXT_GAMMA_ROW = 4
};

static double row_gamma(uint32_t row)
{
    return 1 + row / 10.0;
}

static uint8_t raised(uint32_t level, double exponent)
{
    return (uint8_t)lround(255 * pow(level / 255.0, exponent));
}

static Status create_gamma_table(Font *font, Gdi *gdi)
{
    uint8_t rows[GDI_GAMMA_ROWS * GDI_GAMMA_WIDTH];
    for (uint32_t row = 0; row < GDI_GAMMA_ROWS; row++) {
        uint8_t *forward = rows + (size_t)row * GDI_GAMMA_WIDTH;
        uint8_t *inverse = forward + GDI_GAMMA_WIDTH / 2;
        for (uint32_t level = 0; level <= UINT8_MAX; level++) {
            forward[level] = raised(level, row_gamma(row));
            inverse[level] = raised(level, 1 / row_gamma(row));
        }
    }
    return gdi_create_gamma_table(gdi, rows, &font->gamma_table);
}

static void measure(FontMetrics *font, const png_image *image, const uint8_t *pixels)
{
    const uint32_t cell_px = image->width / GLYPH_COUNT;
    const uint32_t strip_px = image->height / FACE_COUNT;
    font->cell_px = (int32_t)cell_px;
    font->line_px = (int32_t)strip_px - 1;
    for (size_t face = 0; face < FACE_COUNT; face++) {
        const uint8_t *ruler = pixels + face * strip_px * image->width * 4;
        for (size_t glyph = 0; glyph < GLYPH_COUNT; glyph++) {
            for (size_t x = 0; x < cell_px; x++) {
                if (ruler[(glyph * cell_px + x) * 4]) {
                    font->advances_px[face][glyph]++;
                }
            }
        }
    }
}

uint8_t *font_decode(FontMetrics *font, FontSize size, Size *atlas)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t *pixels = NULL;
    if (png_image_begin_read_from_memory(&image, atlases[size].png, atlases[size].png_bytes)) {
        image.format = PNG_FORMAT_BGRA;
        pixels = malloc((size_t)image.width * image.height * 4);
    }
    /* The file is compiled in, so only a lack of memory can keep it from decoding. */
    if (pixels && png_image_finish_read(&image, NULL, pixels, 0, NULL)) {
        measure(font, &image, pixels);
        *atlas = (Size){image.width, image.height};
        return pixels;
    }
    png_image_free(&image);
    free(pixels);
    return NULL;
}

Status font_load(Font *font, Gdi *gdi, FontSize size)
{
    Size atlas = {0};
    uint8_t *pixels = font_decode(&font->metrics, size, &atlas);
    Status status = pixels ? gdi_create_surface(gdi, GDI_SURFACE_TEXTURE, atlas.width, atlas.height,
                                                FORMAT_B8G8R8A8, &font->atlas)
                           : STATUS_NO_MEMORY;
    if (status == STATUS_SUCCESS) {
        status = gdi_upload(gdi, font->atlas, pixels);
    }
    free(pixels);
    return status == STATUS_SUCCESS ? create_gamma_table(font, gdi) : status;
}

void font_release(Font *font)
{
    allocation_release(font->atlas);
    allocation_release(font->gamma_table);
}

Glyph font_glyph(const FontMetrics *font, Face face, char character)
{
    const int32_t index = (character >= ' ' && character <= '~' ? character : '?') - ' ';
    const int32_t advance_px = font->advances_px[face][index];
    const int32_t left = index * font->cell_px;
    const int32_t top = (int32_t)face * (font->line_px + 1) + 1;
    return (Glyph){{left, top, left + advance_px + 2 * GLYPH_MARGIN_PX, top + font->line_px},
                   advance_px};
}

int32_t font_width_px(const FontMetrics *font, Face face, const char *text)
{
    int32_t width_px = 0;
    for (; *text; text++) {
        width_px += font_glyph(font, face, *text).advance_px;
    }
    return width_px;
}

GdiText font_ink(const Font *font, uint32_t color, bool with_gamma)
{
    if (!with_gamma) {
        return (GdiText){color, color, GDI_NO_GAMMA, NULL};
    }
    uint32_t corrected = color & 0xff000000;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        corrected |= (uint32_t)raised(color >> shift & 0xff, row_gamma(TEXT_GAMMA_ROW)) << shift;
    }
    return (GdiText){corrected, color, TEXT_GAMMA_ROW, font->gamma_table};
}
