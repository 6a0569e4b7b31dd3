#include "api/values.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "sim/util/array.h"

static bool parse_float(const Parameter *parameter, const char *text, Scope *scope, void *value,
                        Error *error)
{
    const bool is_special = !strcasecmp(text, "nan") || !strcasecmp(text + (*text == '-'), "inf");
    double number = is_special ? strtod(text, NULL) : 0;
    (void)parameter;
    const bool valid =
        is_special || type_real.parse(&(Parameter){.least = -FLT_MAX, .most = FLT_MAX}, text, scope,
                                      &number, error);
    *(float *)value = valid ? (float)number : 0;
    return valid;
}

static bool parse_format(const Parameter *parameter, const char *text, Scope *scope, void *value,
                         Error *error)
{
    const char *name =
        text + (strncasecmp(text, "D3DFMT_", strlen("D3DFMT_")) == 0 ? strlen("D3DFMT_") : 0);
    Suggestion suggestion = {.typed = name};
    FsFormatInfo info;
    if (isdigit((unsigned char)*text)) {
        return type_count.parse(parameter, text, scope, value, error);
    }
    for (uint32_t i = 0; fs_format_at(i, &info) == FS_OK; i++) {
        if (strcasecmp(name, info.name) == 0) {
            *(FsFormat *)value = info.format;
            return true;
        }
        suggestion_offer(&suggestion, info.name);
    }
    return fail_unknown(error, "format", &suggestion, "give one of Direct3D 9's, such as A8R8G8B8");
}

static bool parse_box(const Parameter *parameter, const char *text, Scope *scope, void *value,
                      Error *error)
{
    double numbers[6];
    uint32_t edges[COUNT_OF(numbers)];
    (void)parameter;
    if (!values_read_list(&text, scope, type_box.form, numbers, COUNT_OF(numbers), error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (*text || numbers[i] < 0 || numbers[i] > UINT32_MAX) {
            return FAIL(error, "give %s, none of them negative", type_box.form);
        }
        edges[i] = (uint32_t)numbers[i];
    }
    *(MaybeBox *)value =
        (MaybeBox){{edges[0], edges[1], edges[2], edges[3], edges[4], edges[5]}, true};
    return true;
}

bool api_read_rects(const char *text, Scope *scope, void **rects, uint32_t *count, Error *error)
{
    size_t capacity = 0;
    for (*count = 0;; text++) {
        Rect rect;
        if (!values_read_rect(&text, scope, &rect, error)) {
            return false;
        }
        FsRect *all = array_reserve(*rects, &capacity, (size_t)*count + 1, sizeof *all);
        if (!all) {
            return FAIL_NO_MEMORY(error);
        }
        *rects = all;
        all[(*count)++] = (FsRect){rect.left, rect.top, rect.right, rect.bottom};
        if (*text != ',') {
            return !*text || FAIL(error, "give %s", type_rects.form);
        }
    }
}

static bool parse_rects(const Parameter *parameter, const char *text, Scope *scope, void *value,
                        Error *error)
{
    void *rects = NULL;
    uint32_t count = 0;
    (void)parameter;
    const bool valid = api_read_rects(text, scope, &rects, &count, error);
    free(rects);
    *(const char **)value = text;
    return valid;
}

const ValueType type_float = {"NUMBER", sizeof(float), parse_float};
const ValueType type_d3d_format = {"D3DFORMAT", sizeof(FsFormat), parse_format};
const ValueType type_box = {"LEFT,TOP,RIGHT,BOTTOM,FRONT,BACK", sizeof(MaybeBox), parse_box};
const ValueType type_rects = {"X,Y,WIDTH,HEIGHT,...", sizeof(const char *), parse_rects};
