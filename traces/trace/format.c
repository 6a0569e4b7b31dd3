#include "traces/trace/format.h"

#include <libdeflate.h>

#include "sim/util/endian.h"

enum {
    CHUNK_CRC_AT = CHUNK_HEADER_BYTES - 4
};

uint32_t trace_crc32(const void *bytes, size_t byte_count)
{
    return libdeflate_crc32(0, bytes, byte_count);
}

void chunk_encode(const Chunk *chunk, uint8_t bytes[CHUNK_HEADER_BYTES])
{
    store_le32(bytes, chunk->sequence);
    store_le32(bytes + 4, chunk->track | chunk->flags << 16);
    store_le32(bytes + 8, chunk->packed_bytes);
    store_le32(bytes + 12, chunk->text_bytes);
    store_le64(bytes + 16, chunk->time_ps);
    store_le32(bytes + 24, chunk->packed_crc32);
    store_le32(bytes + CHUNK_CRC_AT, trace_crc32(bytes, CHUNK_CRC_AT));
}

bool chunk_decode(const uint8_t bytes[CHUNK_HEADER_BYTES], Chunk *chunk)
{
    *chunk =
        (Chunk){load_le32(bytes),     load_le32(bytes + 4) & 0xffff, load_le32(bytes + 4) >> 16,
                load_le32(bytes + 8), load_le32(bytes + 12),         load_le64(bytes + 16),
                load_le32(bytes + 24)};
    return load_le32(bytes + CHUNK_CRC_AT) == trace_crc32(bytes, CHUNK_CRC_AT);
}
