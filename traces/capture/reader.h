/*
 * What the readers of tables and of JSON share: they put rows into `cells`, and this makes a
 * capture of them. Errors give only the cause; capture.c adds the file and the line.
 */
#ifndef TRACES_CAPTURE_READER_H
#define TRACES_CAPTURE_READER_H

#include "traces/capture/dialect.h"
#include "traces/capture/mangohud.h"
#include "traces/capture/screen.h"

typedef struct Reader {
    const char *name;
    Capture *capture;
    size_t warning_capacity;
    Cells cells; /* its `line` is the one that a failure is reported at */
    Dialect dialect;
    size_t header_line; /* the line of the first header; 0 until it is found */
    Streams streams;
    MangoHud mangohud;
    ScreenVote screen;
    double latest_frame;              /* the last value in the Frame column of FRAPS */
    bool lacks_modes, lacks_gpu_done; /* some header lacked these columns */
    size_t odd_frame_type_line;
    size_t bad_outcome_line, bad_outcome_count;
    Column bad_outcome_column;
} Reader;

/* Takes `cells.header` as the one for the rows that follow. */
bool reader_adopt_header(Reader *reader, Error *error);

/* Parses `cells.row` without adding it to a stream. */
bool reader_parse_row(Reader *reader, StreamKey *key, Entry *entry, Error *error);
bool reader_add(Reader *reader, const StreamKey *key, const Entry *entry, Error *error);

/* Adds a warning. It does nothing for line 0, which stands for "never seen". */
bool reader_warn(Reader *reader, size_t line, Error *error, const char *format, ...)
    PRINTF_LIKE(4, 5);

bool reader_finish(Reader *reader, Error *error);

#endif
