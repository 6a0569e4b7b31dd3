#include "display/edid/edid.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "display/edid/hex_dump.h"
#include "sim/util/text_file.h"

#define MOST_FILE_BYTES (4 * MIB)

enum {
    EXTENSION_CTA = 0x02,
    EXTENSION_TIMINGS = 0x10,
    EXTENSION_DISPLAYID = 0x70,
    MOST_HEADER_FAULTS = 2,
};

static size_t header_faults(Bytes edid)
{
    size_t faults = 0;
    for (size_t i = 0; i < EDID_HEADER_BYTES; i++) {
        faults += i >= edid.count || byte_at(edid, i) != (uint8_t)EDID_HEADER[i];
    }
    return faults;
}

static bool checksum_holds(Bytes block)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < block.count; i++) {
        sum += byte_at(block, i);
    }
    return sum % 256 == 0;
}

static void read_block(EdidParser *parser, Bytes block, size_t index)
{
    if (!checksum_holds(block)) {
        edid_warn(parser->monitor, "block %zu has a wrong checksum", index);
    }
    const Bytes body = bytes_part(block, 0, EDID_BLOCK_BYTES - 1);
    if (index == 0) {
        edid_read_base_block(parser, body);
    } else if (byte_at(block, 0) == EXTENSION_CTA) {
        edid_read_cta_block(parser, body);
    } else if (byte_at(block, 0) == EXTENSION_DISPLAYID) {
        edid_read_displayid_block(parser, body);
    } else if (byte_at(block, 0) == EXTENSION_TIMINGS) {
        edid_read_timing_block(parser, body);
    }
}

/* HDMI 2.1 leaves the count at 1 for old sources, and puts the true one first in the CTA block. */
static size_t announced_extensions(Bytes edid)
{
    const Bytes first = bytes_from(edid, EDID_BLOCK_BYTES);
    const bool is_overridden = byte_at(first, 0) == EXTENSION_CTA && le16_at(first, 4) == 0x78e2;
    return is_overridden ? byte_at(first, 6) : byte_at(edid, EDID_EXTENSION_COUNT_AT);
}

static bool read_blocks(const char *name, Bytes edid, MonitorInfo *monitor, Error *error)
{
    const size_t blocks = edid.count / EDID_BLOCK_BYTES;
    if (blocks == 0) {
        return FAIL(error, "%s: the EDID ends after %zu bytes, and has at least %d; copy all of it",
                    name, edid.count, EDID_BLOCK_BYTES);
    }
    if (header_faults(edid) > 0) {
        edid_warn(monitor, "the header is damaged");
    }
    if (blocks - 1 != announced_extensions(edid)) {
        edid_warn(monitor, "extension blocks: %zu announced, %zu found", announced_extensions(edid),
                  blocks - 1);
    }
    if (edid.count % EDID_BLOCK_BYTES != 0) {
        edid_warn(monitor, "a last, partial block is ignored");
    }
    EdidParser parser = {.monitor = monitor};
    for (size_t i = 0; i < blocks; i++) {
        read_block(&parser, bytes_part(edid, i * EDID_BLOCK_BYTES, EDID_BLOCK_BYTES), i);
    }
    if (monitor->mode_count == 0) {
        return FAIL(error, "%s: the EDID lists no modes; describe the monitor with --mode instead",
                    name);
    }
    if (parser.best_claim == CLAIM_NONE) {
        monitor->modes[monitor->mode_count - 1].preferred = true;
    }
    return true;
}

static bool read_text(const char *name, Bytes file, MonitorInfo *monitor, Error *error)
{
    char *text = NULL;
    size_t length_bytes = 0;
    if (!text_decode(name, file.data, file.count, &text, &length_bytes, error)) {
        return !strstr(error->text, NO_MEMORY_TEXT) &&
               FAIL(error,
                    "%s: neither text nor an EDID, which starts with 00 ff ff ff ff ff ff 00; "
                    "give a file such as /sys/class/drm/*/edid",
                    name);
    }
    HexDump dump;
    const bool found = hex_dump_read(name, text, &dump, error);
    free(text);
    if (!found) {
        return false;
    }
    const Bytes edid = {dump.bytes, dump.byte_count};
    if (edid.count > EDID_BLOCK_BYTES && edid.count % EDID_BLOCK_BYTES != 0 &&
        !checksum_holds(bytes_part(edid, 0, EDID_BLOCK_BYTES))) {
        return FAIL(error,
                    "%s: both the length (%zu bytes) and the checksum are wrong, so bytes "
                    "were lost or added; dump the EDID again",
                    name, edid.count);
    }
    if (dump.has_another) {
        edid_warn(monitor, "there are several EDIDs, and the first is used");
    }
    return read_blocks(name, edid, monitor, error);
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
    return header_faults(file) <= MOST_HEADER_FAULTS
               ? read_blocks(name, bytes_part(file, 0, EDID_MAX_BYTES), monitor, error)
               : read_text(name, file, monitor, error);
}

bool edid_load(const char *path, MonitorInfo *monitor, Error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return FAIL(error, "%s: cannot open the file: %s; check the path", path, strerror(errno));
    }
    uint8_t *bytes = malloc(MOST_FILE_BYTES + 1);
    const size_t byte_count = bytes ? fread(bytes, 1, MOST_FILE_BYTES + 1, file) : 0;
    const bool loaded =
        (bytes || FAIL_NO_MEMORY(error)) &&
        (!ferror(file) ||
         FAIL(error, "%s: cannot read the file: %s; check the path", path, strerror(errno))) &&
        (byte_count <= MOST_FILE_BYTES ||
         FAIL(error, "%s: too large to be an EDID or a dump of one; check the path", path)) &&
        edid_parse(path, bytes, byte_count, monitor, error);
    free(bytes);
    fclose(file);
    return loaded;
}
