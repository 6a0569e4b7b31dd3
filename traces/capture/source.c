#include "traces/capture/source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/text_file.h"
#include "traces/capture/bytes.h"

enum {
    PIECE_BYTES = 128 * 1024,
    LONGEST_LEAD_BYTES = 4,
    MOST_GROWTH = 3 /* a byte that cannot be decoded becomes U+FFFD */
};

/* Each piece but the first is decoded behind a lead, which makes it read as the first did. */
typedef struct Units {
    const char *lead;
    size_t decoded_lead_bytes;
    size_t unit_bytes;
    size_t low_byte;
} Units;

static const Units narrow_units = {"    ", 4, 1, 0};
static const Units little_endian_units = {"\xff\xfe", 0, 2, 0};
static const Units big_endian_units = {"\xfe\xff", 0, 2, 1};

struct Source {
    const char *name;
    Bytes bytes;
    const Units *units; /* NULL before the first piece */
    bool has_ended, has_failed;
    Error error;
    size_t held_bytes; /* of `raw`, after the room for a lead */
    size_t start, end; /* of the text in `window` */
    uint8_t raw[LONGEST_LEAD_BYTES + PIECE_BYTES];
    char window[SOURCE_AHEAD_BYTES + MOST_GROWTH * PIECE_BYTES + 1];
};

/* As text_decode() tells them: by a mark, or by the zero bytes of ASCII. */
static const Units *sniff_units(const uint8_t *piece)
{
    if (memcmp(piece, little_endian_units.lead, 2) == 0 || (!piece[1] && !piece[3])) {
        return &little_endian_units;
    }
    if (memcmp(piece, big_endian_units.lead, 2) == 0 || (!piece[0] && !piece[2])) {
        return &big_endian_units;
    }
    return &narrow_units;
}

/* After printable ASCII or a line feed, a cut splits neither a character nor a CR LF. */
static size_t find_cut(const uint8_t *piece, const Units *units)
{
    for (size_t cut = PIECE_BYTES; cut > PIECE_BYTES / 2; cut -= units->unit_bytes) {
        const uint8_t *unit = piece + cut - units->unit_bytes;
        const uint8_t low = unit[units->low_byte];
        const bool is_wide = units->unit_bytes == 2 && unit[1 - units->low_byte];
        if (!is_wide && (low == '\n' || (low >= ' ' && low <= '~'))) {
            return cut;
        }
    }
    return PIECE_BYTES;
}

static bool decode(Source *source, size_t byte_count, bool is_first)
{
    const size_t lead_bytes = is_first ? 0 : strlen(source->units->lead);
    const size_t skipped_bytes = is_first ? 0 : source->units->decoded_lead_bytes;
    uint8_t *first = source->raw + LONGEST_LEAD_BYTES - lead_bytes;
    memcpy(first, source->units->lead, lead_bytes);
    char *text = NULL;
    size_t length = 0;
    if (!text_decode(source->name, first, lead_bytes + byte_count, &text, &length,
                     &source->error)) {
        if (!is_first && !strstr(source->error.text, NO_MEMORY_TEXT)) {
            error_set(&source->error,
                      "%s: binary data between bytes %" PRIu64 " and %" PRIu64
                      "; cut it out, or copy the file again",
                      source->name, source->bytes.given_bytes - source->held_bytes,
                      source->bytes.given_bytes);
        }
        return false;
    }
    memcpy(source->window + source->end, text + skipped_bytes, length - skipped_bytes + 1);
    source->end += length - skipped_bytes;
    free(text);
    return true;
}

static bool append_piece(Source *source)
{
    uint8_t *piece = source->raw + LONGEST_LEAD_BYTES;
    size_t given_bytes = 0;
    if (!bytes_read(&source->bytes, piece + source->held_bytes, PIECE_BYTES - source->held_bytes,
                    &given_bytes, &source->error)) {
        error_prefix(&source->error, "%s: ", source->name);
        return false;
    }
    source->held_bytes += given_bytes;
    source->has_ended = source->held_bytes < PIECE_BYTES;
    const bool is_first = !source->units;
    source->units = is_first ? sniff_units(piece) : source->units;
    const size_t cut = source->has_ended ? source->held_bytes : find_cut(piece, source->units);
    if (!decode(source, cut, is_first)) {
        return false;
    }
    source->held_bytes -= cut;
    memmove(piece, piece + cut, source->held_bytes);
    return true;
}

void source_advance(Source *source, size_t byte_count)
{
    source->start += byte_count;
    while (source->end - source->start < SOURCE_AHEAD_BYTES && !source->has_ended &&
           !source->has_failed) {
        source->end -= source->start;
        memmove(source->window, source->window + source->start, source->end + 1);
        source->start = 0;
        source->has_failed = !append_piece(source);
    }
}

static Source *begin(Source *source, const char *name, bool was_opened)
{
    source->name = name;
    source->has_failed = !was_opened;
    if (!was_opened) {
        error_prefix(&source->error, "%s: ", name);
    }
    source_advance(source, 0);
    return source;
}

Source *source_open_file(const char *path)
{
    Source *source = calloc(1, sizeof *source);
    return source ? begin(source, path, bytes_open_file(&source->bytes, path, &source->error))
                  : NULL;
}

Source *source_open_memory(const char *name, const void *bytes, size_t byte_count)
{
    Source *source = calloc(1, sizeof *source);
    return source ? begin(source, name,
                          bytes_open_memory(&source->bytes, bytes, byte_count, &source->error))
                  : NULL;
}

void source_close(Source *source)
{
    bytes_close(&source->bytes);
    free(source);
}

const char *source_text(const Source *source)
{
    return source->window + source->start;
}

bool source_was_cut(const Source *source)
{
    return source->has_ended && source->bytes.is_within_member;
}

bool source_check(const Source *source, Error *error)
{
    if (source->has_failed) {
        *error = source->error;
    }
    return !source->has_failed;
}
