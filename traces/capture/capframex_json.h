/*
 * A CapFrameX session. Each of Runs[].CaptureData is a table, which capframex_run.h describes.
 * A run is a recording of its own, with its own phase of refresh, so each becomes a stream.
 */
#ifndef TRACES_CAPTURE_CAPFRAMEX_JSON_H
#define TRACES_CAPTURE_CAPFRAMEX_JSON_H

#include "traces/capture/capture.h"
#include "traces/capture/reader.h"

bool text_is_json(const char *text);

/* Other JSON, such as a file of vectors, has none of a session's members. */
bool text_is_capframex_json(const char *text);

bool capframex_json_read(Reader *reader, TextReader *source, Error *error);

#endif
