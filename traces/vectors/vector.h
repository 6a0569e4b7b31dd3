/* A pixel vector: surfaces, one operation, and perhaps what must come of it. One line of JSON. */
#ifndef TRACES_VECTORS_VECTOR_H
#define TRACES_VECTORS_VECTOR_H

#include "driver/ddi/gdi.h"
#include "driver/ddi/status.h"
#include "sim/pixel_format.h"
#include "sim/util/error.h"

#define VECTOR_FILE_LIMIT_BYTES (512 * MIB)

typedef enum VectorOperation {
    VECTOR_BITBLT,
    VECTOR_COLORFILL,
    VECTOR_ROP3,
    VECTOR_ALPHABLEND,
    VECTOR_STRETCHBLT,
    VECTOR_TRANSPARENTBLT,
    VECTOR_CLEARTYPEBLEND,
    VECTOR_CONVERT,
    VECTOR_DEPTHCOPY,
} VectorOperation;

typedef struct VectorSurface {
    uint32_t width, height;
    PixelFormat format;
    uint8_t *pixels; /* as in memory, without padding */
} VectorSurface;

#define ANY_STATUS "any error"
#define STATUS_CODE_FORMAT "0x%08X"

/* A status's name, its code, or ANY_STATUS. It may be one that flipsim's driver never gives. */
typedef struct StatusText {
    char text[64];
} StatusText;

typedef struct Vector {
    char *name; /* NULL if it has none */
    VectorOperation operation;
    VectorSurface target;
    VectorSurface source; /* without pixels if there is none, or it is the target */
    bool source_is_target;
    Rect source_rect, target_rect;
    Rect *sub_rects;
    uint32_t sub_rect_count;

    uint32_t quarter_turns;
    bool has_color_key;
    uint32_t rop3, color, color2, constant_alpha, mode, gamma;
    bool source_has_alpha, honor_alpha, mirror_x, mirror_y;
    Point alpha_offset;
    uint8_t gamma_row[GDI_GAMMA_WIDTH];

    uint8_t *expected;         /* the target's pixels afterwards; NULL if not given */
    StatusText expected_error; /* empty unless the driver must refuse */
    bool advisory;
    uint32_t tolerance;
    uint64_t mask;
} Vector;

/* Whatever the result, vector_free() follows. The name is read first, so an error can carry it. */
bool vector_parse(Vector *vector, const char *line, size_t length_bytes, Error *error);
void vector_free(Vector *vector);

/* Whether a result meets `expected`. If not, it says how many pixels differ, and the first. */
bool vector_compare(const Vector *vector, const uint8_t *pixels, Error *mismatch);

/* Whether the driver's answer meets `expected_error`. If not, it says how they differ. */
bool vector_compare_status(const Vector *vector, Status status, Error *mismatch);

static inline size_t vector_pixel_count(const VectorSurface *surface)
{
    return (size_t)surface->width * surface->height;
}

/* The hex digits in which a format's pixel is written. */
static inline int vector_pixel_digits(PixelFormat format)
{
    return format_info(format)->pixel_bytes > 4 ? 16 : 8;
}

uint64_t vector_pixel(const uint8_t *pixels, PixelFormat format, size_t index);

#endif
