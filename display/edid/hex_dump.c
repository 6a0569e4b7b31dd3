#include "display/edid/hex_dump.h"

#include <ctype.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define NO_BREAK_SPACE "\xc2\xa0" /* in dumps copied from web pages */
#define SEPARATORS " \t,;:-\"'" NO_BREAK_SPACE
#define COLOUR_START "\x1b["
#define FULL_LINE_BYTES 16

/* Words of hex digits, all of one length, with nothing but separators between them. */
typedef struct Run {
    const char *start;
    size_t word_digits, byte_count;
} Run;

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
static Run find_data(const char *line)
{
    Run best = {0};
    Run run = {0};
    for (const char *at = line; *at && *at != '\n';) {
        if (strncmp(at, COLOUR_START, strlen(COLOUR_START)) == 0) {
            at += strcspn(at, "m\n");
            at += *at == 'm';
            run = (Run){0};
            continue;
        }
        if (!isalnum((unsigned char)*at)) {
            run = strchr(SEPARATORS, *at++) ? run : (Run){0};
            continue;
        }
        const char *word = skip_radix(at);
        const size_t digits = strspn(word, HEX_DIGITS);
        for (at = word; isalnum((unsigned char)*at); at++) {
        }
        const bool is_label = at[0] == ':' && (at[1] == ' ' || at[1] == '\t');
        if (word + digits != at || digits == 0 || digits % 2 != 0 || is_label) {
            run = (Run){0};
            continue;
        }
        run = digits == run.word_digits ? run : (Run){word, digits, 0};
        run.byte_count += digits / 2;
        best = run.byte_count > best.byte_count ? run : best;
    }
    return best;
}

static unsigned digit_value(char digit)
{
    return (unsigned)(isdigit((unsigned char)digit) ? digit - '0' : tolower(digit) - 'a' + 10);
}

/* Returns how many bytes it stored. */
static size_t decode(Run run, uint8_t *bytes, size_t room_bytes)
{
    const size_t count = MIN(run.byte_count, room_bytes);
    const char *at = run.start;
    for (size_t i = 0; i < count; i++, at += 2) {
        at = skip_radix(at + strspn(at, SEPARATORS));
        bytes[i] = (uint8_t)(digit_value(at[0]) << 4 | digit_value(at[1]));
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

static const char *find_edid(const char *line)
{
    while (*line && !starts_edid(line)) {
        line = next_line(line);
    }
    return line;
}

static bool is_blank(const char *line)
{
    const char after = line[strspn(line, " \t")];
    return after == '\n' || after == '\0';
}

/*
 * Other text may lie between blocks, and ends the dump once the announced ones are in. Inside a
 * block a short line would shift all that follows it, so it is returned as the fault; else NULL.
 */
static const char *read_lines(const char *line, HexDump *dump)
{
    const size_t full_bytes = MIN(find_data(line).byte_count, FULL_LINE_BYTES);
    const char *short_line = NULL;
    for (; *line && dump->byte_count < EDID_MAX_BYTES; line = next_line(line)) {
        const Run run = find_data(line);
        const bool is_full = run.byte_count >= full_bytes;
        const size_t blocks = dump->byte_count / EDID_BLOCK_BYTES;
        const bool between_blocks = blocks > 0 && dump->byte_count % EDID_BLOCK_BYTES == 0;
        if (is_blank(line)) {
            continue;
        }
        if (between_blocks && !is_full && blocks <= dump->bytes[EDID_EXTENSION_COUNT_AT]) {
            continue;
        }
        if (between_blocks && (!is_full || starts_edid(line))) {
            break;
        }
        if (short_line && !between_blocks) {
            return is_full ? short_line : NULL;
        }
        short_line = is_full ? NULL : line;
        dump->byte_count +=
            decode(run, dump->bytes + dump->byte_count, EDID_MAX_BYTES - dump->byte_count);
    }
    return NULL;
}

bool hex_dump_read(const char *name, const char *text, HexDump *dump, Error *error)
{
    const char *first = find_edid(text);
    if (!*first) {
        return FAIL(error,
                    "%s: no EDID here, as nothing starts with 00 ff ff ff ff ff ff 00; give a "
                    "binary EDID, or a hex dump such as `xrandr --verbose` prints",
                    name);
    }
    dump->byte_count = 0;
    dump->has_another = *find_edid(next_line(first)) != '\0';
    const char *fault = read_lines(first, dump);
    size_t line_number = 1;
    for (const char *line = text; fault && line < fault; line = next_line(line)) {
        line_number++;
    }
    return !fault || FAIL(error,
                          "%s:%zu: bytes are missing here, or are not hex; dump the EDID again, "
                          "with every line (hexdump needs -Cv)",
                          name, line_number);
}
