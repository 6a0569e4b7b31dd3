/* A capture that is a table: a header, and then a row for each frame or sample. */
#ifndef TRACES_CAPTURE_CSV_FILE_H
#define TRACES_CAPTURE_CSV_FILE_H

#include "traces/capture/reader.h"

/* It consumes the text that it reads. */
bool csv_file_has_header(TextReader *source);

bool csv_file_read(Reader *reader, TextReader *source, Error *error);

#endif
