#include "dmaengine/command_stream.h"

#include <string.h>

DecodeResult stream_peek(const CommandStream *stream, Packet *packet)
{
    return packet_decode(stream->buffer + stream->first_byte, stream->fetched_bytes, packet);
}

void stream_consume(CommandStream *stream, uint32_t dwords)
{
    stream->position = (uint32_t)(((uint64_t)stream->position + dwords) % stream->size_dwords);
    stream->left_dwords -= MIN(dwords, stream->left_dwords);
    stream->first_byte += 4 * dwords;
    stream->fetched_bytes -= 4 * dwords;
}

uint8_t *stream_plan_fetch(CommandStream *stream, uint32_t limit_bytes, MemoryRun *range)
{
    const uint32_t fetched_dwords = stream->fetched_bytes / 4;
    if (stream->left_dwords <= fetched_dwords) {
        return NULL;
    }
    const uint64_t start = ((uint64_t)stream->position + fetched_dwords) % stream->size_dwords;
    const uint64_t dwords = MIN(stream->left_dwords - fetched_dwords, stream->size_dwords - start);
    *range = (MemoryRun){.address = stream->base + 4 * start,
                         .bytes = (uint32_t)MIN(4 * dwords, limit_bytes)};
    memmove(stream->buffer, stream->buffer + stream->first_byte, stream->fetched_bytes);
    stream->first_byte = 0;
    return stream->buffer + stream->fetched_bytes;
}
