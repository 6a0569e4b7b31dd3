/* The kinds of value that only the C API takes. */
#ifndef API_VALUES_H
#define API_VALUES_H

#include "flipsim/flipsim.h"
#include "traces/language/values.h"

typedef struct MaybeBox {
    FsBox box;
    bool given;
} MaybeBox;

extern const ValueType type_float;      /* float, which may be nan or inf */
extern const ValueType type_d3d_format; /* FsFormat */
extern const ValueType type_box;        /* MaybeBox */
extern const ValueType type_rects;      /* const char *, for api_read_rects() */

/* `*rects` gets an array of FsRect, which the caller frees even after a failure. */
bool api_read_rects(const char *text, Scope *scope, void **rects, uint32_t *count, Error *error);

#endif
