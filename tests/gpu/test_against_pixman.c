/* Random packets against pixman, which must give the same bits, with and without SIMD. */
#include <inttypes.h>
#include <pixman.h>
#include <stdio.h>

#include "sim/util/endian.h"
#include "tests/gpu/drawing.h"

enum {
    WIDTH = 301,
    HEIGHT = 12,
    PIXELS = WIDTH * HEIGHT
};

typedef struct Trial {
    Rig *rig;
    Random random;
    pixman_image_t *source, *target;
    CopyPacket at;
} Trial;

/* Draws the same thing on the rig and on the images. */
typedef void Draw(Trial *trial);

static uint32_t pick(Trial *trial, uint32_t least, uint32_t greatest)
{
    return least + random_below(&trial->random, greatest - least + 1);
}

/* Random pixels, not validly premultiplied, in the surface and in an image of its own. */
static pixman_image_t *random_image(Trial *trial, Surface surface)
{
    static const pixman_format_code_t formats[] = {
        [FORMAT_B8G8R8A8] = PIXMAN_a8r8g8b8,
        [FORMAT_B8G8R8X8] = PIXMAN_x8r8g8b8,
        [FORMAT_R8G8B8A8] = PIXMAN_a8b8g8r8,
        [FORMAT_R8G8B8X8] = PIXMAN_x8b8g8r8,
    };
    pixman_image_t *image =
        pixman_image_create_bits(formats[surface.format], WIDTH, HEIGHT, NULL, 0);
    REQUIRE(image);
    const uint8_t *bytes = randomize(trial->rig, surface, &trial->random);
    for (size_t i = 0; i < PIXELS; i++) {
        pixman_image_get_data(image)[i] = load_le32(bytes + 4 * i);
    }
    return image;
}

static bool matches(Rig *rig, Draw *draw, uint64_t seed)
{
    Trial trial = {.rig = rig, .random = {seed}};
    const PixelFormat to = (PixelFormat)pick(&trial, FORMAT_B8G8R8A8, FORMAT_R8G8B8X8);
    const PixelFormat from = (PixelFormat)pick(&trial, FORMAT_B8G8R8A8, FORMAT_R8G8B8X8);
    const Surface target = surface_in(to, 0, WIDTH, HEIGHT);
    const Surface source = surface_in(from, MIB, WIDTH, HEIGHT);
    bind(rig, target, source);
    trial.target = random_image(&trial, target);
    trial.source = random_image(&trial, source);
    trial.at.width = pick(&trial, 1, WIDTH);
    trial.at.height = pick(&trial, 1, HEIGHT);
    trial.at.x = pick(&trial, 0, WIDTH - trial.at.width);
    trial.at.y = pick(&trial, 0, HEIGHT - trial.at.height);
    trial.at.source_x = pick(&trial, 0, WIDTH - trial.at.width);
    trial.at.source_y = pick(&trial, 0, HEIGHT - trial.at.height);
    draw(&trial);

    /* pixman leaves the unused byte undefined. */
    const uint32_t defined = format_info(to)->has_alpha ? UINT32_MAX : ~OPAQUE_ALPHA;
    const uint8_t *actual = surface_bytes(rig, target);
    const uint32_t *expected = pixman_image_get_data(trial.target);
    uint32_t differences = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        differences |= load_le32(actual + 4 * i) ^ expected[i];
    }
    pixman_image_unref(trial.source);
    pixman_image_unref(trial.target);
    return (differences & defined) == 0;
}

static void compare(Draw *draw)
{
    for (int simd = 0; simd < 2; simd++) {
        Rig *rig = rig_create(simd ? "host.simd=on" : "host.simd=off", true);
        for (uint64_t seed = 0; seed < 400; seed++) {
            if (!CHECK(matches(rig, draw, seed))) {
                fprintf(stderr, "seed %" PRIu64 ", SIMD %s\n", seed, simd ? "on" : "off");
                break;
            }
        }
        rig_destroy(rig);
    }
}

static pixman_image_t *solid(uint32_t color)
{
    uint16_t wide[4];
    for (size_t i = 0; i < 4; i++) {
        wide[i] = (uint16_t)((color >> 8 * i & 0xff) * 257);
    }
    return pixman_image_create_solid_fill(&(pixman_color_t){wide[2], wide[1], wide[0], wide[3]});
}

static void composite(Trial *trial, pixman_op_t op, pixman_image_t *source, pixman_image_t *mask)
{
    const CopyPacket at = trial->at;
    pixman_image_composite32(op, source, mask, trial->target, (int)at.source_x, (int)at.source_y, 0,
                             0, (int)at.x, (int)at.y, (int)at.width, (int)at.height);
}

static void draw_fill(Trial *trial)
{
    const CopyPacket at = trial->at;
    const uint32_t color = low_dword(random_next(&trial->random));
    run(trial->rig, PACKET(FILL, fill, at.x, at.y, at.width, at.height, color));
    pixman_image_t *source = solid(color);
    composite(trial, PIXMAN_OP_SRC, source, NULL);
    pixman_image_unref(source);
}

static void draw_copy(Trial *trial)
{
    run(trial->rig, (Packet){OP_COPY, .copy = trial->at});
    composite(trial, PIXMAN_OP_SRC, trial->source, NULL);
}

static void run_blend(Trial *trial, uint32_t alpha)
{
    const CopyPacket at = trial->at;
    run(trial->rig, PACKET(BLEND, blend, at.x, at.y, at.width, at.height, at.source_x, at.source_y,
                           .fade = 255 - alpha));
}

static void draw_blend(Trial *trial)
{
    run_blend(trial, 255);
    composite(trial, PIXMAN_OP_OVER, trial->source, NULL);
}

static void draw_faded_blend(Trial *trial)
{
    const uint32_t alpha = pick(trial, 0, 255);
    run_blend(trial, alpha);
    pixman_image_t *mask = solid(alpha << 24);
    composite(trial, PIXMAN_OP_OVER, trial->source, mask);
    pixman_image_unref(mask);
}

/*
 * Onto sides that are powers of two, pixman's 16.16 steps are exact. It gives a centre that falls
 * between two pixels to the first and GDI to the second, so it is moved on by the least amount.
 */
static void draw_stretch(Trial *trial)
{
    const uint32_t width = 1U << pick(trial, 0, 8);
    const uint32_t height = 1U << pick(trial, 0, 3);
    const CopyPacket from = trial->at;
    run(trial->rig, PACKET(SET_MAPPING, set_mapping, from.source_x, from.source_y, from.width,
                           from.height, 0, 0, (int32_t)width, (int32_t)height));
    run(trial->rig, PACKET(STRETCH, stretch, .width = width, .height = height));

    pixman_transform_t map;
    pixman_transform_init_scale(&map, (pixman_fixed_t)((from.width << 16) / width),
                                (pixman_fixed_t)((from.height << 16) / height));
    map.matrix[0][2] = pixman_int_to_fixed(from.source_x) + pixman_fixed_e;
    map.matrix[1][2] = pixman_int_to_fixed(from.source_y) + pixman_fixed_e;
    pixman_image_set_transform(trial->source, &map);
    pixman_image_set_filter(trial->source, PIXMAN_FILTER_NEAREST, NULL, 0);
    trial->at = (CopyPacket){.width = width, .height = height};
    composite(trial, PIXMAN_OP_SRC, trial->source, NULL);
}

static void fill_is_a_solid_source(void)
{
    compare(draw_fill);
}

static void copy_is_src(void)
{
    compare(draw_copy);
}

static void blend_is_over(void)
{
    compare(draw_blend);
}

static void a_faded_blend_is_over_through_a_solid_mask(void)
{
    compare(draw_faded_blend);
}

static void stretch_is_nearest_scaling(void)
{
    compare(draw_stretch);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(fill_is_a_solid_source),
        TEST(copy_is_src),
        TEST(blend_is_over),
        TEST(a_faded_blend_is_over_through_a_solid_mask),
        TEST(stretch_is_nearest_scaling),
    };
    return RUN_TESTS(cases);
}
