/* Traces taken apart and put together from the manual, with zlib and none of flipsim's code. */
#ifndef TESTS_TRACE_CHUNKS_H
#define TESTS_TRACE_CHUNKS_H

#include "tests/support/harness.h"

enum {
    FILE_HEADER_BYTES = 16,
    PIECE_HEADER_BYTES = 32,
    MAX_PIECES = 256,

    CONTINUES = 1,
    COMMITS = 2,
    LAST = 4,
};

typedef struct Piece {
    uint32_t track, flags;
    uint64_t time_ps;
    char *text;
    size_t end_bytes; /* in the file that it came from */
} Piece;

typedef struct Pieces {
    uint32_t version;
    size_t count;
    Piece items[MAX_PIECES];
} Pieces;

/* Requires a whole trace, with every field as the manual gives it. */
Pieces pieces_read(Path path);
Path pieces_write(const Pieces *pieces, const char *name);
void pieces_free(Pieces *pieces);

/* The first place where a track has this text. It must be there. */
char *pieces_find(const Pieces *pieces, uint32_t track, const char *text);

/* Changes a field of a header, and its checksum to match. */
void header_set(uint8_t *header, size_t header_bytes, size_t at_bytes, uint32_t value);

#endif
