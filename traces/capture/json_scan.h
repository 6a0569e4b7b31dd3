/*
 * Walks through JSON without building its tree, for which Jansson would take 500 MB for a million
 * frames. A value that is skipped is checked only for balanced brackets and quotes.
 */
#ifndef TRACES_CAPTURE_JSON_SCAN_H
#define TRACES_CAPTURE_JSON_SCAN_H

#include "traces/capture/source.h"

typedef struct JsonScan {
    Source *source;
    size_t line;
    char text[1024]; /* of the latest key or scalar, cut to fit */
} JsonScan;

/* Passes over one value. For a member, `text` is its key until the value is read. */
typedef bool JsonVisit(JsonScan *scan, void *context, Error *error);

/* The next character that is not white space. */
char json_scan_peek(JsonScan *scan);

/* These take null as empty. */
bool json_scan_object(JsonScan *scan, JsonVisit *visit, void *context, Error *error);
bool json_scan_array(JsonScan *scan, JsonVisit *visit, void *context, Error *error);

/* A string's characters, or a number or a word as it is written. Null and NaN are empty. */
bool json_scan_scalar(JsonScan *scan, Error *error);
bool json_scan_skip(JsonScan *scan, Error *error);

#endif
