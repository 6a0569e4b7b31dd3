/* The layout of a trace, which docs/reference/inputs.md describes. Numbers are little-endian. */
#ifndef TRACES_TRACE_FORMAT_H
#define TRACES_TRACE_FORMAT_H

#include "sim/util/base.h"

/* The most text that is read at once: a whole scenario, or a chunk with those that continue it. */
#define LISTING_LIMIT_BYTES (512 * MIB)

enum {
    TRACK_HEADER,    /* the machine */
    TRACK_MAIN,      /* the statements outside every application */
    TRACK_EVENTS,    /* `at` lines, in order of time */
    TRACK_REFRESHES, /* recorded CRCs, in order of time */
    TRACK_FIRST_APPLICATION,
    MAX_PROCESSES = 4096,
    TRACK_LIMIT = TRACK_FIRST_APPLICATION + MAX_PROCESSES,
};

/*
 * As in PNG's signature, these bytes reveal a transfer that changed line ends or dropped the eighth
 * bit.
 */
#define TRACE_MAGIC \
    "\x89"          \
    "FST\r\n\x1a\n"

enum {
    TRACE_VERSION = 1,

    TRACE_MAGIC_BYTES = 8,
    TRACE_VERSION_AT = 8,
    TRACE_CRC_AT = 12, /* of the bytes before it */
    TRACE_HEADER_BYTES = 16,

    CHUNK_HEADER_BYTES = 32,
    CHUNK_MAX_TEXT_BYTES = 1 << 20,
    CHUNK_MAX_PACKED_BYTES = CHUNK_MAX_TEXT_BYTES + (1 << 16),
};

enum {
    CHUNK_CONTINUES = 1 << 0, /* the next chunk has the rest of its text */
    CHUNK_COMMITS = 1 << 1,   /* the chunks so far hold all that a run up to its time needs */
    CHUNK_LAST = 1 << 2,
    CHUNK_ENDED_BY_ITSELF = 1 << 3, /* with CHUNK_LAST: the run finished before any time limit */
    CHUNK_KNOWN_FLAGS = (1 << 4) - 1,
};

typedef struct Chunk {
    uint32_t sequence; /* from 0 */
    uint32_t track, flags;
    uint32_t packed_bytes, text_bytes;
    uint64_t time_ps;
    uint32_t packed_crc32;
} Chunk;

void chunk_encode(const Chunk *chunk, uint8_t bytes[CHUNK_HEADER_BYTES]);

/* False if the header's own CRC is wrong. */
bool chunk_decode(const uint8_t bytes[CHUNK_HEADER_BYTES], Chunk *chunk);

uint32_t trace_crc32(const void *bytes, size_t byte_count);

#endif
