/* The DisplayID extension, versions 1 and 2. Their tags do not overlap, and monitors mix them. */
#include "display/edid/formulas.h"
#include "display/edid/parser.h"

enum {
    TAG_TYPE_1 = 0x03,
    TAG_TYPE_2 = 0x04,
    TAG_TYPE_3 = 0x05,
    TAG_TYPE_4 = 0x06,
    TAG_DMT_BITMAP = 0x07,
    TAG_CTA_BITMAP = 0x08,
    TAG_TYPE_5 = 0x11,
    TAG_TYPE_7 = 0x22,
    TAG_TYPE_8 = 0x23,
    TAG_TYPE_9 = 0x24,
    TAG_DYNAMIC_RANGE = 0x25,
    TAG_TYPE_10 = 0x2a,
    TAG_ADAPTIVE_SYNC = 0x2b,
    TAG_CTA_BLOCKS = 0x81,
};

enum {
    SECTION_HEADER_BYTES = 5,
    DATA_HEADER_BYTES = 3,
};

/* One item of a data block, with the block's revision and flags. */
typedef struct Item {
    uint32_t tag, flags;
    Bytes bytes;
} Item;

static uint32_t revision_of(Item item)
{
    return item.flags & 7;
}

static TimingAxis read_axis(Bytes bytes)
{
    return edid_axis(le16_at(bytes, 0) + 1, le16_at(bytes, 2) + 1, (le16_at(bytes, 4) & 0x7fff) + 1,
                     le16_at(bytes, 6) + 1);
}

/* Reads a Type I or VII timing. From revision 2, Type VII's preferred bit means 4:2:0 instead. */
static void read_detailed(EdidParser *parser, Item item)
{
    const StandardTiming timing = {
        .pixel_clock_khz = (le24_at(item.bytes, 0) + 1) * (item.tag == TAG_TYPE_1 ? 10 : 1),
        .horizontal = read_axis(bytes_from(item.bytes, 4)),
        .vertical = read_axis(bytes_from(item.bytes, 12)),
        .interlaced = bits_at(item.bytes, 3, 4, 1),
    };
    const bool is_flagged =
        bits_at(item.bytes, 3, 7, 1) && (item.tag == TAG_TYPE_1 || revision_of(item) < 2);
    edid_add_timing(parser, &timing, is_flagged ? RANK_FLAGGED : RANK_DETAILED);
}

static void read_type_2(EdidParser *parser, Item item)
{
    const Bytes d = item.bytes;
    const StandardTiming timing = {
        .pixel_clock_khz = (le24_at(d, 0) + 1) * 10,
        .horizontal = edid_axis(8 + 8 * (le16_at(d, 4) & 0x1ff), 8 + 8 * bits_at(d, 5, 1, 7),
                                8 + 8 * bits_at(d, 6, 4, 4), 8 + 8 * bits_at(d, 6, 0, 4)),
        .vertical = edid_axis(1 + (le16_at(d, 7) & 0xfff), 1 + byte_at(d, 9),
                              1 + bits_at(d, 10, 4, 4), 1 + bits_at(d, 10, 0, 4)),
        .interlaced = bits_at(d, 3, 4, 1),
    };
    edid_add_timing(parser, &timing, bits_at(d, 3, 7, 1) ? RANK_FLAGGED : RANK_DETAILED);
}

static void read_type_3(EdidParser *parser, Item item)
{
    static const Size aspects[] = {{1, 1},  {5, 4},   {4, 3},   {15, 9},
                                   {16, 9}, {16, 10}, {64, 27}, {256, 135}};
    const uint32_t shape = bits_at(item.bytes, 0, 0, 4);
    if (shape >= COUNT_OF(aspects)) {
        return;
    }
    const uint32_t width = 8 + 8 * byte_at(item.bytes, 1);
    const Size size = {width, width * aspects[shape].height / aspects[shape].width};
    const Formula formula = bits_at(item.bytes, 0, 4, 3) == 1 ? FORMULA_CVT_REDUCED : FORMULA_CVT;
    const StandardTiming timing = formula_timing(formula, size, 1 + bits_at(item.bytes, 2, 0, 7));
    edid_add_timing(parser, &timing, bits_at(item.bytes, 0, 7, 1) ? RANK_FLAGGED : RANK_NONE);
}

static void read_type_5(EdidParser *parser, Item item)
{
    const Size size = {1 + le16_at(item.bytes, 2), 1 + le16_at(item.bytes, 4)};
    const StandardTiming timing =
        formula_timing(FORMULA_CVT_REDUCED_2, size, 1 + byte_at(item.bytes, 6));
    edid_add_timing(parser, &timing, bits_at(item.bytes, 0, 7, 1) ? RANK_FLAGGED : RANK_NONE);
}

/* Reads a Type IX or Type X timing. Type X may have a seventh byte, with more bits of the rate. */
static void read_by_formula(EdidParser *parser, Item item)
{
    const uint32_t formula = bits_at(item.bytes, 0, 0, 3);
    const Size size = {1 + le16_at(item.bytes, 1), 1 + le16_at(item.bytes, 3)};
    if (formula <= FORMULA_CVT_REDUCED_3) {
        const StandardTiming timing =
            formula_timing((Formula)formula, size, 1 + (le16_at(item.bytes, 5) & 0x3ff));
        edid_add_timing(parser, &timing, RANK_NONE);
    }
}

static void add_from_table(EdidParser *parser, const StandardTiming *(*table)(uint32_t),
                           uint32_t code)
{
    (table == dmt_timing ? edid_add_timing : edid_add_video_code)(parser, table(code), RANK_NONE);
}

/* Reads a Type IV or Type VIII timing code. */
static void read_code(EdidParser *parser, Item item)
{
    static const StandardTiming *(*const tables[])(uint32_t) = {dmt_timing, vic_timing,
                                                                hdmi_vic_timing};
    const uint32_t table = item.flags >> 6;
    if (table < COUNT_OF(tables)) {
        add_from_table(parser, tables[table], le16_at(item.bytes, 0));
    }
}

static void read_dynamic_range(EdidParser *parser, Item item)
{
    const bool is_seamless = bits_at(item.bytes, 8, 7, 1);
    if (is_seamless) {
        edid_add_variable_refresh(parser, byte_at(item.bytes, 6),
                                  le16_at(item.bytes, 7) & (revision_of(item) ? 0x3ff : 0xff));
    }
}

static void read_adaptive_sync(EdidParser *parser, Item item)
{
    edid_add_variable_refresh(parser, byte_at(item.bytes, 2), 1 + (le16_at(item.bytes, 3) & 0x3ff));
}

void edid_read_displayid_timings(EdidParser *parser, uint32_t tag, uint32_t flags, Bytes payload)
{
    /* In later blocks, some bits of the flags count further bytes in each item. */
    static const struct {
        uint8_t tag, item_bytes, extra_shift, extra_mask;
        void (*read)(EdidParser *parser, Item item);
    } kinds[] = {
        {TAG_TYPE_1, 20, 0, 0, read_detailed},
        {TAG_TYPE_2, 11, 0, 0, read_type_2},
        {TAG_TYPE_3, 3, 0, 0, read_type_3},
        {TAG_TYPE_4, 1, 0, 0, read_code},
        {TAG_TYPE_5, 7, 0, 0, read_type_5},
        {TAG_TYPE_7, 20, 4, 7, read_detailed},
        {TAG_TYPE_8, 1, 3, 1, read_code},
        {TAG_TYPE_9, 6, 0, 0, read_by_formula},
        {TAG_TYPE_10, 6, 4, 7, read_by_formula},
        {TAG_DYNAMIC_RANGE, 9, 0, 0, read_dynamic_range},
        {TAG_ADAPTIVE_SYNC, 6, 4, 7, read_adaptive_sync},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const size_t step =
            kinds[i].item_bytes + (flags >> kinds[i].extra_shift & kinds[i].extra_mask);
        for (size_t at = 0; kinds[i].tag == tag && at + step <= payload.count; at += step) {
            kinds[i].read(parser, (Item){tag, flags, bytes_part(payload, at, step)});
        }
    }
}

static void read_bitmap(EdidParser *parser, Bytes bitmap, const StandardTiming *(*table)(uint32_t))
{
    for (uint32_t i = 0; i < 8 * bitmap.count; i++) {
        if (bits_at(bitmap, i / 8, i % 8, 1)) {
            add_from_table(parser, table, i + 1);
        }
    }
}

void edid_read_displayid_block(EdidParser *parser, Bytes block)
{
    Bytes rest = bytes_part(block, SECTION_HEADER_BYTES, byte_at(block, 2));
    while (rest.count >= DATA_HEADER_BYTES) {
        const uint32_t tag = byte_at(rest, 0);
        const Bytes payload = bytes_part(rest, DATA_HEADER_BYTES, byte_at(rest, 2));
        if (tag == TAG_DMT_BITMAP) {
            read_bitmap(parser, bytes_part(payload, 0, 10), dmt_timing);
        } else if (tag == TAG_CTA_BITMAP) {
            read_bitmap(parser, bytes_part(payload, 0, 8), vic_timing);
        } else if (tag == TAG_CTA_BLOCKS) {
            edid_read_cta_data_blocks(parser, payload);
        } else {
            edid_read_displayid_timings(parser, tag, byte_at(rest, 1), payload);
        }
        rest = bytes_from(rest, DATA_HEADER_BYTES + payload.count);
    }
}
