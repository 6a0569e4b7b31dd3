#include "traces/vectors/vector.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "sim/util/endian.h"
#include "sim/util/text.h"
#include "traces/vectors/fields.h"

#define OP(name) (1U << VECTOR_##name)
#define ALL_OPS UINT32_MAX
#define SOURCE_OPS (~(OP(COLORFILL) | OP(CLEARTYPEBLEND)))
#define BLT_OPS (OP(CONVERT) | OP(DEPTHCOPY))

static const char *const operations[] = {"bitblt",         "colorfill",  "rop3",
                                         "alphablend",     "stretchblt", "transparentblt",
                                         "cleartypeblend", "convert",    "depthcopy"};

/* Every field of a vector, and the operations that have it. */
static const struct {
    const char *key;
    uint32_t operations;
} known_fields[] = {
    {"name", ALL_OPS},
    {"op", ALL_OPS},
    {"dst", ALL_OPS},
    {"dst_rect", ALL_OPS},
    {"sub_rects", ALL_OPS},
    {"src", SOURCE_OPS},
    {"src_rect", SOURCE_OPS},
    {"expect", ALL_OPS},
    {"expect_error", ALL_OPS},
    {"check", ALL_OPS},
    {"mask", ALL_OPS},
    {"tolerance", ALL_OPS},
    {"rop3", OP(BITBLT) | OP(COLORFILL) | OP(ROP3)},
    {"color", OP(COLORFILL) | OP(ROP3) | OP(TRANSPARENTBLT) | OP(CLEARTYPEBLEND)},
    {"source_constant_alpha", OP(ALPHABLEND)},
    {"source_has_alpha", OP(ALPHABLEND)},
    {"mode", OP(STRETCHBLT)},
    {"mirror_x", OP(STRETCHBLT) | BLT_OPS},
    {"mirror_y", OP(STRETCHBLT) | BLT_OPS},
    {"honor_alpha", OP(TRANSPARENTBLT)},
    {"alpha", OP(CLEARTYPEBLEND)},
    {"dst_to_alpha_offset", OP(CLEARTYPEBLEND)},
    {"color2", OP(CLEARTYPEBLEND)},
    {"gamma", OP(CLEARTYPEBLEND)},
    {"gamma_row", OP(CLEARTYPEBLEND)},
    {"quarter_turns", BLT_OPS},
    {"color_key", BLT_OPS},
    /* These are notes, which change nothing. */
    {"source", ALL_OPS},
    {"comment", ALL_OPS},
    {"listed_order_safe", ALL_OPS},
};

static void refuse_unknown_fields(Fields *fields)
{
    const char *keys[COUNT_OF(known_fields) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(known_fields); i++) {
        keys[i] = known_fields[i].key;
    }
    fields_allow_only(fields, keys);
    if (json_is_object(json_object_get(fields->object, "source"))) {
        fields_fail(fields, "source", "says where a vector is from; did you mean \"src\"?");
    }
}

/* A field with no effect is refused, because whoever wrote it believes that it is being tested. */
static void refuse_unused(Fields *fields, const char *key, const char *when, const char *what)
{
    char problem[96] = "";
    if (fields_have(fields, key)) {
        text_append(problem, sizeof problem, "has no effect %s %s; remove it", when, what);
        fields_fail(fields, key, problem);
    }
}

static Rect whole(const VectorSurface *surface)
{
    return rect_at(0, 0, surface->width, surface->height);
}

static void read_source(Fields *fields, Vector *vector)
{
    const char *word = json_string_value(json_object_get(fields->object, "src"));
    vector->source_is_target = word && strcmp(word, "same") == 0;
    if (!vector->source_is_target) {
        vector->source = field_surface(fields, "src");
    }
    vector->source_rect = fields_have(fields, "src_rect")
                              ? field_rect(fields, "src_rect")
                              : whole(vector->source_is_target ? &vector->target : &vector->source);
}

static void read_target(Fields *fields, Vector *vector)
{
    vector->target = field_surface(fields, "dst");
    vector->target_rect =
        fields_have(fields, "dst_rect") ? field_rect(fields, "dst_rect") : whole(&vector->target);
    if (fields_have(fields, "sub_rects")) {
        vector->sub_rects = field_rects(fields, "sub_rects", &vector->sub_rect_count);
        return;
    }
    vector->sub_rects = malloc(sizeof *vector->sub_rects);
    if (vector->sub_rects) {
        *vector->sub_rects = rect_intersection(vector->target_rect, whole(&vector->target));
        vector->sub_rect_count = !rect_is_empty(*vector->sub_rects);
    } else {
        fields_fail(fields, "dst_rect", "cannot be read: " NO_MEMORY_TEXT);
    }
}

static uint32_t field_color(Fields *fields, const char *key)
{
    return low_dword(field_hex(fields, key, UINT32_MAX));
}

static uint32_t field_byte(Fields *fields, const char *key)
{
    return (uint32_t)field_integer(fields, key, 0, UINT8_MAX);
}

/* For a field that counts by being there, whatever it holds, unless that is false. */
static bool is_given(const Fields *fields, const char *key)
{
    return fields_have(fields, key) && !json_is_false(json_object_get(fields->object, key));
}

static void read_text(Fields *fields, Vector *vector)
{
    vector->source = field_surface(fields, "alpha");
    vector->alpha_offset = field_point(fields, "dst_to_alpha_offset");
    vector->color = field_color(fields, "color");
    vector->color2 = fields_have(fields, "color2") ? field_color(fields, "color2") : vector->color;
    vector->gamma = (uint32_t)field_integer(fields, "gamma", 0, UINT32_MAX);
    if (vector->gamma < GDI_GAMMA_ROWS) {
        field_bytes(fields, "gamma_row", vector->gamma_row, sizeof vector->gamma_row);
    } else if (vector->gamma == UINT32_MAX) {
        refuse_unused(fields, "gamma_row", "without", "a gamma from 0 to 15");
    }
}

static void read_arguments(Fields *fields, Vector *vector)
{
    static const char *const modes[] = {"BLACKONWHITE", "WHITEONBLACK", "COLORONCOLOR", "HALFTONE"};
    switch (vector->operation) {
    case VECTOR_BITBLT:
        vector->rop3 = field_byte(fields, "rop3");
        break;
    case VECTOR_COLORFILL:
    case VECTOR_ROP3:
        vector->rop3 = field_byte(fields, "rop3");
        vector->color = field_color(fields, "color");
        break;
    case VECTOR_ALPHABLEND:
        vector->constant_alpha = field_byte(fields, "source_constant_alpha");
        vector->source_has_alpha = field_flag(fields, "source_has_alpha");
        break;
    case VECTOR_STRETCHBLT:
        vector->mode = GDI_BLACKONWHITE + field_choice(fields, "mode", modes, COUNT_OF(modes));
        vector->mirror_x = field_flag(fields, "mirror_x");
        vector->mirror_y = field_flag(fields, "mirror_y");
        break;
    case VECTOR_TRANSPARENTBLT:
        vector->color = field_color(fields, "color");
        vector->honor_alpha = field_flag(fields, "honor_alpha");
        break;
    case VECTOR_CLEARTYPEBLEND:
        read_text(fields, vector);
        break;
    case VECTOR_CONVERT:
    case VECTOR_DEPTHCOPY:
        vector->quarter_turns = fields_have(fields, "quarter_turns")
                                    ? (uint32_t)field_integer(fields, "quarter_turns", 0, 3)
                                    : 0;
        vector->mirror_x = field_flag(fields, "mirror_x");
        vector->mirror_y = field_flag(fields, "mirror_y");
        vector->has_color_key = is_given(fields, "color_key");
        break;
    }
}

static void read_expectations(Fields *fields, Vector *vector)
{
    enum {
        EXACT,
        TOLERANCE,
        ADVISORY
    };
    static const char *const checks[] = {"exact", "tolerance", "advisory"};
    const uint32_t check = fields_have(fields, "check")
                               ? field_choice(fields, "check", checks, COUNT_OF(checks))
                               : EXACT;
    vector->advisory = check == ADVISORY;
    vector->tolerance =
        fields_have(fields, "tolerance") ? field_byte(fields, "tolerance") : check == TOLERANCE;
    vector->mask = fields_have(fields, "mask") ? field_hex(fields, "mask", UINT64_MAX) : UINT64_MAX;
    vector->expected_error = field_status(fields, "expect_error");
    if (!fields_have(fields, "expect") || fields->failed) {
        return;
    }
    if (*vector->expected_error.text) {
        refuse_unused(fields, "expect", "beside", "\"expect_error\"");
    }
    const uint32_t pixel_bits = 8 * format_info(vector->target.format)->pixel_bytes;
    if (vector->mask << (64 - pixel_bits) == 0) {
        fields_fail(fields, "mask", "leaves no bit to compare; set the bits that must agree");
    }
    vector->expected = field_pixels(fields, "expect", &vector->target);
}

static void read_vector(Fields *fields, Vector *vector)
{
    const char *name = json_string_value(json_object_get(fields->object, "name"));
    vector->name = name ? strdup(name) : NULL;
    if (fields_have(fields, "name") && !vector->name) {
        fields_fail(fields, "name", name ? "cannot be read: " NO_MEMORY_TEXT : "must be a string");
    }
    refuse_unknown_fields(fields);
    vector->operation =
        (VectorOperation)field_choice(fields, "op", operations, COUNT_OF(operations));
    const uint32_t operation_bit = 1U << vector->operation;
    for (size_t i = 0; i < COUNT_OF(known_fields); i++) {
        if (!(known_fields[i].operations & operation_bit)) {
            refuse_unused(fields, known_fields[i].key, "in", operations[vector->operation]);
        }
    }
    read_target(fields, vector);
    if (vector->operation == VECTOR_ROP3 && !fields_have(fields, "src")) {
        refuse_unused(fields, "src_rect", "without", "\"src\"");
    } else if (operation_bit & SOURCE_OPS) {
        read_source(fields, vector);
    }
    read_arguments(fields, vector);
    read_expectations(fields, vector);
}

bool vector_parse(Vector *vector, const char *line, size_t length_bytes, Error *error)
{
    *vector = (Vector){0};
    json_error_t problem;
    json_t *document = json_loadb(line, length_bytes, JSON_REJECT_DUPLICATES, &problem);
    Fields fields = {document, !json_is_object(document), error};
    if (!document) {
        error_set(error, "bad JSON at column %d: %s; write each vector as one object on one line",
                  problem.column, problem.text);
    } else if (fields.failed) {
        error_set(error, "this is a JSON array; write each vector as one object on one line");
    } else {
        read_vector(&fields, vector);
    }
    json_decref(document);
    return !fields.failed;
}

void vector_free(Vector *vector)
{
    free(vector->name);
    free(vector->target.pixels);
    free(vector->source.pixels);
    free(vector->sub_rects);
    free(vector->expected);
}

uint64_t vector_pixel(const uint8_t *pixels, PixelFormat format, size_t index)
{
    const size_t pixel_bytes = format_info(format)->pixel_bytes;
    return load_le(pixels + index * pixel_bytes, pixel_bytes);
}

static bool is_close(const Vector *vector, uint64_t actual, uint64_t expected)
{
    bool close = true;
    actual &= vector->mask;
    expected &= vector->mask;
    for (; actual != expected; actual >>= 8, expected >>= 8) {
        close &= (uint32_t)abs((int)(actual & 0xff) - (int)(expected & 0xff)) <= vector->tolerance;
    }
    return close;
}

static bool is_written(const Vector *vector, Rect pixel)
{
    for (uint32_t i = 0; i < vector->sub_rect_count; i++) {
        if (rect_contains(vector->sub_rects[i], pixel)) {
            return true;
        }
    }
    return false;
}

bool vector_compare(const Vector *vector, const uint8_t *pixels, Error *mismatch)
{
    const VectorSurface *target = &vector->target;
    const int digits = vector_pixel_digits(target->format);
    size_t wrong = 0;
    for (size_t i = 0; i < vector_pixel_count(target); i++) {
        const Rect pixel =
            rect_at((int32_t)(i % target->width), (int32_t)(i / target->width), 1, 1);
        const uint64_t actual = vector_pixel(pixels, target->format, i);
        const uint64_t expected = vector_pixel(vector->expected, target->format, i);
        /* Mask and tolerance apply only to the pixels that the operation may write. */
        const bool right =
            actual == expected || (is_close(vector, actual, expected) && is_written(vector, pixel));
        if (!right && wrong++ == 0) {
            error_set(mismatch, "(%d, %d), which is %0*" PRIx64 " and should be %0*" PRIx64,
                      pixel.left, pixel.top, digits, actual, digits, expected);
        }
    }
    if (wrong > 0) {
        error_prefix(mismatch, "%zu of %zu pixels differ, the first at ", wrong,
                     vector_pixel_count(target));
    }
    return wrong == 0;
}

bool vector_compare_status(const Vector *vector, Status status, Error *mismatch)
{
    const char *expected = vector->expected_error.text;
    if (status == STATUS_SUCCESS) {
        return FAIL(mismatch, "it should have been refused");
    }
    if (strcmp(expected, ANY_STATUS) == 0) {
        return (status != STATUS_NO_MEMORY && status != STATUS_GRAPHICS_NO_VIDEO_MEMORY &&
                status != E_OUTOFMEMORY) ||
               FAIL(mismatch, "memory ran out before the driver could judge it");
    }
    StatusText code = {""};
    text_append(code.text, sizeof code.text, STATUS_CODE_FORMAT, (unsigned)status);
    return strcasecmp(expected, status_name(status)) == 0 || strcmp(expected, code.text) == 0 ||
           FAIL(mismatch, "it was refused with %s (%s), not %s", status_name(status), code.text,
                expected);
}
