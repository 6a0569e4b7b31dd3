/* The pixels that packets draw, against GDI's formulas and examples worked from them. */
#include <stdio.h>
#include <string.h>

#include "sim/util/endian.h"
#include "tests/gpu/drawing.h"

enum {
    SPAN = 19, /* whole vectors and a tail */
    GAMMA_ROWS = 16,
    IDENTITY_ROW = 3,
    SKEWED_ROW = 15
};

/* Colours are 0xAARRGGBB, whatever the surfaces' order. */
typedef struct Example {
    Packet packet;
    uint32_t color, color2, source, target, result;
} Example;

static Rig *rig_with_gamma(bool simd)
{
    Rig *rig = rig_create(simd ? "host.simd=on" : "host.simd=off", true);
    const Surface gamma = surface_in(FORMAT_A8, 2 * MIB, GAMMA_ROW_BYTES, GAMMA_ROWS);
    uint8_t(*rows)[GAMMA_ROW_BYTES] = (void *)surface_bytes(rig, gamma);
    for (size_t i = 0; i < 256; i++) {
        rows[IDENTITY_ROW][i] = rows[IDENTITY_ROW][256 + i] = (uint8_t)i;
        rows[SKEWED_ROW][i] = (uint8_t)(i / 2);
        rows[SKEWED_ROW][256 + i] = (uint8_t)(255 - i);
    }
    bind_slot(rig, SLOT_GAMMA, gamma);
    return rig;
}

static uint32_t in_order_of(PixelFormat format, uint32_t color)
{
    const uint8_t rgba[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                            (uint8_t)(color >> 24)};
    return format == FORMAT_R8G8B8A8 || format == FORMAT_R8G8B8X8 ? load_le32(rgba) : color;
}

static bool draws_example(Rig *rig, const Example *example, PixelFormat to, PixelFormat from)
{
    const Surface target = surface_in(to, 0, SPAN, 1);
    const Surface source = surface_in(from, MIB, SPAN, 1);
    for (size_t x = 0; x < SPAN; x++) {
        store_le32(surface_bytes(rig, target) + 4 * x, in_order_of(to, example->target));
        store_le32(surface_bytes(rig, source) + 4 * x, in_order_of(from, example->source));
    }
    bind(rig, target, source);
    run(rig, PACKET(SET_COLORS, set_colors, example->color, example->color2));
    run(rig, example->packet);
    bool same = true;
    for (size_t x = 0; same && x < SPAN; x++) {
        same =
            CHECK_EQUAL(rig_dword(rig, target.address + 4 * x), in_order_of(to, example->result));
    }
    return same;
}

/* With and without SIMD, and with each surface in each channel order. */
static void check_examples(const Example *examples, size_t count, bool target_has_alpha,
                           bool source_has_alpha)
{
    static const PixelFormat formats[2][2] = {{FORMAT_B8G8R8X8, FORMAT_R8G8B8X8},
                                              {FORMAT_B8G8R8A8, FORMAT_R8G8B8A8}};
    for (uint32_t variant = 0; variant < 8; variant++) {
        Rig *rig = rig_with_gamma(variant & 4);
        for (size_t i = 0; i < count; i++) {
            if (!draws_example(rig, &examples[i], formats[target_has_alpha][variant & 1],
                               formats[source_has_alpha][variant >> 1 & 1])) {
                fprintf(stderr, "example %zu, variant %u\n", i, variant);
            }
        }
        rig_destroy(rig);
    }
}

#define ON_SPAN(name, member, ...) PACKET(name, member, .width = SPAN, .height = 1, __VA_ARGS__)

static void blends_follow_alpha_blend(void)
{
    const Example examples[] = {
        {ON_SPAN(BLEND, blend, .ignore_alpha = 1, .fade = 127), 0, 0, 0xffff0000, 0xff0000ff,
         0xff80007f},
        {ON_SPAN(BLEND, blend, .fade = 0), 0, 0, 0x80402010, 0xffc8c8c8, 0xffa48474},
        {ON_SPAN(BLEND, blend, .fade = 127), 0, 0, 0x80402010, 0xffc8c8c8, 0xffb6a69e},
        /* A channel above its alpha saturates. */
        {ON_SPAN(BLEND, blend, .fade = 0), 0, 0, 0x00ff1000, 0x40c8c8c8, 0x40ffd8c8},
    };
    check_examples(examples, COUNT_OF(examples), true, true);
}

static void a_missing_alpha_reads_as_opaque(void)
{
    const Example examples[] = {
        {ON_SPAN(COPY, copy, .x = 0), 0, 0, 0x12402010, 0, 0xff402010},
        {ON_SPAN(BLEND, blend, .fade = 0), 0, 0, 0, 0x40c8c8c8, 0xff000000},
        {ON_SPAN(BLEND, blend, .fade = 127), 0, 0, 0x12ff0000, 0x000000ff, 0x8080007f},
        {ON_SPAN(BLEND, blend, .ignore_alpha = 1, .fade = 127), 0, 0, 0x12ff0000, 0x000000ff,
         0x8080007f},
    };
    check_examples(examples, COUNT_OF(examples), true, false);
    const Example between_x8 = {ON_SPAN(COPY, copy, .x = 0), 0, 0, 0x12402010, 0, 0x12402010};
    check_examples(&between_x8, 1, false, false);
}

static void keys_follow_transparent_blt(void)
{
    const Packet masked = ON_SPAN(TRANSPARENT, transparent, .honor_alpha = 0);
    const Packet whole = ON_SPAN(TRANSPARENT, transparent, .honor_alpha = 1);
    const Example examples[] = {
        {masked, 0x00112233, 0, 0x80112233, 7, 7},
        {masked, 0x00112233, 0, 0x80332211, 7, 0x80332211},
        {masked, 0x80112233, 0, 0x80112233, 7, 0x80112233}, /* the key itself is not masked */
        {whole, 0x80112233, 0, 0x80112233, 7, 7},
        {whole, 0x00112233, 0, 0x80112233, 7, 0x80112233},
    };
    check_examples(examples, COUNT_OF(examples), true, true);
}

static void text_follows_cleartype_blend(void)
{
    const Packet plain = ON_SPAN(CLEARTYPE, cleartype, .use_gamma = 0);
    const Packet identity =
        ON_SPAN(CLEARTYPE, cleartype, .use_gamma = 1, .gamma_row = IDENTITY_ROW);
    const Packet skewed = ON_SPAN(CLEARTYPE, cleartype, .use_gamma = 1, .gamma_row = SKEWED_ROW);
    const Example examples[] = {
        {identity, 0xffffffff, 0xffffffff, 0x000080ff, 0xff204060, 0xff20a0ff},
        {plain, 0xff00ff80, 0, 0x00804000, 0xff804080, 0xff60a080},
        {plain, 0xff00ff80, 0, 0xff8040ff, 0x12804080, 0x1260a080},
        /* Green is 255 - r(0x20 * 127 + 0xc0 * 128), and blue is the colour before gamma. */
        {skewed, 0xffa0c0e0, 0xff010203, 0xff0080ff, 0x12204060, 0x12208f03},
    };
    check_examples(examples, COUNT_OF(examples), true, true);
}

/* With these operands, every byte of the result spells out the code's truth table. */
static void each_rop3_is_its_own_truth_table(void)
{
    Example examples[256];
    for (uint32_t code = 0; code < 256; code++) {
        examples[code] =
            (Example){ON_SPAN(ROP, rop, .rop3 = code), .color = 0xf0f0f0f0, .source = 0xcccccccc,
                      .target = 0xaaaaaaaa, .result = code * 0x01010101};
    }
    check_examples(examples, COUNT_OF(examples), true, true);
    const Example ordered = {ON_SPAN(ROP, rop, .rop3 = 0x96), 0x01, 0, 0x0220, 0x4400, 0x4621};
    check_examples(&ordered, 1, true, true);
}

static void stretching_picks_the_pixel_under_each_centre(void)
{
    static const struct {
        uint32_t source_width;
        const char *columns;
    } rows[] = {{4, "00112233"}, {8, "1357"}, {3, "00122"}, {5, "024"}, {2, "011"}};
    Rig *rig = rig_create("", true);
    const Surface source = rig_surface(MIB, 8, 1);
    bind(rig, rig_surface(0, 8, 1), source);
    for (size_t x = 0; x < 8; x++) {
        store_le32(surface_bytes(rig, source) + 4 * x, '0' + (uint32_t)x);
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const uint32_t width = (uint32_t)strlen(rows[i].columns);
        run(rig, PACKET(SET_MAPPING, set_mapping, 0, 0, rows[i].source_width, 1, 0, 0,
                        (int32_t)width, 1));
        run(rig, PACKET(STRETCH, stretch, .width = width, .height = 1));
        for (size_t x = 0; x < width; x++) {
            CHECK_EQUAL(rig_dword(rig, VIDEO_MEMORY_BASE + 4 * x), rows[i].columns[x]);
        }
    }
    rig_destroy(rig);
}

/* The source offsets behind offset `i` of a mapped rectangle. */
static Interval sampled(uint32_t i, uint32_t from, uint32_t to, bool mirror, bool merge)
{
    i = mirror ? to - 1 - i : i;
    if (merge && from > to) {
        return (Interval){i * from / to, (i + 1) * from / to};
    }
    const uint32_t centre = (2 * i + 1) * from / (2 * to);
    return (Interval){centre, centre + 1};
}

static uint32_t stretched_pixel(Rig *rig, Surface source, const SetMappingPacket *map,
                                const StretchPacket *stretch, Point at)
{
    const Interval xs =
        sampled((uint32_t)(at.x - map->left), map->source_width, (uint32_t)(map->right - map->left),
                stretch->mirror_x, stretch->merge);
    const Interval ys =
        sampled((uint32_t)(at.y - map->top), map->source_height, (uint32_t)(map->bottom - map->top),
                stretch->mirror_y, stretch->merge);
    uint32_t result = stretch->merge_or ? 0 : UINT32_MAX;
    for (uint64_t y = map->source_y + ys.begin; y < map->source_y + ys.end; y++) {
        for (uint64_t x = map->source_x + xs.begin; x < map->source_x + xs.end; x++) {
            const uint32_t pixel = rig_dword(rig, source.address + y * source.pitch_bytes + 4 * x);
            result = stretch->merge_or ? result | pixel : result & pixel;
        }
    }
    return result;
}

static bool stretches_by_the_formula(Rig *rig, uint32_t seed)
{
    Random random = {seed};
    const Surface target = rig_surface(0, 150, 9);
    const Surface source = rig_surface(MIB, 600, 40);
    bind(rig, target, source);
    randomize(rig, source, &random);
    SetMappingPacket map = {.source_x = 7, .source_y = 3};
    map.source_width = 1 + random_below(&random, 590);
    map.source_height = 1 + random_below(&random, 37);
    map.left = -(int32_t)random_below(&random, 40);
    map.top = -(int32_t)random_below(&random, 5);
    map.right = 150 + (int32_t)random_below(&random, 40);
    map.bottom = 9 + (int32_t)random_below(&random, 5);
    const StretchPacket stretch = {
        0, 0, 150, 9, seed & 1, seed >> 1 & 1, seed >> 2 & 1, seed >> 3 & 1};
    run(rig, (Packet){OP_SET_MAPPING, .set_mapping = map});
    run(rig, (Packet){OP_STRETCH, .stretch = stretch});
    bool same = true;
    for (uint32_t i = 0; same && i < target.width * target.height; i++) {
        const Point at = {(int32_t)(i % target.width), (int32_t)(i / target.width)};
        same = CHECK_EQUAL(rig_dword(rig, target.address + UINT64_C(4) * i),
                           stretched_pixel(rig, source, &map, &stretch, at));
    }
    return same;
}

static void a_mapping_that_overhangs_shifts_no_sample(void)
{
    /* Short memory rows cut each row of pixels into pieces. */
    Rig *rig = rig_create("dram.row_bytes=512", true);
    for (uint32_t seed = 0; seed < 320; seed++) {
        if (!stretches_by_the_formula(rig, seed)) {
            fprintf(stderr, "seed %u\n", seed);
            break;
        }
    }
    rig_destroy(rig);
}

static void blends_and_keys_read_through_the_mapping(void)
{
    Rig *rig = rig_create("", true);
    const Surface source = rig_surface(MIB, 2, 1);
    store_le32(surface_bytes(rig, source), 0x80402010);
    store_le32(surface_bytes(rig, source) + 4, 0);
    bind(rig, rig_surface(0, 4, 2), source);
    run(rig, PACKET(FILL, fill, 0, 0, 4, 2, 0xffc8c8c8));
    run(rig, PACKET(SET_MAPPING, set_mapping, 0, 0, 2, 1, 0, 0, 4, 2));
    run(rig, PACKET(BLEND, blend, 0, 0, 4, 1, .stretched = 1));
    run(rig, PACKET(TRANSPARENT, transparent, 0, 1, 4, 1, .stretched = 1));
    static const uint32_t expected[] = {0xffa48474, 0xffa48474, 0xffc8c8c8, 0xffc8c8c8,
                                        0x80402010, 0x80402010, 0xffc8c8c8, 0xffc8c8c8};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        CHECK_EQUAL(rig_dword(rig, VIDEO_MEMORY_BASE + 4 * i), expected[i]);
    }
    rig_destroy(rig);
}

static void a8_copies_move_single_bytes(void)
{
    Rig *rig = rig_create("dram.row_bytes=512", true);
    const Surface target = surface_in(FORMAT_A8, 1, 701, 5);
    const Surface source = surface_in(FORMAT_A8, MIB + 3, 699, 5);
    Random random = {6};
    const uint8_t *from = randomize(rig, source, &random);
    uint8_t expected[701 * 5];
    memcpy(expected, randomize(rig, target, &random), sizeof expected);
    for (size_t y = 0; y < 3; y++) {
        memcpy(expected + (1 + y) * 701 + 5, from + (2 + y) * 699 + 2, 693);
    }
    bind(rig, target, source);
    run(rig, PACKET(COPY, copy, 5, 1, 693, 3, 2, 2));
    CHECK(memcmp(surface_bytes(rig, target), expected, sizeof expected) == 0);
    CHECK_EQUAL(rig->fabric.memory.traffic[CLIENT_BLIT].read_bytes, 693 * 3);
    CHECK_EQUAL(rig->fabric.memory.traffic[CLIENT_BLIT].write_bytes, 693 * 3);
    rig_destroy(rig);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(blends_follow_alpha_blend),
        TEST(a_missing_alpha_reads_as_opaque),
        TEST(keys_follow_transparent_blt),
        TEST(text_follows_cleartype_blend),
        TEST(each_rop3_is_its_own_truth_table),
        TEST(stretching_picks_the_pixel_under_each_centre),
        TEST(a_mapping_that_overhangs_shifts_no_sample),
        TEST(blends_and_keys_read_through_the_mapping),
        TEST(a8_copies_move_single_bytes),
    };
    return RUN_TESTS(cases);
}
