/* Typed members of a JSON object. The first failure is kept, and what follows it does nothing. */
#ifndef TRACES_VECTORS_FIELDS_H
#define TRACES_VECTORS_FIELDS_H

#include <jansson.h>

#include "traces/vectors/vector.h"

typedef struct Fields {
    json_t *object;
    bool failed;
    Error *error;
} Fields;

void fields_fail(Fields *fields, const char *key, const char *problem);

/* A member that is null counts as absent. */
bool fields_have(const Fields *fields, const char *key);

/* Fails for a member that is not among `keys`, which end with NULL, and names the nearest. */
void fields_allow_only(Fields *fields, const char *const *keys);

/* Each of these fails if its member is absent, except for a flag, which is then false. */
int64_t field_integer(Fields *fields, const char *key, int64_t least, int64_t most);
uint64_t field_hex(Fields *fields, const char *key, uint64_t most);
bool field_flag(Fields *fields, const char *key);
uint32_t field_choice(Fields *fields, const char *key, const char *const *words, size_t count);
Point field_point(Fields *fields, const char *key);
Rect field_rect(Fields *fields, const char *key);
void field_bytes(Fields *fields, const char *key, uint8_t *bytes, size_t count);

/*
 * Reads `true`, or a status by its name or its code. It gives "" for `false`, or if the member is
 * absent.
 */
StatusText field_status(Fields *fields, const char *key);

/* The caller frees what these return, also after a failure. */
Rect *field_rects(Fields *fields, const char *key, uint32_t *count);
uint8_t *field_pixels(Fields *fields, const char *key, const VectorSurface *shape);
VectorSurface field_surface(Fields *fields, const char *key);

#endif
