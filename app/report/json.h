/* The pieces of JSON that the commands share. A builder returns NULL when memory runs out. */
#ifndef APP_REPORT_JSON_H
#define APP_REPORT_JSON_H

#include <jansson.h>

#include "app/report/report.h"

enum {
    JSON_FORMAT_VERSION = 1
};

/* Bytes that are not UTF-8 become question marks. */
json_t *json_from_any_text(const char *text);

json_t *json_from_mode(const VideoTiming *mode);

json_t *json_from_notes(const Notes *notes);

static inline json_t *json_real_if(bool known, double value)
{
    return known ? json_real(value) : json_null();
}

/* Adds to an array or an object. If either value is NULL, both are freed and the result is NULL. */
json_t *json_with_item(json_t *array, json_t *item);
json_t *json_with_member(json_t *object, const char *key, json_t *value);

/* Adds the member that marks an interrupted command's results, as json_with_member() does. */
json_t *json_with_interruption(json_t *document, bool is_interrupted);

/* Writes and frees a document, which may be NULL. */
bool json_write_document(json_t *document, FILE *out, Error *error);

#endif
