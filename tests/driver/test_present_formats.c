/* Presents that convert, rotate and stretch, judged by what reaches the monitor. */
#include <math.h>
#include <stdio.h>

#include "tests/driver/color_model.h"
#include "tests/driver/surfaces.h"

/* A picture repeats this many pixels. It is prime, so no two rows line up. */
enum {
    PALETTE_PIXELS = 1021
};

#define NUDGE (2.0 / UINT16_MAX)

static Rig *rig_showing_alpha(const char *settings)
{
    Rig *rig = rig_create(settings);
    register_write(&rig->machine->cards[0]->fabric.bus, head_register(0, HEAD_COLOR),
                   HEAD_COLOR_KEEP_ALPHA | HEAD_COLOR_ALPHA_FILL);
    return rig;
}

/* Leaves the picture in `rig->screen`. */
static void present(Rig *rig, const Image *picture, PixelFormat presented, uint32_t quarter_turns,
                    bool exclusive)
{
    Device *device = rig_device(rig, PRIORITY_APPLICATION);
    const SwapChainDesc desc = {
        .effect = SWAP_FLIP_DISCARD,
        .presented = {{SCREEN_WIDTH, SCREEN_HEIGHT, .format = presented}, .buffer_count = 2},
        .back_buffer = picture->desc,
        .quarter_turns = quarter_turns,
    };
    Window window = {.policy = WINDOW_ALWAYS_COMPOSED};
    Allocation *buffer = NULL;
    REQUIRE(swap_chain_create(device, &desc, &window.chain) == STATUS_SUCCESS);
    REQUIRE(swap_chain_set_fullscreen(window.chain, exclusive) == STATUS_SUCCESS);
    REQUIRE(BLOCKING(swap_chain_resize, window.chain, 0, 0, 0, FORMAT_NONE) == STATUS_SUCCESS);
    compositor_add_window(&rig->machine->desktop.outputs[0].compositor, &window, true);
    REQUIRE(swap_chain_back_buffer(window.chain, &buffer) == STATUS_SUCCESS);
    REQUIRE(device_upload(device, buffer, picture->pixels) == STATUS_SUCCESS);
    REQUIRE(BLOCKING(swap_chain_present, window.chain, &(PresentArgs){.sync_interval = 1}) ==
            STATUS_SUCCESS);
    rig_run_refreshes(rig, exclusive ? 2 : 3);
    compositor_remove_window(&rig->machine->desktop.outputs[0].compositor, &window);
    swap_chain_destroy(window.chain);
    device_destroy(device);
}

/* As present(), on a machine of its own. */
static Rig *show(const Image *picture, PixelFormat presented, uint32_t quarter_turns)
{
    Rig *rig = rig_showing_alpha(NULL);
    present(rig, picture, presented, quarter_turns, true);
    return rig;
}

static int byte_of(uint64_t pixel, unsigned index)
{
    return (uint8_t)(pixel >> 8 * index);
}

static Image random_screen(PixelFormat format, Random *random)
{
    return image_random((AllocationDesc){SCREEN_WIDTH, SCREEN_HEIGHT, .format = format}, random);
}

/* Most random floats are negative, tiny or above 1, so half of the palette is moved into range. */
static Image palette_picture(PixelFormat format, uint64_t *palette, Random *random)
{
    const Image picture = random_screen(format, random);
    for (size_t i = 0; i < PALETTE_PIXELS; i++) {
        palette[i] = i == 0 ? 0 : i == 1 ? UINT64_MAX : random_next(random);
        if (format == FORMAT_R16G16B16A16_FLOAT && i % 2 == 0) {
            palette[i] = (palette[i] & 0x1fff1fff1fff1fff) | 0x2000200020002000;
        }
    }
    for (uint32_t i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
        image_set(&picture, i % SCREEN_WIDTH, i / SCREEN_WIDTH, palette[i % PALETTE_PIXELS]);
    }
    return picture;
}

static uint64_t at_monitor(const ColorLayout *from, uint64_t pixel, const ColorLayout *through,
                           double nudge)
{
    const uint64_t presented = model_color_convert(from, pixel, through, nudge);
    return model_color_convert(through, presented, &color_layouts[0], nudge);
}

static bool shows_palette(const Rig *rig, const uint64_t *palette, const ColorLayout *from,
                          const ColorLayout *through, unsigned channels)
{
    bool right = true;
    for (uint32_t first = 0; first < PALETTE_PIXELS; first++) {
        const uint64_t least = at_monitor(from, palette[first], through, -NUDGE);
        const uint64_t most = at_monitor(from, palette[first], through, NUDGE);
        const uint32_t shown = rig_screen_pixel(rig, first % SCREEN_WIDTH, first / SCREEN_WIDTH);
        for (unsigned c = 0; c < channels; c++) {
            right &=
                byte_of(shown, c) >= byte_of(least, c) && byte_of(shown, c) <= byte_of(most, c);
        }
        for (uint32_t i = first; i < SCREEN_WIDTH * SCREEN_HEIGHT; i += PALETTE_PIXELS) {
            right &= rig_screen_pixel(rig, i % SCREEN_WIDTH, i / SCREEN_WIDTH) == shown;
        }
    }
    return right;
}

static void every_pair_of_formats_reaches_the_monitor(void)
{
    Random random = {1};
    for (const ColorLayout *from = color_layouts; from < color_layouts + MODEL_SCANOUT_FORMATS;
         from++) {
        uint64_t palette[PALETTE_PIXELS];
        const Image picture = palette_picture(from->format, palette, &random);
        for (size_t i = 0; i < MODEL_SCANOUT_FORMATS; i++) {
            const ColorLayout *to = &color_layouts[i];
            char name[96];
            snprintf(name, sizeof name, "%s through %s", format_info(from->format)->name,
                     format_info(to->format)->name);
            Rig *rig = show(&picture, to->format, 0);
            check_true(shows_palette(rig, palette, from, to, 4), name, __FILE__, __LINE__);
            rig_destroy(rig);
        }
        free(picture.pixels);
    }
}

static void the_compositor_shows_the_same_colours(void)
{
    Random random = {2};
    for (const ColorLayout *layout = color_layouts; layout < color_layouts + MODEL_SCANOUT_FORMATS;
         layout++) {
        uint64_t palette[PALETTE_PIXELS];
        const Image picture = palette_picture(layout->format, palette, &random);
        Rig *rig = rig_create("host.simd=off");
        present(rig, &picture, layout->format, 0, false);
        check_true(shows_palette(rig, palette, layout, layout, 3),
                   format_info(layout->format)->name, __FILE__, __LINE__);
        rig_destroy(rig);
        free(picture.pixels);
    }
}

static void sixteen_bits_stay_within_five_percent_with_alpha_off_or_on(void)
{
    const Image picture = random_screen(FORMAT_B8G8R8A8, &(Random){3});
    for (int has_alpha = 0; has_alpha < 2; has_alpha++) {
        Rig *rig = show(&picture, has_alpha ? FORMAT_B5G5R5A1 : FORMAT_B5G6R5, 0);
        int worst = 0;
        uint32_t wrong_alphas = 0;
        for (uint32_t i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
            const uint64_t drawn = image_get(&picture, i % SCREEN_WIDTH, i / SCREEN_WIDTH);
            const uint32_t shown = rig_screen_pixel(rig, i % SCREEN_WIDTH, i / SCREEN_WIDTH);
            for (unsigned c = 0; c < 3; c++) {
                worst = MAX(worst, abs(byte_of(shown, c) - byte_of(drawn, c)));
            }
            wrong_alphas += byte_of(shown, 3) != (has_alpha && byte_of(drawn, 3) < 128 ? 0 : 0xff);
        }
        CHECK(worst > 0 && worst <= 0.05 * 255);
        CHECK_EQUAL(wrong_alphas, 0);
        rig_destroy(rig);
    }
    free(picture.pixels);
}

/* The picture as it is after turning counter-clockwise. */
static uint64_t turned_pixel(const Image *image, uint32_t quarter_turns, uint32_t x, uint32_t y)
{
    const uint32_t right = image->desc.width - 1;
    const uint32_t bottom = image->desc.height - 1;
    switch (quarter_turns) {
    case 1:
        return image_get(image, right - y, x);
    case 2:
        return image_get(image, right - x, bottom - y);
    case 3:
        return image_get(image, y, bottom - x);
    default:
        return image_get(image, x, y);
    }
}

static Image picture_to_turn(uint32_t width, uint32_t height, PixelFormat format,
                             uint32_t quarter_turns)
{
    const bool sideways = quarter_turns % 2;
    return image_random(
        (AllocationDesc){sideways ? height : width, sideways ? width : height, .format = format},
        &(Random){width + quarter_turns});
}

static void rotation_is_counter_clockwise_at_any_pixel_size(void)
{
    static const size_t layouts[] = {0, 5, 9}; /* of 4, 2 and 8 bytes */
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        for (uint32_t turns = 1; turns < 4; turns++) {
            const ColorLayout *from = &color_layouts[layouts[i]];
            const Image picture = picture_to_turn(SCREEN_WIDTH, SCREEN_HEIGHT, from->format, turns);
            const Image turned = random_screen(from->format, &(Random){0});
            for (uint32_t at = 0; at < SCREEN_WIDTH * SCREEN_HEIGHT; at++) {
                const uint32_t x = at % SCREEN_WIDTH;
                const uint32_t y = at / SCREEN_WIDTH;
                image_set(&turned, x, y, turned_pixel(&picture, turns, x, y));
            }
            Rig *by_present = show(&picture, FORMAT_R8G8B8A8, turns);
            Rig *by_hand = show(&turned, from->format, 0);
            CHECK_EQUAL(by_present->refreshes[1].crc32, by_hand->refreshes[1].crc32);
            CHECK(by_present->refreshes[1].crc32 != by_present->refreshes[0].crc32);
            rig_destroy(by_present);
            rig_destroy(by_hand);
            free(picture.pixels);
            free(turned.pixels);
        }
    }
}

/* Where the centre of a target pixel falls among the source's centres. */
static double source_place(uint32_t at, uint32_t target_length, uint32_t source_length)
{
    return fmin(fmax((at + 0.5) * source_length / target_length - 0.5, 0), source_length - 1);
}

/* `width` and `height` are the picture's once turned. */
static double worst_bilinear_error(const Rig *rig, const Image *picture, uint32_t quarter_turns,
                                   uint32_t width, uint32_t height)
{
    double worst = 0;
    for (uint32_t at = 0; at < SCREEN_WIDTH * SCREEN_HEIGHT; at++) {
        const double x = source_place(at % SCREEN_WIDTH, SCREEN_WIDTH, width);
        const double y = source_place(at / SCREEN_WIDTH, SCREEN_HEIGHT, height);
        double sums[COLOR_CHANNELS] = {0};
        for (uint32_t corner = 0; corner < 4; corner++) {
            const uint32_t column = (uint32_t)x + corner % 2;
            const uint32_t row = (uint32_t)y + corner / 2;
            const double weight = (1 - fabs(x - column)) * (1 - fabs(y - row));
            const uint64_t pixel =
                weight > 0 ? turned_pixel(picture, quarter_turns, column, row) : 0;
            for (unsigned c = 0; c < COLOR_CHANNELS; c++) {
                sums[c] += weight * byte_of(pixel, c);
            }
        }
        const uint32_t shown = rig_screen_pixel(rig, at % SCREEN_WIDTH, at / SCREEN_WIDTH);
        for (unsigned c = 0; c < COLOR_CHANNELS; c++) {
            worst = fmax(worst, fabs(byte_of(shown, c) - sums[c]));
        }
    }
    return worst;
}

static void stretching_is_bilinear_to_within_one_level(void)
{
    static const uint32_t cases[][3] = {
        /* width, height, quarter turns */
        {97, 61, 0},  {640, 400, 0}, {1, 1, 0},     {320, 7, 0},    {3, 200, 2},
        {211, 53, 1}, {701, 90, 3},  {150, 777, 2}, {1100, 610, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const uint32_t turns = cases[i][2];
        const Image picture = picture_to_turn(cases[i][0], cases[i][1], FORMAT_B8G8R8A8, turns);
        Rig *rig = show(&picture, i % 2 ? FORMAT_B8G8R8A8 : FORMAT_R8G8B8A8, turns);
        CHECK_NEAR(worst_bilinear_error(rig, &picture, turns, cases[i][0], cases[i][1]), 0, 1.01);
        rig_destroy(rig);
        free(picture.pixels);
    }
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(every_pair_of_formats_reaches_the_monitor),
        TEST(the_compositor_shows_the_same_colours),
        TEST(sixteen_bits_stay_within_five_percent_with_alpha_off_or_on),
        TEST(rotation_is_counter_clockwise_at_any_pixel_size),
        TEST(stretching_is_bilinear_to_within_one_level),
    };
    return RUN_TESTS(cases);
}
