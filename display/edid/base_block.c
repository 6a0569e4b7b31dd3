/* The first block of an EDID, and the Video Timing Block extension, which has the same parts. */
#include <stdio.h>

#include "display/edid/formulas.h"
#include "display/edid/parser.h"

enum {
    VENDOR_AT = 0x08,
    PRODUCT_AT = 0x0a,
    REVISION_AT = 0x13,
    INPUT_AT = 0x14,
    FEATURES_AT = 0x18,
    ESTABLISHED_AT = 0x23,
    STANDARD_AT = 0x26,
    DESCRIPTORS_AT = 0x36,
    DESCRIPTOR_COUNT = 4,
    STANDARD_CODE_BYTES = 2,
    CVT_CODE_BYTES = 3,
};

enum {
    TAG_ESTABLISHED_3 = 0xf7,
    TAG_CVT_CODES = 0xf8,
    TAG_STANDARD_CODES = 0xfa,
    TAG_NAME = 0xfc,
    TAG_RANGE_LIMITS = 0xfd,
};

enum {
    INPUT_DVI = 1,
    INPUT_HDMI_A = 2,
    INPUT_HDMI_B = 3,
    INPUT_DISPLAYPORT = 5,
    RANGE_LIMITS_ONLY = 1,
    RANGE_SECONDARY_GTF = 2,
    RANGE_TAKES_CVT = 4,
    MIN_VARIABLE_SPAN_HZ = 10,
    VIC_WITH_EQUAL_FIELDS = 39,
};

static void add_formula(EdidParser *parser, Formula formula, Size size, uint32_t refresh_hz)
{
    const StandardTiming timing = formula_timing(formula, size, refresh_hz);
    edid_add_timing(parser, &timing, RANK_NONE);
}

static bool bit_from_top(Bytes bitmap, size_t index)
{
    return bits_at(bitmap, index / 8, 7 - index % 8, 1);
}

static void read_established(EdidParser *parser, Bytes bitmap)
{
    /* IBM's and Apple's modes are not in DMT. */
    static const struct {
        uint8_t dmt_id;
        StandardTiming other;
    } modes[] = {
        {.other = {28320, {720, 18, 108, 54}, {400, 21, 2, 26}, false, 0}},
        {.other = {35500, {720, 18, 108, 54}, {400, 12, 2, 35}, false, 0}},
        {.dmt_id = 0x04},
        {.other = {30240, {640, 64, 64, 96}, {480, 3, 3, 39}, false, 0}},
        {.dmt_id = 0x05},
        {.dmt_id = 0x06},
        {.dmt_id = 0x08},
        {.dmt_id = 0x09},
        {.dmt_id = 0x0a},
        {.dmt_id = 0x0b},
        {.other = {57284, {832, 32, 64, 224}, {624, 1, 3, 39}, false, 0}},
        {.dmt_id = 0x0f},
        {.dmt_id = 0x10},
        {.dmt_id = 0x11},
        {.dmt_id = 0x12},
        {.dmt_id = 0x24},
        {.other = {100000, {1152, 48, 128, 128}, {870, 3, 3, 39}, false, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        if (bit_from_top(bitmap, i)) {
            edid_add_timing(parser, modes[i].dmt_id ? dmt_timing(modes[i].dmt_id) : &modes[i].other,
                            RANK_NONE);
        }
    }
}

static void read_established_3(EdidParser *parser, Bytes bitmap)
{
    static const uint8_t dmt_ids[] = {
        0x01, 0x02, 0x03, 0x07, 0x0e, 0x0c, 0x13, 0x15, 0x16, 0x17, 0x18, 0x19, 0x20, 0x21, 0x23,
        0x25, 0x27, 0x2e, 0x2f, 0x30, 0x31, 0x29, 0x2a, 0x2b, 0x2c, 0x39, 0x3a, 0x3b, 0x3c, 0x33,
        0x34, 0x35, 0x36, 0x37, 0x3e, 0x3f, 0x41, 0x42, 0x44, 0x45, 0x46, 0x47, 0x49, 0x4a};
    for (size_t i = 0; i < COUNT_OF(dmt_ids); i++) {
        if (bit_from_top(bitmap, i)) {
            edid_add_timing(parser, dmt_timing(dmt_ids[i]), RANK_NONE);
        }
    }
}

/* A monitor that takes CVT must take GTF as well, for the sake of older sources. */
static void read_standard_code(EdidParser *parser, Bytes code)
{
    static const Size aspects[] = {{16, 10}, {4, 3}, {5, 4}, {16, 9}};
    const StandardTiming *dmt = dmt_timing_for_code(byte_at(code, 0) << 8 | byte_at(code, 1));
    if (dmt || byte_at(code, 0) <= 1) {
        edid_add_timing(parser, dmt, RANK_NONE);
        return;
    }
    const uint32_t shape = bits_at(code, 1, 6, 2);
    const Size aspect = shape == 0 && parser->revision < 3 ? (Size){1, 1} : aspects[shape];
    const uint32_t width = (byte_at(code, 0) + 31) * 8;
    const Size size = {width, width * aspect.height / aspect.width};
    const uint32_t refresh_hz = 60 + bits_at(code, 1, 0, 6);
    if (parser->takes_cvt) {
        add_formula(parser, FORMULA_CVT, size, refresh_hz);
    }
    const StandardTiming gtf = gtf_timing(size, refresh_hz, parser->secondary_gtf);
    edid_add_timing(parser, &gtf, RANK_NONE);
}

static void read_cvt_code(EdidParser *parser, Bytes code)
{
    static const Size aspects[] = {{4, 3}, {16, 9}, {16, 10}, {15, 9}};
    /* by bit; the first has reduced blanking */
    static const uint32_t rates_hz[] = {60, 85, 75, 60, 50};
    const Size aspect = aspects[bits_at(code, 1, 2, 2)];
    const uint32_t height = 2 * (1 + (byte_at(code, 0) | bits_at(code, 1, 4, 4) << 8));
    const Size size = {height * aspect.width / aspect.height / 8 * 8, height};
    for (unsigned bit = 0; bit < COUNT_OF(rates_hz); bit++) {
        if (bits_at(code, 2, bit, 1)) {
            add_formula(parser, bit == 0 ? FORMULA_CVT_REDUCED : FORMULA_CVT, size, rates_hz[bit]);
        }
    }
}

static void read_codes(EdidParser *parser, Bytes codes, size_t code_bytes)
{
    for (; codes.count >= code_bytes; codes = bytes_from(codes, code_bytes)) {
        (code_bytes == CVT_CODE_BYTES ? read_cvt_code : read_standard_code)(parser, codes);
    }
}

/*
 * A descriptor holds one field's lines. In every format but VIC 39, each field has half a line
 * more.
 */
static void join_fields(StandardTiming *timing)
{
    const StandardTiming *equal = vic_timing(VIC_WITH_EQUAL_FIELDS);
    const TimingAxis field = timing->vertical;
    timing->vertical =
        (TimingAxis){2 * field.active, 2 * field.front_porch, 2 * field.sync, 2 * field.back_porch};
    if (timing_total(timing->vertical) != timing_total(equal->vertical) ||
        timing_total(timing->horizontal) != timing_total(equal->horizontal)) {
        timing->vertical.front_porch++;
    }
}

static void read_detailed(EdidParser *parser, Bytes d, PreferenceRank rank)
{
    StandardTiming timing = {
        .pixel_clock_khz = 10 * le16_at(d, 0),
        .horizontal = edid_axis(
            byte_at(d, 2) | bits_at(d, 4, 4, 4) << 8, byte_at(d, 3) | bits_at(d, 4, 0, 4) << 8,
            byte_at(d, 8) | bits_at(d, 11, 6, 2) << 8, byte_at(d, 9) | bits_at(d, 11, 4, 2) << 8),
        .vertical = edid_axis(byte_at(d, 5) | bits_at(d, 7, 4, 4) << 8,
                              byte_at(d, 6) | bits_at(d, 7, 0, 4) << 8,
                              bits_at(d, 10, 4, 4) | bits_at(d, 11, 2, 2) << 4,
                              bits_at(d, 10, 0, 4) | bits_at(d, 11, 0, 2) << 4),
        .interlaced = bits_at(d, 17, 7, 1),
    };
    if (timing.interlaced) {
        join_fields(&timing);
    }
    edid_add_timing(parser, &timing, rank);
}

void edid_read_descriptor(EdidParser *parser, Bytes descriptor, PreferenceRank rank)
{
    if (le16_at(descriptor, 0) != 0) {
        read_detailed(parser, descriptor, rank);
        return;
    }
    switch (byte_at(descriptor, 3)) {
    case TAG_ESTABLISHED_3:
        read_established_3(parser, bytes_from(descriptor, 6));
        break;
    case TAG_CVT_CODES:
        read_codes(parser, bytes_part(descriptor, 6, 12), CVT_CODE_BYTES);
        break;
    case TAG_STANDARD_CODES:
        read_codes(parser, bytes_part(descriptor, 5, 12), STANDARD_CODE_BYTES);
        break;
    case TAG_NAME:
        edid_set_name(parser, bytes_part(descriptor, 5, 13));
        break;
    default:
        break;
    }
}

/* CRTs have range limits too, so a continuous range means adaptive sync only on DisplayPort. */
static void read_range_limits(EdidParser *parser, Bytes block, Bytes descriptor)
{
    const bool is_1_4 = parser->revision >= 4;
    const uint32_t offsets = is_1_4 ? bits_at(descriptor, 4, 0, 2) : 0;
    const uint32_t least_hz = byte_at(descriptor, 5) + (offsets == 3 ? 255 : 0);
    const uint32_t most_hz = byte_at(descriptor, 6) + (offsets >= 2 ? 255 : 0);
    if (least_hz <= most_hz) {
        parser->monitor->rate_limits = (RefreshRange){least_hz, most_hz};
    }
    parser->takes_cvt |= is_1_4 && byte_at(descriptor, 10) == RANGE_TAKES_CVT;
    if (byte_at(descriptor, 10) == RANGE_SECONDARY_GTF) {
        parser->secondary_gtf = (GtfCurve){.start_khz = 2.0 * byte_at(descriptor, 12),
                                           .c = byte_at(descriptor, 13) / 2.0,
                                           .m = le16_at(descriptor, 14),
                                           .k = byte_at(descriptor, 16),
                                           .j = byte_at(descriptor, 17) / 2.0};
    }

    const bool is_displayport =
        bits_at(block, INPUT_AT, 7, 1) && bits_at(block, INPUT_AT, 0, 4) == INPUT_DISPLAYPORT;
    const bool is_continuous = bits_at(block, FEATURES_AT, 0, 1);
    if (is_1_4 && is_displayport && is_continuous && byte_at(descriptor, 10) == RANGE_LIMITS_ONLY &&
        least_hz > 0 && most_hz > least_hz + MIN_VARIABLE_SPAN_HZ) {
        parser->monitor->variable_refresh = (RefreshRange){least_hz, most_hz};
    }
}

static Bytes descriptor_at(Bytes descriptors, size_t index)
{
    return bytes_part(descriptors, index * EDID_DESCRIPTOR_BYTES, EDID_DESCRIPTOR_BYTES);
}

/*
 * Names a panel that has no name as Windows does, with the vendor's three letters and the product
 * code.
 */
static void name_by_product(MonitorInfo *monitor, Bytes block)
{
    const uint32_t letters = byte_at(block, VENDOR_AT) << 8 | byte_at(block, VENDOR_AT + 1);
    snprintf(monitor->name, sizeof monitor->name, "%c%c%c%04X", '@' + (int)(letters >> 10 & 31),
             '@' + (int)(letters >> 5 & 31), '@' + (int)(letters & 31), le16_at(block, PRODUCT_AT));
}

/* A digital input has stated its interface and depth since EDID 1.4. */
static void read_input(EdidParser *parser, Bytes block)
{
    static const MonitorInterface interfaces[16] = {[INPUT_DVI] = INTERFACE_DVI,
                                                    [INPUT_HDMI_A] = INTERFACE_HDMI,
                                                    [INPUT_HDMI_B] = INTERFACE_HDMI,
                                                    [INPUT_DISPLAYPORT] = INTERFACE_DISPLAYPORT};
    static const uint8_t depths[8] = {0, 6, 8, 10, 12, 14, 16, 0};
    MonitorInput *input = &parser->monitor->input;
    if (!bits_at(block, INPUT_AT, 7, 1)) {
        input->interface = INTERFACE_ANALOG;
    } else if (parser->revision >= 4) {
        input->interface = interfaces[bits_at(block, INPUT_AT, 0, 4)];
        input->bits_per_component = depths[bits_at(block, INPUT_AT, 4, 3)];
    }
}

void edid_read_base_block(EdidParser *parser, Bytes block)
{
    const Bytes descriptors = bytes_from(block, DESCRIPTORS_AT);
    parser->revision = byte_at(block, REVISION_AT);
    read_input(parser, block);
    /* The range limits say which formula the other descriptors mean. */
    for (size_t i = 0; i < DESCRIPTOR_COUNT; i++) {
        const Bytes descriptor = descriptor_at(descriptors, i);
        if (le16_at(descriptor, 0) == 0 && byte_at(descriptor, 3) == TAG_RANGE_LIMITS) {
            read_range_limits(parser, block, descriptor);
        }
    }
    for (size_t i = 0; i < DESCRIPTOR_COUNT; i++) {
        edid_read_descriptor(parser, descriptor_at(descriptors, i), RANK_BASE_DETAILED);
    }
    read_established(parser, bytes_from(block, ESTABLISHED_AT));
    read_codes(parser, bytes_part(block, STANDARD_AT, DESCRIPTORS_AT - STANDARD_AT),
               STANDARD_CODE_BYTES);
    if (!*parser->monitor->name) {
        name_by_product(parser->monitor, block);
    }
}

void edid_read_timing_block(EdidParser *parser, Bytes block)
{
    const size_t cvt_bytes = (size_t)byte_at(block, 3) * CVT_CODE_BYTES;
    const size_t standard_bytes = (size_t)byte_at(block, 4) * STANDARD_CODE_BYTES;
    Bytes rest = bytes_from(block, 5);
    for (size_t i = 0; i < byte_at(block, 2) && rest.count >= EDID_DESCRIPTOR_BYTES; i++) {
        edid_read_descriptor(parser, rest, RANK_DETAILED);
        rest = bytes_from(rest, EDID_DESCRIPTOR_BYTES);
    }
    read_codes(parser, bytes_part(rest, 0, cvt_bytes), CVT_CODE_BYTES);
    read_codes(parser, bytes_part(rest, cvt_bytes, standard_bytes), STANDARD_CODE_BYTES);
}
