#include "traces/language/picture.h"

#include <libdeflate.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "sim/pixel/block_coder.h"
#include "sim/surface.h"

#define DAMAGED "the PNG is damaged (%s); save it again"

enum {
    SIGNATURE_BYTES = 8,
    CHUNK_FRAME_BYTES = 12, /* the length and the type before the data, and the CRC after it */
};

static bool read_header(const Picture *picture, png_image *image, Error *error)
{
    *image = (png_image){.version = PNG_IMAGE_VERSION};
    return png_image_begin_read_from_memory(image, picture->file.bytes, picture->file.byte_count) ||
           FAIL(error, "it is not a PNG (%s); save the picture as one", image->message);
}

/* libpng verifies the image data only as it inflates it, which a run without pixels never does. */
static bool verify_image_data(const Blob *file, Error *error)
{
    for (size_t at = SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= file->byte_count;) {
        const uint8_t *type = file->bytes + at + 4;
        const size_t data_bytes = png_get_uint_32(file->bytes + at);
        const bool is_whole = data_bytes <= file->byte_count - at - CHUNK_FRAME_BYTES;
        if (memcmp(type, "IDAT", 4) == 0 &&
            (!is_whole ||
             libdeflate_crc32(0, type, 4 + data_bytes) != png_get_uint_32(type + 4 + data_bytes))) {
            return FAIL(error, DAMAGED, is_whole ? "IDAT: CRC error" : "it is cut short");
        }
        if (!is_whole || memcmp(type, "IEND", 4) == 0) {
            break;
        }
        at += CHUNK_FRAME_BYTES + data_bytes;
    }
    return true;
}

bool picture_open(const char *text, const char *directory, Picture *picture, Error *error)
{
    png_image image;
    *picture = (Picture){0};
    if (!blob_load(text, directory, &picture->file, error) ||
        !read_header(picture, &image, error)) {
        return false;
    }
    png_image_free(&image);
    if (MAX(image.width, image.height) > SURFACE_MAX_SIDE) {
        return FAIL(error, "the picture is %ux%u; give one of at most %d pixels a side",
                    image.width, image.height, SURFACE_MAX_SIDE);
    }
    picture->size = (Size){image.width, image.height};
    return verify_image_data(&picture->file, error);
}

void picture_close(Picture *picture)
{
    free(picture->file.bytes);
}

bool picture_decode(const Picture *picture, uint8_t *pixels, uint32_t pitch_bytes, Error *error)
{
    png_image image;
    if (!read_header(picture, &image, error)) {
        return false;
    }
    image.format = PNG_FORMAT_BGRA;
    /* Else 16-bit samples would be taken as linear light, which editors do not mean by them. */
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    const bool decoded = png_image_finish_read(&image, NULL, pixels, (png_int_32)pitch_bytes, NULL);
    png_image_free(&image);
    return decoded || FAIL(error, DAMAGED, image.message);
}

void picture_premultiply(const Picture *picture, uint8_t *pixels, uint32_t pitch_bytes)
{
    for (size_t y = 0; y < picture->size.height; y++) {
        uint8_t *pixel = pixels + y * pitch_bytes;
        for (size_t x = 0; x < picture->size.width; x++, pixel += 4) {
            for (size_t channel = 0; pixel[3] < UINT8_MAX && channel < 3; channel++) {
                pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
            }
        }
    }
}

bool picture_compression(const Picture *picture, double *ratio, Error *error)
{
    const uint32_t pitch_bytes = 4 * picture->size.width;
    uint8_t *pixels = malloc((size_t)pitch_bytes * picture->size.height);
    const bool decoded =
        pixels ? picture_decode(picture, pixels, pitch_bytes, error) : FAIL_NO_MEMORY(error);
    if (decoded) {
        *ratio = round(100 * block_coder_ratio(pixels, picture->size)) / 100;
    }
    free(pixels);
    return decoded;
}
