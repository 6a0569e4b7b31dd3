#include "traces/trace/writer.h"

#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>

#include "sim/util/endian.h"
#include "traces/trace/format.h"

enum {
    COMPRESSION_LEVEL = 3
};

static void put(TraceWriter *writer, const void *bytes, size_t byte_count)
{
    if (!writer->failure && fwrite(bytes, 1, byte_count, writer->out) != byte_count) {
        writer->failure = errno ? errno : EIO;
    }
}

void trace_writer_init(TraceWriter *writer, FILE *out)
{
    uint8_t header[TRACE_HEADER_BYTES] = TRACE_MAGIC;
    writer->out = out;
    writer->deflater = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    writer->packed = malloc(CHUNK_MAX_PACKED_BYTES);
    writer->failure = writer->deflater && writer->packed ? 0 : ENOMEM;
    store_le32(header + TRACE_VERSION_AT, TRACE_VERSION);
    store_le32(header + TRACE_CRC_AT, trace_crc32(header, TRACE_CRC_AT));
    put(writer, header, sizeof header);
}

void trace_writer_fini(TraceWriter *writer)
{
    for (uint32_t track = 0; track < writer->track_count; track++) {
        text_buffer_free(&writer->tracks[track]);
    }
    libdeflate_free_compressor(writer->deflater);
    free(writer->packed);
}

void trace_writer_add(TraceWriter *writer, uint32_t track, const TextBuffer *text)
{
    TextBuffer *pending = &writer->tracks[track];
    if (!writer->failure && pending->length_bytes + text->length_bytes > LISTING_LIMIT_BYTES) {
        writer->failure = EFBIG;
    }
    if (!writer->failure) {
        text_buffer_add(pending, text_of(text), text->length_bytes);
        writer->failure = text->failed || pending->failed ? ENOMEM : 0;
        writer->pending_bytes += text->length_bytes;
        writer->track_count = MAX(writer->track_count, track + 1);
    }
}

static void write_track(TraceWriter *writer, uint32_t track, uint64_t time_ps, uint32_t flags)
{
    TextBuffer *pending = &writer->tracks[track];
    size_t done_bytes = 0;
    for (bool continues = true; continues && !writer->failure;) {
        const size_t text_bytes = MIN(pending->length_bytes - done_bytes, CHUNK_MAX_TEXT_BYTES);
        const size_t packed_bytes =
            libdeflate_zlib_compress(writer->deflater, text_of(pending) + done_bytes, text_bytes,
                                     writer->packed, CHUNK_MAX_PACKED_BYTES);
        done_bytes += text_bytes;
        continues = done_bytes < pending->length_bytes;
        uint8_t header[CHUNK_HEADER_BYTES];
        chunk_encode(&(Chunk){writer->sequence++, track, continues ? CHUNK_CONTINUES : flags,
                              low_dword(packed_bytes), low_dword(text_bytes), time_ps,
                              trace_crc32(writer->packed, packed_bytes)},
                     header);
        put(writer, header, sizeof header);
        put(writer, writer->packed, packed_bytes);
    }
    pending->length_bytes = 0;
}

/* The CRCs go last, so that none is kept without the statements that led to it. */
void trace_writer_commit(TraceWriter *writer, uint64_t time_ps, uint32_t flags)
{
    for (uint32_t track = 0; track < writer->track_count; track++) {
        if (track != TRACK_REFRESHES && writer->tracks[track].length_bytes > 0) {
            write_track(writer, track, time_ps, 0);
        }
    }
    write_track(writer, TRACK_REFRESHES, time_ps, CHUNK_COMMITS | flags);
    writer->pending_bytes = 0;
    if (!writer->failure && fflush(writer->out) != 0) {
        writer->failure = errno;
    }
}
