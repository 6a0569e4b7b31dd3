/* The command processor's place in the ring or in an indirect buffer, and what it has fetched. */
#ifndef DMAENGINE_COMMAND_STREAM_H
#define DMAENGINE_COMMAND_STREAM_H

#include "dmaengine/packets.h"
#include "sim/memory/port.h"

enum {
    STREAM_MAX_FETCH_BYTES = 4096
};

typedef struct CommandStream {
    uint64_t base;
    uint32_t size_dwords;
    uint32_t position;    /* the dword index of the next packet; it wraps in the ring */
    uint32_t left_dwords; /* from `position` to the end, whether fetched or not */
    uint32_t first_byte, fetched_bytes; /* the part of `buffer` that starts at `position` */
    uint8_t buffer[STREAM_MAX_FETCH_BYTES + PACKET_MAX_BYTES];
} CommandStream;

static inline void stream_open(CommandStream *stream, uint64_t base, uint32_t size_dwords,
                               uint32_t position, uint32_t left_dwords)
{
    stream->base = base;
    stream->size_dwords = size_dwords;
    stream->position = position;
    stream->left_dwords = left_dwords;
    stream->first_byte = stream->fetched_bytes = 0;
}

DecodeResult stream_peek(const CommandStream *stream, Packet *packet);
void stream_consume(CommandStream *stream, uint32_t dwords);

/*
 * For use when the fetched bytes hold no whole packet: the next range to read, and where it goes.
 * NULL if all is fetched. The caller adds the range to `fetched_bytes` when it arrives.
 */
uint8_t *stream_plan_fetch(CommandStream *stream, uint32_t limit_bytes, MemoryRun *range);

#endif
