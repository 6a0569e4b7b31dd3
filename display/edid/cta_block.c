/* The CTA-861 extension: video codes, detailed timings, HDMI's rates and ranges of refresh. */
#include "display/edid/parser.h"

enum {
    TAG_VIDEO = 2,
    TAG_VENDOR = 3,
    TAG_EXTENDED = 7,
};

enum {
    EXTENDED_VIDEO_420 = 0x0e,
    EXTENDED_DISPLAYID_7 = 0x22,
    EXTENDED_DISPLAYID_8 = 0x23,
    EXTENDED_DISPLAYID_10 = 0x2a,
    EXTENDED_HDMI_SINK = 0x79,
};

enum {
    OUI_AMD = 0x00001a,
    OUI_HDMI = 0x000c03,
    OUI_HDMI_FORUM = 0xc45dd8,
};

enum {
    HEADER_BYTES = 4,
    NATIVE_MARK = 128, /* added to codes 1 to 64 */
};

static void read_video_codes(EdidParser *parser, Bytes codes)
{
    for (size_t i = 0; i < codes.count; i++) {
        const uint32_t code = byte_at(codes, i);
        const bool is_marked = code > NATIVE_MARK && code <= NATIVE_MARK + 64;
        edid_add_video_code(parser, vic_timing(is_marked ? code - NATIVE_MARK : code),
                            RANK_VIDEO_CODE);
    }
}

/* Some monitors repeat their HDMI blocks on a DisplayPort input, which those do not limit. */
static void read_hdmi_input(MonitorInput *input, Bytes payload)
{
    static const uint8_t deepest[8] = {8, 10, 12, 12, 16, 16, 16, 16};
    if (input->interface != INTERFACE_DISPLAYPORT) {
        input->interface = INTERFACE_HDMI;
        input->bits_per_component =
            MAX(input->bits_per_component, deepest[bits_at(payload, 5, 4, 3)]);
        input->tmds_mhz = MAX(input->tmds_mhz, 5 * byte_at(payload, 6));
    }
}

static void read_hdmi_forum_input(MonitorInput *input, Bytes payload)
{
    if (input->interface != INTERFACE_DISPLAYPORT) {
        input->tmds_mhz = MAX(input->tmds_mhz, 5 * byte_at(payload, 4));
        input->frl_code = bits_at(payload, 6, 4, 4);
        input->dsc_frl_code = bits_at(payload, 10, 7, 1) ? bits_at(payload, 11, 4, 4) : 0;
    }
}

static void read_hdmi(EdidParser *parser, Bytes payload)
{
    read_hdmi_input(&parser->monitor->input, payload);
    const bool has_latency = bits_at(payload, 7, 7, 1);
    const bool has_field_latency = has_latency && bits_at(payload, 7, 6, 1);
    const Bytes video =
        bytes_from(payload, 8U + (has_latency ? 2 : 0) + (has_field_latency ? 2 : 0));
    const uint32_t count = bits_at(payload, 7, 5, 1) ? bits_at(video, 1, 5, 3) : 0;
    for (size_t i = 0; i < count; i++) {
        edid_add_video_code(parser, hdmi_vic_timing(byte_at(video, 2 + i)), RANK_NONE);
    }
}

/* With no upper limit, the range reaches the rate of the mode. */
static void read_hdmi_forum(EdidParser *parser, Bytes payload)
{
    read_hdmi_forum_input(&parser->monitor->input, payload);
    const uint32_t most_hz = bits_at(payload, 8, 6, 2) << 8 | byte_at(payload, 9);
    edid_add_variable_refresh(parser, bits_at(payload, 8, 0, 6),
                              most_hz ? most_hz : (uint32_t)parser->monitor->rate_limits.most_hz);
}

/*
 * Version 3 adds a wider field, for rates above 255 Hz. An earlier block cannot state such a rate,
 * so the top of the range limits then stands.
 */
static void read_amd(EdidParser *parser, Bytes payload)
{
    const uint32_t known_hz = (uint32_t)parser->monitor->variable_refresh.most_hz;
    const uint32_t stated_hz = byte_at(payload, 3) >= 3 ? le16_at(payload, 13) & 0x3ff : 0;
    const uint32_t wide_hz = stated_hz == 0 && known_hz > UINT8_MAX ? known_hz : stated_hz;
    edid_add_variable_refresh(parser, byte_at(payload, 5), MAX(byte_at(payload, 6), wide_hz));
}

static void read_vendor(EdidParser *parser, Bytes payload)
{
    const uint32_t oui = le24_at(payload, 0);
    if (oui == OUI_HDMI) {
        read_hdmi(parser, payload);
    } else if (oui == OUI_HDMI_FORUM) {
        read_hdmi_forum(parser, payload);
    } else if (oui == OUI_AMD) {
        read_amd(parser, payload);
    }
}

static void read_extended(EdidParser *parser, Bytes payload)
{
    const uint32_t tag = byte_at(payload, 0);
    if (tag == EXTENDED_VIDEO_420) {
        read_video_codes(parser, bytes_from(payload, 1));
    } else if (tag == EXTENDED_HDMI_SINK) {
        read_hdmi_forum(parser, payload);
    } else if (tag == EXTENDED_DISPLAYID_7 || tag == EXTENDED_DISPLAYID_8 ||
               tag == EXTENDED_DISPLAYID_10) {
        edid_read_displayid_timings(parser, tag, byte_at(payload, 1), bytes_from(payload, 2));
    }
}

void edid_read_cta_data_blocks(EdidParser *parser, Bytes blocks)
{
    while (blocks.count > 0) {
        const uint32_t tag = bits_at(blocks, 0, 5, 3);
        const Bytes payload = bytes_part(blocks, 1, bits_at(blocks, 0, 0, 5));
        if (tag == TAG_VIDEO) {
            read_video_codes(parser, payload);
        } else if (tag == TAG_VENDOR) {
            read_vendor(parser, payload);
        } else if (tag == TAG_EXTENDED) {
            read_extended(parser, payload);
        }
        blocks = bytes_from(blocks, 1 + payload.count);
    }
}

void edid_read_cta_block(EdidParser *parser, Bytes block)
{
    const uint32_t descriptors_at = byte_at(block, 2);
    if (descriptors_at < HEADER_BYTES) {
        return;
    }
    for (Bytes rest = bytes_from(block, descriptors_at); rest.count >= EDID_DESCRIPTOR_BYTES;
         rest = bytes_from(rest, EDID_DESCRIPTOR_BYTES)) {
        edid_read_descriptor(parser, rest, RANK_DETAILED);
    }
    /* Data blocks came with revision 3, but some monitors that have them say 1 or 2. */
    edid_read_cta_data_blocks(parser,
                              bytes_part(block, HEADER_BYTES, descriptors_at - HEADER_BYTES));
}
