/* Finds EDIDs in text: the output of xrandr or edid-decode, a registry export, any hex dump. */
#ifndef DISPLAY_EDID_HEX_DUMP_H
#define DISPLAY_EDID_HEX_DUMP_H

#include "display/edid/parser.h"

/* The caller sets `rest` to a text with LF line ends, and zeroes the other members. */
typedef struct HexDump {
    const char *rest;
    size_t lines_passed;

    uint8_t bytes[EDID_MAX_BYTES];
    size_t byte_count;
    size_t first_line;
    size_t bad_line; /* where bytes are missing, or 0 */
} HexDump;

/* Reads the next dump that starts as an EDID does. False if there is none. */
bool hex_dump_next(HexDump *dump);

#endif
