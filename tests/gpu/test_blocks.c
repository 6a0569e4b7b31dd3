/* Tiled and compressed surfaces: the blocks that an operation moves, counted pixel by pixel. */
#include <string.h>

#include "sim/pixel/block_coder.h"
#include "tests/gpu/drawing.h"

enum {
    PITCH_PIXELS = 96,
    WIDTH = 90,
    HEIGHT = 22,
    BLOCK_WIDTH = 16,
    BLOCK_HEIGHT = 4,
};

typedef struct BlockCount {
    uint64_t touched, cut;
} BlockCount;

static BlockCount count_blocks(Rect rect)
{
    BlockCount count = {0};
    for (int32_t y = 0; y < HEIGHT; y += BLOCK_HEIGHT) {
        for (int32_t x = 0; x < WIDTH; x += BLOCK_WIDTH) {
            const Rect block = rect_intersection(rect_at(x, y, BLOCK_WIDTH, BLOCK_HEIGHT),
                                                 rect_at(0, 0, WIDTH, HEIGHT));
            const bool touched = !rect_is_empty(rect_intersection(block, rect));
            count.touched += touched;
            count.cut += touched && !rect_contains(rect, block);
        }
    }
    return count;
}

static Surface bind_blocks(Rig *rig, SurfaceSlot slot, uint64_t offset_bytes, uint32_t block_bytes)
{
    Surface surface = rig_surface(offset_bytes, PITCH_PIXELS, HEIGHT);
    surface.width = WIDTH;
    bind_slot(rig, slot, surface);
    run(rig, PACKET(SET_LAYOUT, set_layout, slot, block_bytes));
    return surface;
}

static Rect random_place(Random *random, uint32_t width, uint32_t height)
{
    return rect_at((int32_t)random_below(random, WIDTH - width + 1),
                   (int32_t)random_below(random, HEIGHT - height + 1), width, height);
}

static void a_copy_moves_whole_blocks_and_reads_those_that_it_cuts(void)
{
    Random random = {1};
    Rig *rig = rig_create("", true);
    ClientTraffic *traffic = &rig->fabric.memory.traffic[CLIENT_BLIT];
    for (uint32_t round = 0; round < 300; round++) {
        const bool compressed = round % 4 != 0;
        const uint32_t block_bytes = compressed ? 32 + random_below(&random, 224) : 256;
        const uint64_t stored_bytes = block_bytes + compressed;
        const Rect to = random_place(&random, 1 + random_below(&random, WIDTH),
                                     1 + random_below(&random, HEIGHT));
        const Rect from = random_place(&random, rect_width(to), rect_height(to));
        const Surface target = bind_blocks(rig, SLOT_TARGET, 0, block_bytes);
        const uint8_t *source =
            randomize(rig, bind_blocks(rig, SLOT_SOURCE, MIB, block_bytes), &random);
        Packet copy = {OP_COPY, .copy = {0}};
        packet_place(&copy, to, (Point){from.left, from.top});
        *traffic = (ClientTraffic){0};
        run(rig, copy);
        CHECK_EQUAL(traffic->write_bytes, count_blocks(to).touched * stored_bytes);
        CHECK_EQUAL(traffic->read_bytes,
                    (count_blocks(from).touched + compressed * count_blocks(to).cut) *
                        stored_bytes);
        for (ptrdiff_t y = 0; y < rect_height(to); y++) {
            CHECK(memcmp(surface_bytes(rig, target) + 4 * ((to.top + y) * PITCH_PIXELS + to.left),
                         source + 4 * ((from.top + y) * PITCH_PIXELS + from.left),
                         (size_t)4 * rect_width(to)) == 0);
        }
    }
    rig_destroy(rig);
}

static void an_impossible_layout_faults(void)
{
    static const uint32_t layouts[][2] = {{31, 16}, {257, 16}, {128, 17}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        Rig *rig = rig_create("", false);
        bind_slot(rig, SLOT_TARGET, rig_surface(0, layouts[i][1], 4));
        run(rig, PACKET(SET_LAYOUT, set_layout, SLOT_TARGET, layouts[i][0]));
        CHECK_EQUAL(try_packet(rig, PACKET(FILL, fill, 0, 0, 1, 1, 0)), FAULT_BAD_SURFACE);
        rig_destroy(rig);
    }
}

/* Noise of n bits has differences of n + 1, and of n + 2 once green's is taken out. */
static void the_coder_is_lossless_and_no_longer_than_the_noise(void)
{
    Random random = {2};
    for (uint32_t round = 0; round < 900; round++) {
        const uint32_t bits = round % 9;
        const uint32_t base = random_below(&random, 256);
        uint8_t pixels[BLOCK_BYTES];
        uint8_t code[BLOCK_BYTES];
        uint8_t decoded[BLOCK_BYTES];
        for (uint32_t i = 0; i < BLOCK_BYTES; i++) {
            pixels[i] = (uint8_t)(base * (i % 4 + 1) + random_below(&random, 1U << bits));
        }
        const uint32_t code_bytes = block_encode(pixels, code);
        block_decode(code, code_bytes, decoded);
        CHECK(memcmp(pixels, decoded, BLOCK_BYTES) == 0);
        CHECK(code_bytes >= 32 * bits && code_bytes <= MIN(12 + 32 * (bits + 2), BLOCK_BYTES));
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(a_copy_moves_whole_blocks_and_reads_those_that_it_cuts),
        TEST(an_impossible_layout_faults),
        TEST(the_coder_is_lossless_and_no_longer_than_the_noise),
    };
    return RUN_TESTS(cases);
}
