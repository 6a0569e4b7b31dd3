/* The kinds of value that statements take, and how each is read and written. */
#ifndef TRACES_LANGUAGE_VALUES_H
#define TRACES_LANGUAGE_VALUES_H

#include "sim/util/rect.h"
#include "sim/util/text_buffer.h"
#include "traces/language/scope.h"

#define LATEST_PS (1000000 * PS_PER_S)

typedef struct Parameter Parameter;

typedef struct ValueType {
    const char *form; /* for the manual; NULL if the choices say it */
    size_t size_bytes;
    bool (*parse)(const Parameter *parameter, const char *text, Scope *scope, void *value,
                  Error *error);

    /* Appends one word that `parse` reads back exactly. NULL if such values are never written. */
    void (*write)(const Parameter *parameter, const void *value, TextBuffer *out);
} ValueType;

/* A list of them ends with no name. */
typedef struct Choice {
    const char *name;
    uint32_t value;
} Choice;

enum {
    POSITIONAL = 1 << 0, /* its name may be left out */
    REQUIRED = 1 << 1,
    SUBJECT = POSITIONAL | REQUIRED,
};

/* A list of them ends with no name. */
struct Parameter {
    const char *name;
    const ValueType *type;
    size_t offset_bytes; /* of its member in the statement's arguments */
    const char *meaning;
    unsigned flags;
    double least, most; /* a number's range; with both 0, whatever its member can hold */
    const Choice *choices;
};

typedef struct MaybePoint {
    Point point;
    bool given;
} MaybePoint;

typedef struct MaybeRect {
    Rect rect;
    bool given;
} MaybeRect;

/*
 * Each comment gives the C type of the member. A formula's value is rounded down where a whole
 * number is needed.
 */
extern const ValueType type_flag;     /* bool */
extern const ValueType type_count;    /* uint32_t */
extern const ValueType type_integer;  /* int32_t */
extern const ValueType type_wide;     /* uint64_t, exact if it is a plain number */
extern const ValueType type_address;  /* the same, but written in hexadecimal */
extern const ValueType type_real;     /* double */
extern const ValueType type_time;     /* uint64_t picoseconds, exact if it is a plain number */
extern const ValueType type_color;    /* uint32_t 0xAARRGGBB */
extern const ValueType type_size;     /* Size */
extern const ValueType type_point;    /* MaybePoint */
extern const ValueType type_rect;     /* MaybeRect */
extern const ValueType type_choice;   /* uint32_t: one of the choices */
extern const ValueType type_code;     /* uint32_t: choices or numbers, joined by | */
extern const ValueType type_format;   /* PixelFormat, with any of the SUPPORT_ bits in `least` */
extern const ValueType type_text;     /* const char *, with its formulas filled in */
extern const ValueType type_verbatim; /* const char * */

/* A name that a statement declares is stored as a Name. One that it uses is looked up. */
extern const ValueType type_new_variable, type_new_surface, type_new_handle;
extern const ValueType type_surface; /* a pointer */
extern const ValueType type_handle;  /* uint64_t; 0 for "none", and no object's for "stale" */

/* Reads `count` whole numbers with commas between them. */
bool values_read_list(const char **text, Scope *scope, const char *form, double *numbers,
                      size_t count, Error *error);

/* "X,Y,WIDTH,HEIGHT". `*text` is left after it. */
bool values_read_rect(const char **text, Scope *scope, Rect *rect, Error *error);

/* Returns the length of the unit s, ms, us, ns or ps, and 0 for any other text. */
uint64_t time_unit_ps(const char *text);

/* NULL if no choice has that value. */
const char *choice_name(const Choice *choices, uint32_t value);

static inline Rect rect_or(MaybeRect maybe, Rect otherwise)
{
    return maybe.given ? maybe.rect : otherwise;
}

#endif
