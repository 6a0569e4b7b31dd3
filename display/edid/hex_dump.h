/* Finds an EDID in text: the output of xrandr or edid-decode, a registry export, any hex dump. */
#ifndef DISPLAY_EDID_HEX_DUMP_H
#define DISPLAY_EDID_HEX_DUMP_H

#include "display/edid/parser.h"

typedef struct HexDump {
    uint8_t bytes[EDID_MAX_BYTES];
    size_t byte_count;
    bool has_another; /* the text goes on to a second EDID */
} HexDump;

/* `text` has LF line ends. `name` stands for it in messages. */
bool hex_dump_read(const char *name, const char *text, HexDump *dump, Error *error);

#endif
