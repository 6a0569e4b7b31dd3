#include "display/edid/hex_dump.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define NO_BREAK_SPACE "\xc2\xa0" /* in dumps copied from web pages */
#define SEPARATORS " \t,;:-\"'" NO_BREAK_SPACE
#define COLOUR_START "\x1b["
#define FULL_LINE_BYTES 16

/* Words of hex digits, all of one length, with nothing but separators between them. */
typedef struct HexWords {
    const char *start;
    size_t word_digits, byte_count;
} HexWords;

static const char *skip_radix(const char *word)
{
    return word[0] == '0' && (word[1] == 'x' || word[1] == 'X') ? word + 2 : word;
}

static const char *next_line(const char *line)
{
    const char *end = line + strcspn(line, "\n");
    return *end ? end + 1 : end;
}

/* The longest run of a line is its data. Offsets, labels and a column of characters are not. */
static HexWords find_data(const char *line)
{
    HexWords best = {0};
    HexWords run = {0};
    for (const char *at = line; *at && *at != '\n';) {
        if (strncmp(at, COLOUR_START, strlen(COLOUR_START)) == 0) {
            at += strcspn(at, "m\n");
            at += *at == 'm';
            run = (HexWords){0};
            continue;
        }
        if (!isalnum((unsigned char)*at)) {
            run = strchr(SEPARATORS, *at++) ? run : (HexWords){0};
            continue;
        }
        const char *word = skip_radix(at);
        const size_t digits = strspn(word, HEX_DIGITS);
        for (at = word; isalnum((unsigned char)*at); at++) {
        }
        const bool is_label = at[0] == ':' && (at[1] == ' ' || at[1] == '\t');
        if (word + digits != at || digits == 0 || digits % 2 != 0 || is_label) {
            run = (HexWords){0};
            continue;
        }
        run = digits == run.word_digits ? run : (HexWords){word, digits, 0};
        run.byte_count += digits / 2;
        best = run.byte_count > best.byte_count ? run : best;
    }
    return best;
}

/* Returns how many bytes it stored. */
static size_t decode(HexWords run, uint8_t *bytes, size_t room_bytes)
{
    const size_t count = MIN(run.byte_count, room_bytes);
    const char *at = run.start;
    for (size_t i = 0; i < count; i++, at += 2) {
        at = skip_radix(at + strspn(at, SEPARATORS));
        bytes[i] = (uint8_t)strtoul((char[]){at[0], at[1], '\0'}, NULL, 16);
    }
    return count;
}

/* In a narrow dump the header takes several lines. */
static bool starts_edid(const char *line)
{
    uint8_t header[EDID_HEADER_BYTES];
    for (size_t count = 0; count < sizeof header; line = next_line(line)) {
        const size_t added = decode(find_data(line), header + count, sizeof header - count);
        count += added;
        if (added == 0 || memcmp(header, EDID_HEADER, count) != 0) {
            return false;
        }
    }
    return true;
}

static void pass_line(HexDump *dump)
{
    dump->rest = next_line(dump->rest);
    dump->lines_passed++;
}

static bool is_blank(const char *line)
{
    const char after = line[strspn(line, " \t")];
    return after == '\n' || after == '\0';
}

/*
 * Other text may lie between blocks, and ends the dump once the announced ones are in. Inside a
 * block a short line would shift all that follows it, so it is a fault.
 */
static void read_lines(HexDump *dump)
{
    const size_t full_bytes = MIN(find_data(dump->rest).byte_count, FULL_LINE_BYTES);
    size_t short_line = 0;
    for (; *dump->rest && dump->byte_count < EDID_MAX_BYTES; pass_line(dump)) {
        const HexWords run = find_data(dump->rest);
        const bool is_full = run.byte_count >= full_bytes;
        const size_t blocks = dump->byte_count / EDID_BLOCK_BYTES;
        const bool between_blocks = blocks > 0 && dump->byte_count % EDID_BLOCK_BYTES == 0;
        if (is_blank(dump->rest)) {
            continue;
        }
        if ((between_blocks || short_line) && starts_edid(dump->rest)) {
            return;
        }
        if (between_blocks && !is_full) {
            if (blocks > dump->bytes[EDID_EXTENSION_COUNT_AT]) {
                return;
            }
            continue;
        }
        if (short_line && !between_blocks) {
            dump->bad_line = is_full ? short_line : 0;
            return;
        }
        short_line = is_full ? 0 : dump->lines_passed + 1;
        dump->byte_count +=
            decode(run, dump->bytes + dump->byte_count, EDID_MAX_BYTES - dump->byte_count);
    }
}

bool hex_dump_next(HexDump *dump)
{
    while (*dump->rest && !starts_edid(dump->rest)) {
        pass_line(dump);
    }
    dump->byte_count = dump->bad_line = 0;
    dump->first_line = dump->lines_passed + 1;
    read_lines(dump);
    return dump->byte_count > 0;
}
