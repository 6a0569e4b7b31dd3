/*
 * JSON as a stream of events, from YAJL. A tree of a million frames would take 500 MB. This adds
 * what YAJL lacks: line numbers, and limits on what it holds in memory.
 */
#ifndef TRACES_CAPTURE_JSON_EVENTS_H
#define TRACES_CAPTURE_JSON_EVENTS_H

#include "traces/capture/capture.h"

typedef enum JsonEvent {
    JSON_EVENT_OBJECT,
    JSON_EVENT_ARRAY,
    JSON_EVENT_SCALAR,
    JSON_EVENT_NULL,
    JSON_EVENT_KEY,
    JSON_EVENT_END, /* of an object or an array */
} JsonEvent;

enum {
    JSON_TEXT_BYTES = 1024
};

/*
 * `text` is a key, a string, a number as it is written, or 0 or 1 for a boolean. It is cut to fit
 * JSON_TEXT_BYTES, and is empty for NaN and for the other events.
 */
typedef bool JsonHandler(void *context, JsonEvent event, const char *text, Error *error);

/* Reads one value, which must be all of the source. `*line` follows the events and any error. */
bool json_events_read(TextReader *source, JsonHandler *handler, void *context, size_t *line,
                      Error *error);

#endif
