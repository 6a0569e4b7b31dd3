/*
 * What the readers of tables and of JSON share: they put rows into `cells`, and this makes a
 * capture of them. All state causes; capture.c adds the file and the line.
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
    Cells cells; /* whose line is the one to blame for a failure */
    Dialect dialect;
    size_t header_line; /* of the first; 0 before it */
    Streams streams;
    MangoHud mangohud;
    ScreenVote screen;
    double latest_frame;              /* as FRAPS numbers it */
    bool lacks_modes, lacks_gpu_done; /* in any header */
    size_t odd_frame_type_line;
    size_t bad_outcome_line, bad_outcome_count;
    Column bad_outcome_column;
} Reader;

/* Takes `cells.header` as the one for the rows that follow. */
bool reader_adopt_header(Reader *reader, Error *error);

/* Reads `cells.row`, and keeps nothing yet. */
bool reader_parse_row(Reader *reader, StreamKey *key, Entry *entry, Error *error);
bool reader_add(Reader *reader, const StreamKey *key, const Entry *entry, Error *error);

/* Does nothing for line 0, where the thing to warn of was not seen. */
bool reader_warn(Reader *reader, size_t line, Error *error, const char *format, ...)
    PRINTF_LIKE(4, 5);

bool reader_finish(Reader *reader, Error *error);

#endif
