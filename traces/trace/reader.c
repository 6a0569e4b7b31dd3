#include "traces/trace/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/util/endian.h"
#include "sim/util/file_start.h"
#include "traces/language/values.h"
#include "traces/trace/format.h"

enum {
    SIGNATURE_BYTES = 4 /* the start of the magic, which survives a change of line ends */
};

struct Trace {
    const char *name;
    TraceEnd end;
    int descriptor;
    uint64_t file_bytes;
    uint64_t committed_bytes;
    struct libdeflate_decompressor *inflater;
    uint8_t packed[CHUNK_MAX_PACKED_BYTES];
};

/* How far the check of the chunks has come. */
typedef struct ChunkScan {
    uint64_t offset_bytes;
    Chunk previous;
    uint32_t count;
    uint64_t listing_bytes;
} ChunkScan;

bool trace_is_at(const char *path)
{
    char start[SIGNATURE_BYTES];
    size_t byte_count = 0;
    return file_read_start(path, start, sizeof start, &byte_count) && byte_count == sizeof start &&
           memcmp(start, TRACE_MAGIC, sizeof start) == 0;
}

static bool read_at(const Trace *trace, uint64_t offset_bytes, void *into, size_t byte_count,
                    Error *error)
{
    const ssize_t got_bytes = pread(trace->descriptor, into, byte_count, (off_t)offset_bytes);
    return (size_t)got_bytes == byte_count ||
           FAIL(error, "%.200s: cannot read it: %s", trace->name,
                got_bytes < 0 ? strerror(errno) : "it has become shorter");
}

static bool fail_corrupt(const Trace *trace, uint64_t offset_bytes, const char *cause, Error *error)
{
    return FAIL(error, "%.200s: the trace is corrupt at byte %" PRIu64 ": %s; get another copy%s",
                trace->name, offset_bytes, cause,
                trace->committed_bytes > 0 ? ", or cut it off there to replay what comes before"
                                           : "");
}

static bool check_header(const Trace *trace, Error *error)
{
    const char *name = trace->name;
    uint8_t header[TRACE_HEADER_BYTES];
    if (trace->file_bytes < sizeof header) {
        return FAIL(error, "%.200s: the trace ends within its header; record it again", name);
    }
    if (!read_at(trace, 0, header, sizeof header, error)) {
        return false;
    }
    if (memcmp(header, TRACE_MAGIC, TRACE_MAGIC_BYTES) != 0) {
        return FAIL(error,
                    "%.200s: it is not a trace, or was copied as text; copy it again as binary",
                    name);
    }
    const uint32_t version = load_le32(header + TRACE_VERSION_AT);
    if (version == 0 || load_le32(header + TRACE_CRC_AT) != trace_crc32(header, TRACE_CRC_AT)) {
        return fail_corrupt(trace, 0, "its header's checksum is wrong", error);
    }
    return version <= TRACE_VERSION || FAIL(error,
                                            "%.200s: the trace is of version %u, and this flipsim "
                                            "reads up to %d; use a newer flipsim",
                                            name, version, TRACE_VERSION);
}

/* Returns NULL if the chunk may follow the previous one, and otherwise what is wrong. */
static const char *chunk_fault(const ChunkScan *scan, const Chunk *chunk)
{
    const bool continued = scan->count > 0 && scan->previous.flags & CHUNK_CONTINUES;
    if (chunk->sequence != scan->count || chunk->time_ps < scan->previous.time_ps ||
        (continued && chunk->track != scan->previous.track)) {
        return "a chunk is missing, or out of order";
    }
    if (chunk->track >= TRACK_LIMIT || chunk->flags & ~(uint32_t)CHUNK_KNOWN_FLAGS ||
        chunk->time_ps > LATEST_PS ||
        (chunk->flags & CHUNK_CONTINUES && chunk->flags != CHUNK_CONTINUES) ||
        (chunk->flags & CHUNK_LAST && !(chunk->flags & CHUNK_COMMITS))) {
        return "a chunk has a track, flags or a time that there cannot be";
    }
    if (chunk->text_bytes > CHUNK_MAX_TEXT_BYTES || chunk->packed_bytes > CHUNK_MAX_PACKED_BYTES) {
        return "a chunk is larger than the 1 MiB that the format allows";
    }
    return scan->listing_bytes + chunk->text_bytes > LISTING_LIMIT_BYTES
               ? "a block is larger than the 512 MiB that the format allows"
               : NULL;
}

/* A crash may leave a file's last blocks as zeros. */
static bool is_blank_from(Trace *trace, uint64_t offset_bytes)
{
    Error unused;
    for (size_t count = 0; offset_bytes < trace->file_bytes; offset_bytes += count) {
        count = (size_t)MIN(trace->file_bytes - offset_bytes, sizeof trace->packed);
        if (!read_at(trace, offset_bytes, trace->packed, count, &unused) || trace->packed[0] != 0 ||
            memcmp(trace->packed, trace->packed + 1, count - 1) != 0) {
            return false;
        }
    }
    return true;
}

/* `*is_whole` is false where the file ends first. */
static bool check_chunk(Trace *trace, const ChunkScan *scan, Chunk *chunk, bool *is_whole,
                        Error *error)
{
    const uint64_t payload_at = scan->offset_bytes + CHUNK_HEADER_BYTES;
    uint8_t header[CHUNK_HEADER_BYTES];
    *is_whole = false;
    if (payload_at > trace->file_bytes) {
        return true;
    }
    if (!read_at(trace, scan->offset_bytes, header, sizeof header, error)) {
        return false;
    }
    if (!chunk_decode(header, chunk)) {
        return is_blank_from(trace, payload_at - 4) ||
               fail_corrupt(trace, scan->offset_bytes, "a chunk header's checksum is wrong", error);
    }
    const char *fault = chunk_fault(scan, chunk);
    const uint64_t end_bytes = payload_at + chunk->packed_bytes;
    if (fault || end_bytes > trace->file_bytes) {
        return !fault || fail_corrupt(trace, scan->offset_bytes, fault, error);
    }
    if (!read_at(trace, payload_at, trace->packed, chunk->packed_bytes, error)) {
        return false;
    }
    *is_whole = trace_crc32(trace->packed, chunk->packed_bytes) == chunk->packed_crc32;
    return *is_whole || (!(chunk->flags & CHUNK_LAST) && is_blank_from(trace, end_bytes - 4)) ||
           fail_corrupt(trace, scan->offset_bytes, "a chunk's checksum is wrong", error);
}

static bool check_chunks(Trace *trace, Error *error)
{
    ChunkScan scan = {.offset_bytes = TRACE_HEADER_BYTES};
    while (!(scan.previous.flags & CHUNK_LAST)) {
        Chunk chunk;
        bool is_whole = false;
        if (!check_chunk(trace, &scan, &chunk, &is_whole, error)) {
            return false;
        }
        if (!is_whole) {
            trace->end.is_cut_short = true;
            return trace->committed_bytes > 0 ||
                   FAIL(error,
                        "%.200s: the trace ends before its machine is whole; record it again",
                        trace->name);
        }
        scan = (ChunkScan){
            scan.offset_bytes + CHUNK_HEADER_BYTES + chunk.packed_bytes, chunk, scan.count + 1,
            chunk.flags & CHUNK_CONTINUES ? scan.listing_bytes + chunk.text_bytes : 0};
        if (chunk.flags & CHUNK_COMMITS) {
            trace->committed_bytes = scan.offset_bytes;
            trace->end.time_ps = chunk.flags & CHUNK_ENDED_BY_ITSELF ? NEVER_PS : chunk.time_ps;
        }
    }
    return scan.offset_bytes == trace->file_bytes ||
           fail_corrupt(trace, scan.offset_bytes, "something follows its last chunk", error);
}

static bool inflate_chunk(Trace *trace, const Chunk *chunk, uint64_t offset_bytes, TextBuffer *text,
                          Error *error)
{
    char *into = text_buffer_extend(text, chunk->text_bytes);
    if (!into) {
        return FAIL_NO_MEMORY(error);
    }
    return read_at(trace, offset_bytes + CHUNK_HEADER_BYTES, trace->packed, chunk->packed_bytes,
                   error) &&
           ((libdeflate_zlib_decompress(trace->inflater, trace->packed, chunk->packed_bytes, into,
                                        chunk->text_bytes, NULL) == LIBDEFLATE_SUCCESS &&
             !memchr(into, '\0', chunk->text_bytes)) ||
            fail_corrupt(trace, offset_bytes, "a chunk does not hold the text that it says",
                         error));
}

bool trace_read(Trace *trace, uint32_t track, uint64_t *position, TextBuffer *text, Error *error)
{
    *position = MAX(*position, TRACE_HEADER_BYTES);
    while (*position < trace->committed_bytes) {
        const uint64_t offset_bytes = *position;
        uint8_t header[CHUNK_HEADER_BYTES];
        Chunk chunk;
        if (!read_at(trace, offset_bytes, header, sizeof header, error)) {
            return false;
        }
        if (!chunk_decode(header, &chunk) || chunk.packed_bytes > CHUNK_MAX_PACKED_BYTES ||
            chunk.text_bytes > CHUNK_MAX_TEXT_BYTES) {
            return fail_corrupt(trace, offset_bytes, "it has changed since it was opened", error);
        }
        *position += CHUNK_HEADER_BYTES + chunk.packed_bytes;
        if (chunk.track == track && !inflate_chunk(trace, &chunk, offset_bytes, text, error)) {
            return false;
        }
        if (chunk.track == track && !(chunk.flags & CHUNK_CONTINUES)) {
            break;
        }
    }
    return true;
}

void trace_close(Trace *trace)
{
    if (!trace) {
        return;
    }
    if (trace->descriptor >= 0) {
        close(trace->descriptor);
    }
    libdeflate_free_decompressor(trace->inflater);
    free(trace);
}

static bool open_file(Trace *trace, Error *error)
{
    struct stat status;
    trace->descriptor = open(trace->name, O_RDONLY | O_CLOEXEC);
    if (trace->descriptor < 0 || fstat(trace->descriptor, &status) != 0) {
        return FAIL(error, "%.200s: cannot read it: %s", trace->name, strerror(errno));
    }
    trace->file_bytes = (uint64_t)status.st_size;
    trace->inflater = libdeflate_alloc_decompressor();
    return trace->inflater || FAIL_NO_MEMORY(error);
}

Trace *trace_open(const char *path, TraceEnd *end, Error *error)
{
    Trace *trace = calloc(1, sizeof *trace);
    if (!trace) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    trace->name = path;
    if (!open_file(trace, error) || !check_header(trace, error) || !check_chunks(trace, error)) {
        trace_close(trace);
        return NULL;
    }
    *end = trace->end;
    return trace;
}
