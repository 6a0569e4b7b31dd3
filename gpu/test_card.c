#include "gpu/test_card.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* Sizes are in units, of which the picture is HEIGHT_UNITS high. */
    HEIGHT_UNITS = 72,
    STRIP_UNITS = 5,
    BAR_UNITS = 3,
    BALL_RADIUS_UNITS = 6,
    NUMBER_LEFT_UNITS = 8,
    GLYPH_COLUMNS = 5,
    GLYPH_ROWS = 7,
    NUMBER_BANDS = 4,

    BARS_ACROSS = 6,
    BAR_PERIOD_US = 200000, /* a bar takes its neighbour's place in this time */
    BALL_CROSSING_US = 1700000,
    BALL_DROP_US = 1100000,
};

#define BAR_COLOR UINT32_C(0xffd8dee9)
#define BALL_COLOR UINT32_C(0xffff9f1c)
#define PLATE_COLOR UINT32_C(0xff0b0e14)
#define DIGIT_COLOR UINT32_C(0xffffffff)

/* Each byte is a row, with the leftmost dot in bit 4. */
static const uint8_t glyphs[10][GLYPH_ROWS] = {
    {0x0e, 0x11, 0x11, 0x11, 0x11, 0x11, 0x0e}, {0x04, 0x0c, 0x04, 0x04, 0x04, 0x04, 0x0e},
    {0x0e, 0x11, 0x01, 0x02, 0x04, 0x08, 0x1f}, {0x1e, 0x01, 0x01, 0x0e, 0x01, 0x01, 0x1e},
    {0x02, 0x06, 0x0a, 0x12, 0x1f, 0x02, 0x02}, {0x1f, 0x10, 0x1e, 0x01, 0x01, 0x11, 0x0e},
    {0x06, 0x08, 0x10, 0x1e, 0x11, 0x11, 0x0e}, {0x1f, 0x01, 0x02, 0x04, 0x08, 0x08, 0x08},
    {0x0e, 0x11, 0x11, 0x0e, 0x11, 0x11, 0x0e}, {0x0e, 0x11, 0x11, 0x0f, 0x01, 0x02, 0x0c},
};

/* The part of a row that is being drawn. */
typedef struct Brush {
    const PixelKernels *kernels;
    uint8_t *row;
    int32_t left, right;
} Brush;

/* Goes from 0 to `span` in `leg_us`, and back. */
static int32_t bounce(uint32_t time_us, int64_t leg_us, int32_t span)
{
    return (int32_t)(llabs((time_us + leg_us) % (2 * leg_us) - leg_us) * span / leg_us);
}

TestCard test_card_lay_out(TestCardScene scene, uint32_t width, uint32_t height)
{
    static const uint32_t skies[] = {0x2e5c9a, 0x2e8b6a, 0x8a3f86, 0x9a5c2e, 0x5f6b7a};
    static const uint32_t strips[] = {0xe6194b, 0x3cb44b, 0xffe119, 0x4363d8,
                                      0xf58231, 0x42d4f4, 0xf032e6, 0xffffff};
    TestCard card = {
        .width = (int32_t)width,
        .height = (int32_t)height,
        .unit = (int32_t)MAX(MIN(width, height) / HEIGHT_UNITS, 1),
        .bar_period = (int32_t)MAX(width / BARS_ACROSS, 1),
        .sky_color = skies[scene.tint % COUNT_OF(skies)],
        .strip_color = strips[scene.frame % COUNT_OF(strips)] | OPAQUE_ALPHA,
    };
    const int32_t radius = BALL_RADIUS_UNITS * card.unit;
    card.bar_offset =
        (int32_t)((int64_t)(scene.time_us % BAR_PERIOD_US) * card.bar_period / BAR_PERIOD_US);
    card.ball.x = radius + bounce(scene.time_us, BALL_CROSSING_US, card.width - 2 * radius);
    card.ball.y = radius + bounce(scene.time_us, BALL_DROP_US, card.height - 2 * radius);
    for (uint32_t i = TEST_CARD_DIGITS, rest = scene.frame; i-- > 0; rest /= 10) {
        card.digits[i] = (uint8_t)(rest % 10);
    }
    return card;
}

static void paint(const Brush *brush, int32_t left, int32_t width, uint32_t color)
{
    const int32_t from = MAX(left, brush->left);
    const int32_t to = MIN(left + width, brush->right);
    if (from < to) {
        uint8_t *first = brush->row + (size_t)from * 4;
        const PixelRows span = one_row(first, first, (size_t)(to - from));
        brush->kernels->fill(&span, color);
    }
}

static uint32_t sky_at(const TestCard *card, int32_t y)
{
    const uint32_t brightness = (uint32_t)(256 - 176 * y / card->height);
    const uint32_t red_blue = (card->sky_color & 0xff00ff) * brightness >> 8 & 0xff00ff;
    const uint32_t green = (card->sky_color & 0x00ff00) * brightness >> 8 & 0x00ff00;
    return OPAQUE_ALPHA | red_blue | green;
}

static void draw_ball(const TestCard *card, const Brush *brush, int32_t y)
{
    const int32_t radius = BALL_RADIUS_UNITS * card->unit;
    const int32_t rise = y - card->ball.y;
    if (abs(rise) < radius) {
        const int32_t half = (int32_t)sqrt(radius * radius - rise * rise);
        paint(brush, card->ball.x - half, 2 * half, BALL_COLOR);
    }
}

static void draw_number(const TestCard *card, const Brush *brush, int32_t y)
{
    const int32_t unit = card->unit;
    const int32_t band_height = MAX(card->height / NUMBER_BANDS, 1);
    const int32_t plate_height = (GLYPH_ROWS + 2) * unit;
    const int32_t into_plate = y % band_height - (band_height - plate_height) / 2;
    if (into_plate < 0 || into_plate >= plate_height) {
        return;
    }
    int32_t x = NUMBER_LEFT_UNITS * unit;
    paint(brush, x, (TEST_CARD_DIGITS * (GLYPH_COLUMNS + 1) + 1) * unit, PLATE_COLOR);
    const int32_t glyph_row = into_plate / unit - 1;
    for (int i = 0; i < TEST_CARD_DIGITS && glyph_row >= 0 && glyph_row < GLYPH_ROWS; i++) {
        /* The extra column on the left is the gap. */
        for (int column = GLYPH_COLUMNS; column >= 0; column--, x += unit) {
            if (glyphs[card->digits[i]][glyph_row] >> column & 1) {
                paint(brush, x, unit, DIGIT_COLOR);
            }
        }
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): written through the brush */
void test_card_draw(const TestCard *card, const PixelKernels *kernels, uint8_t *row, int32_t y,
                    int32_t left, int32_t right)
{
    const Brush brush = {kernels, row, left, right};
    paint(&brush, 0, card->width, sky_at(card, y));
    for (int32_t x = card->bar_offset - card->bar_period; x < right; x += card->bar_period) {
        paint(&brush, x, BAR_UNITS * card->unit, BAR_COLOR);
    }
    draw_ball(card, &brush, y);
    paint(&brush, 0, STRIP_UNITS * card->unit, card->strip_color);
    draw_number(card, &brush, y);
}
