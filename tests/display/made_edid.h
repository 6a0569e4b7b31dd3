/* EDIDs built by hand, byte by byte from the standards. */
#ifndef TESTS_DISPLAY_MADE_EDID_H
#define TESTS_DISPLAY_MADE_EDID_H

#include <string.h>

#include "sim/util/base.h"

enum {
    MADE_BLOCK_BYTES = 128,
    FIRST_DESCRIPTOR = 0x36,
    SECOND_DESCRIPTOR = 0x48,
    THIRD_DESCRIPTOR = 0x5a,
};

typedef struct MadeEdid {
    uint8_t bytes[3 * MADE_BLOCK_BYTES];
    size_t byte_count;
} MadeEdid;

#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})

/* 1920x1080 at 60 Hz, and at 50 fields a second. */
#define DETAILED_1080P 0x02, 0x3a, 0x80, 0x18, 0x71, 0x38, 0x2d, 0x40, 0x58, 0x2c, 0x45, 0
#define DETAILED_1080I \
    0x01, 0x1d, 0x80, 0xd0, 0x72, 0x1c, 0x16, 0x20, 0x10, 0x2c, 0x25, 0x80, 0, 0, 0, 0, 0, 0x9e

/* Keeps the checksums right. */
static inline void made_put(MadeEdid *edid, size_t offset, const uint8_t *bytes, size_t count)
{
    memcpy(edid->bytes + offset, bytes, count);
    uint8_t *block = edid->bytes + offset / MADE_BLOCK_BYTES * MADE_BLOCK_BYTES;
    unsigned sum = 0;
    for (size_t i = 0; i < MADE_BLOCK_BYTES - 1; i++) {
        sum += block[i];
    }
    block[MADE_BLOCK_BYTES - 1] = (uint8_t)(0 - sum);
}

/* Version 1.4, product ABC1234, with one mode: 1080p at 60 Hz. */
static inline MadeEdid made_edid(void)
{
    MadeEdid edid = {.byte_count = MADE_BLOCK_BYTES};
    made_put(&edid, 0, BYTES(0, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0, 0x04, 0x43, 0x34, 0x12));
    made_put(&edid, 0x12, BYTES(1, 4, 0x80));
    made_put(&edid, FIRST_DESCRIPTOR, BYTES(DETAILED_1080P));
    return edid;
}

/* Returns the new block's offset. */
static inline size_t made_extend(MadeEdid *edid, const uint8_t *bytes, size_t count)
{
    const size_t offset = edid->byte_count;
    edid->byte_count += MADE_BLOCK_BYTES;
    made_put(edid, 126, BYTES((uint8_t)(offset / MADE_BLOCK_BYTES)));
    made_put(edid, offset, bytes, count);
    return offset;
}

static inline void made_cta(MadeEdid *edid, const uint8_t *data_blocks, size_t count)
{
    made_put(edid, made_extend(edid, BYTES(0x02, 3, (uint8_t)(4 + count))) + 4, data_blocks, count);
}

static inline void made_displayid(MadeEdid *edid, const uint8_t *data_blocks, size_t count)
{
    made_put(edid, made_extend(edid, BYTES(0x70, 0x20, (uint8_t)count)) + 5, data_blocks, count);
}

#endif
