/* From a file to the one EDID in it. Dumps and logs often hold several copies, some of them
 * partial. */
#include "display/edid/edid.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "display/edid/hex_dump.h"
#include "sim/util/text.h"
#include "sim/util/text_file.h"

#define MAX_FILE_BYTES (4 * MIB)

enum {
    MAX_HEADER_FAULTS = 2,
    MODEL_BYTES = 12, /* the header, the vendor and the product */
};

typedef struct Copy {
    Bytes bytes;
    size_t line, bad_line; /* 0 in a binary file */
} Copy;

/* The best copy so far. */
typedef struct Choice {
    const char *name;
    Copy best;
    uint8_t storage[EDID_MAX_BYTES];
} Choice;

static bool is_complete(Copy copy)
{
    return !copy.bad_line &&
           copy.bytes.count / EDID_BLOCK_BYTES > edid_announced_extensions(copy.bytes);
}

static bool read_copy(const char *name, Copy copy, MonitorInfo *monitor, Error *error)
{
    const Bytes edid = copy.bytes;
    if (copy.bad_line) {
        return FAIL(error,
                    "%s:%zu: bytes are missing here, or are not hex; dump the EDID again, with "
                    "every line (hexdump needs -Cv)",
                    name, copy.bad_line);
    }
    if (copy.line && edid.count > EDID_BLOCK_BYTES && edid.count % EDID_BLOCK_BYTES != 0 &&
        !edid_checksum_holds(bytes_part(edid, 0, EDID_BLOCK_BYTES))) {
        return FAIL(error,
                    "%s: both the length (%zu bytes) and the checksum are wrong, so bytes "
                    "were lost or added; dump the EDID again",
                    name, edid.count);
    }
    return edid_read_blocks(name, edid, monitor, error);
}

/* Two monitors of one model differ in their serial numbers, which change no result. */
static bool are_alike(const MonitorInfo *a, const MonitorInfo *b)
{
    bool alike = a->mode_count == b->mode_count &&
                 a->variable_refresh.least_hz == b->variable_refresh.least_hz &&
                 a->variable_refresh.most_hz == b->variable_refresh.most_hz;
    for (uint32_t i = 0; alike && i < a->mode_count; i++) {
        alike = memcmp(&a->modes[i].timing, &b->modes[i].timing, sizeof(VideoTiming)) == 0 &&
                a->modes[i].preferred == b->modes[i].preferred;
    }
    return alike;
}

static bool check_same_monitor(const Choice *choice, Copy other, Error *error)
{
    const Copy copies[] = {choice->best, other};
    const size_t common_bytes = MIN(choice->best.bytes.count, other.bytes.count);
    const bool are_complete = is_complete(choice->best) && is_complete(other);
    if (memcmp(choice->storage, other.bytes.data,
               are_complete ? common_bytes : MIN(common_bytes, MODEL_BYTES)) == 0) {
        return true;
    }
    MonitorInfo monitors[COUNT_OF(copies)];
    char labels[COUNT_OF(copies)][80] = {""};
    bool were_read = true;
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        const bool was_read = read_copy(choice->name, copies[i], &monitors[i], error);
        text_append(labels[i], sizeof labels[i], copies[i].line ? "%s at line %zu" : "%s",
                    was_read ? monitors[i].name : "a damaged one", copies[i].line);
        were_read &= was_read;
    }
    return (were_read && are_alike(&monitors[0], &monitors[1])) ||
           FAIL(error,
                "%s: it holds the EDIDs of several monitors, %s and %s; keep only the one that you "
                "mean, or give its own /sys/class/drm/CONNECTOR/edid",
                choice->name, labels[0], labels[1]);
}

static bool consider(Choice *choice, Copy copy, Error *error)
{
    const Copy best = choice->best;
    if (best.bytes.count > 0 && !check_same_monitor(choice, copy, error)) {
        return false;
    }
    const int gain = (int)is_complete(copy) - (int)is_complete(best);
    if (gain > 0 || (gain == 0 && copy.bytes.count > best.bytes.count)) {
        choice->best = copy;
        choice->best.bytes.data = memcpy(choice->storage, copy.bytes.data, copy.bytes.count);
    }
    return true;
}

/* A block that has the header starts another EDID: a memory read past its end, or files joined. */
static bool consider_each(Choice *choice, Copy all, Error *error)
{
    while (all.bytes.count > 0) {
        size_t count = EDID_BLOCK_BYTES;
        while (count < all.bytes.count && edid_header_faults(bytes_from(all.bytes, count)) > 0) {
            count += EDID_BLOCK_BYTES;
        }
        const Copy copy = {bytes_part(all.bytes, 0, MIN(count, EDID_MAX_BYTES)), all.line,
                           count < all.bytes.count ? 0 : all.bad_line};
        if (!consider(choice, copy, error)) {
            return false;
        }
        all.bytes = bytes_from(all.bytes, count);
    }
    return true;
}

static bool consider_text(Choice *choice, Bytes file, Error *error)
{
    char *text = NULL;
    size_t length_bytes = 0;
    Error cause;
    if (!text_decode("as text", file.data, file.count, &text, &length_bytes, &cause)) {
        return strstr(cause.text, NO_MEMORY_TEXT)
                   ? FAIL_NO_MEMORY(error)
                   : FAIL(error,
                          "%s: neither text nor an EDID, which starts with 00 ff ff ff ff ff ff 00 "
                          "(%s); give a file such as /sys/class/drm/*/edid",
                          choice->name, cause.text);
    }
    HexDump dump = {.rest = text};
    bool agree = true;
    while (agree && hex_dump_next(&dump)) {
        agree = consider_each(
            choice, (Copy){{dump.bytes, dump.byte_count}, dump.first_line, dump.bad_line}, error);
    }
    free(text);
    return agree &&
           (choice->best.bytes.count > 0 ||
            FAIL(error,
                 "%s: no EDID here, as nothing starts with 00 ff ff ff ff ff ff 00; give a binary "
                 "EDID, or a hex dump such as `xrandr --verbose` prints",
                 choice->name));
}

bool edid_parse(const char *name, const void *bytes, size_t byte_count, MonitorInfo *monitor,
                Error *error)
{
    const Bytes file = {bytes, byte_count};
    *monitor = (MonitorInfo){0};
    if (byte_count == 0) {
        return FAIL(error, "%s: the file is empty; is a monitor plugged into that connector?",
                    name);
    }
    Choice choice = {.name = name, .best.bytes.data = bytes};
    const bool found = edid_header_faults(file) <= MAX_HEADER_FAULTS
                           ? consider_each(&choice, (Copy){.bytes = file}, error)
                           : consider_text(&choice, file, error);
    return found && read_copy(name, choice.best, monitor, error);
}

bool edid_load(const char *path, MonitorInfo *monitor, Error *error)
{
    const char *name = input_name(path);
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) {
        return FAIL(error, "%s: cannot open the file: %s; check the path", name, strerror(errno));
    }
    uint8_t *bytes = malloc(MAX_FILE_BYTES + 1);
    const size_t byte_count = bytes ? fread(bytes, 1, MAX_FILE_BYTES + 1, file) : 0;
    const bool loaded =
        (bytes || FAIL_NO_MEMORY(error)) &&
        (!ferror(file) ||
         FAIL(error, "%s: cannot read the file: %s; check the path", name, strerror(errno))) &&
        (byte_count <= MAX_FILE_BYTES ||
         FAIL(error, "%s: too large to be an EDID or a dump of one; check the path", name)) &&
        edid_parse(name, bytes, byte_count, monitor, error);
    free(bytes);
    if (file != stdin) {
        fclose(file);
    }
    return loaded;
}
