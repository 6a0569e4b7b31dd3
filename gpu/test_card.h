/*
 * The picture that timed work draws. It is made to show tearing and judder: a frame number that
 * repeats down the screen, a strip whose colour changes every frame, and bars and a ball that move
 * at a steady speed.
 */
#ifndef GPU_TEST_CARD_H
#define GPU_TEST_CARD_H

#include "sim/pixel/kernels/kernels.h"
#include "sim/util/rect.h"

typedef struct TestCardScene {
    uint32_t frame;
    uint32_t time_us;
    uint32_t tint;
} TestCardScene;

enum {
    TEST_CARD_DIGITS = 5
};

/* A scene, laid out for one size. */
typedef struct TestCard {
    int32_t width, height;
    int32_t unit; /* the side of one dot of a digit */
    int32_t bar_period, bar_offset;
    Point ball;
    uint32_t sky_color, strip_color;
    uint8_t digits[TEST_CARD_DIGITS];
} TestCard;

TestCard test_card_lay_out(TestCardScene scene, uint32_t width, uint32_t height);

/* Draws the pixels of row `y` from `left` up to `right`. `row` points at the row's first pixel. */
void test_card_draw(const TestCard *card, const PixelKernels *kernels, uint8_t *row, int32_t y,
                    int32_t left, int32_t right);

#endif
