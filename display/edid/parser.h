/* Reads one EDID, block by block, and holds what the readers of those blocks share. */
#ifndef DISPLAY_EDID_PARSER_H
#define DISPLAY_EDID_PARSER_H

#include "display/edid/formulas.h"
#include "sim/util/error.h"

enum {
    EDID_BLOCK_BYTES = 128,
    EDID_MAX_BYTES = 256 * EDID_BLOCK_BYTES,
    EDID_HEADER_BYTES = 8,
    EDID_EXTENSION_COUNT_AT = 126,
    EDID_DESCRIPTOR_BYTES = 18,
};

#define EDID_HEADER "\x00\xff\xff\xff\xff\xff\xff\x00"

/* A stretch of an EDID. It reads as zeros past its end, so a false length can do no harm. */
typedef struct Bytes {
    const uint8_t *data;
    size_t count;
} Bytes;

static inline uint32_t byte_at(Bytes bytes, size_t offset)
{
    return offset < bytes.count ? bytes.data[offset] : 0;
}

static inline uint32_t bits_at(Bytes bytes, size_t offset, unsigned lowest, unsigned width)
{
    return byte_at(bytes, offset) >> lowest & ((1U << width) - 1);
}

static inline uint32_t le16_at(Bytes bytes, size_t offset)
{
    return byte_at(bytes, offset) | byte_at(bytes, offset + 1) << 8;
}

static inline uint32_t le24_at(Bytes bytes, size_t offset)
{
    return le16_at(bytes, offset) | byte_at(bytes, offset + 2) << 16;
}

static inline Bytes bytes_part(Bytes bytes, size_t offset, size_t count)
{
    const size_t start = MIN(offset, bytes.count);
    return (Bytes){bytes.data + start, MIN(count, bytes.count - start)};
}

static inline Bytes bytes_from(Bytes bytes, size_t offset)
{
    return bytes_part(bytes, offset, bytes.count);
}

/* How strongly a timing is marked as preferred. The first timing with the highest rank wins. */
typedef enum PreferenceRank {
    RANK_NONE,
    RANK_VIDEO_CODE,
    RANK_DETAILED,
    RANK_FLAGGED,
    RANK_BASE_DETAILED,
} PreferenceRank;

typedef struct EdidParser {
    MonitorInfo *monitor;
    PreferenceRank best_rank;
    uint32_t revision; /* the x of EDID 1.x */
    bool takes_cvt;
    GtfCurve secondary_gtf;
    bool has_stated_range; /* a block stated a variable refresh range; it was not merely inferred */
} EdidParser;

void edid_warn(MonitorInfo *monitor, const char *format, ...) PRINTF_LIKE(2, 3);

/* It ignores a NULL timing. */
void edid_add_timing(EdidParser *parser, const StandardTiming *timing, PreferenceRank rank);

/* Adds a timing that CTA-861 numbers, with its variant at 1000/1001 of the rate if it has one. */
void edid_add_video_code(EdidParser *parser, const StandardTiming *timing, PreferenceRank rank);

/*
 * Adds a variable refresh range that a block states. It replaces one inferred from the range
 * limits. Of several, which are for different inputs, the one that reaches highest is kept.
 */
void edid_add_variable_refresh(EdidParser *parser, uint32_t least_hz, uint32_t most_hz);

/* It does nothing if the monitor already has a name. */
void edid_set_name(EdidParser *parser, Bytes text);

/* A sync pulse that overruns the blanking is shortened, so that the rate stays right. */
TimingAxis edid_axis(uint32_t active, uint32_t blank, uint32_t front_porch, uint32_t sync);

size_t edid_header_faults(Bytes edid);
size_t edid_announced_extensions(Bytes edid);
bool edid_checksum_holds(Bytes block);
bool edid_read_blocks(const char *name, Bytes edid, MonitorInfo *monitor, Error *error);

void edid_read_base_block(EdidParser *parser, Bytes block);
void edid_read_timing_block(EdidParser *parser, Bytes block);
void edid_read_cta_block(EdidParser *parser, Bytes block);
void edid_read_displayid_block(EdidParser *parser, Bytes block);

/* Parts that one kind of block borrows from another. */
void edid_read_descriptor(EdidParser *parser, Bytes descriptor, PreferenceRank rank);
void edid_read_cta_data_blocks(EdidParser *parser, Bytes blocks);
void edid_read_displayid_timings(EdidParser *parser, uint32_t tag, uint32_t flags, Bytes payload);

#endif
