#include "traces/language/picture.h"

#include <png.h>
#include <stdlib.h>

#include "sim/surface.h"
#include "traces/language/blob.h"

static bool decode(png_image *image, const Blob *file, Picture *picture, Error *error)
{
    if (!png_image_begin_read_from_memory(image, file->bytes, file->byte_count)) {
        return FAIL(error, "it is not a PNG (%s); save the picture as one", image->message);
    }
    if (MAX(image->width, image->height) > SURFACE_MAX_SIDE) {
        return FAIL(error, "the picture is %ux%u; give one of at most %d pixels a side",
                    image->width, image->height, SURFACE_MAX_SIDE);
    }
    image->format = PNG_FORMAT_BGRA;
    /* Else 16-bit samples would be taken as linear light, which editors do not mean by them. */
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    *picture =
        (Picture){{image->width, image->height}, calloc((size_t)image->width * image->height, 4)};
    if (!picture->pixels) {
        return FAIL_NO_MEMORY(error);
    }
    return png_image_finish_read(image, NULL, picture->pixels, 0, NULL) ||
           FAIL(error, "the PNG is damaged (%s); save it again", image->message);
}

bool picture_load(const char *text, const char *directory, Picture *picture, Error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    Blob file;
    *picture = (Picture){0};
    const bool loaded =
        blob_load(text, directory, &file, error) && decode(&image, &file, picture, error);
    png_image_free(&image);
    free(file.bytes);
    return loaded;
}

void picture_premultiply(Picture *picture)
{
    const uint8_t *end = picture->pixels + (size_t)picture->size.width * picture->size.height * 4;
    for (uint8_t *pixel = picture->pixels; pixel < end; pixel += 4) {
        for (size_t channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        }
    }
}
