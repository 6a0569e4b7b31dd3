#include "sim/pixel/block_coder.h"

#include <string.h>

enum {
    CHANNELS = 4,
    GREEN = 1,
    ROW_PIXELS = BLOCK_ROW_BYTES / CHANNELS,
    WIDTH_BITS = 4,
    /* The longest code has every byte whole, and a width for each row of each channel. */
    LONGEST_BYTES = BLOCK_BYTES + BLOCK_ROWS * CHANNELS * WIDTH_BITS / 8,
};

/* The same channel to the left, or above at the start of a row. */
static uint32_t neighbour(uint32_t at)
{
    return at - (at % BLOCK_ROW_BYTES < CHANNELS ? BLOCK_ROW_BYTES : CHANNELS);
}

/* Blue and red tend to change as green does. This needs only the pixel's green to be known. */
static uint8_t predict(const uint8_t *pixels, uint32_t at)
{
    const uint32_t green = at - at % CHANNELS + GREEN;
    const int change = at % 2 == 0 ? pixels[green] - pixels[neighbour(green)] : 0;
    return (uint8_t)(pixels[neighbour(at)] + change);
}

/* Orders differences as 0, -1, 1, -2, so that small ones of either sign take few bits. */
static uint32_t fold(uint8_t difference)
{
    return difference < 128 ? 2U * difference : 511 - 2U * difference;
}

static uint8_t unfold(uint32_t folded)
{
    return (uint8_t)(folded % 2 ? (511 - folded) / 2 : folded / 2);
}

static void put_bits(uint8_t *code, uint32_t *position, uint32_t value, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++, ++*position) {
        code[*position / 8] |= (uint8_t)((value >> i & 1) << *position % 8);
    }
}

static uint32_t get_bits(const uint8_t *code, uint32_t *position, uint32_t count)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < count; i++, ++*position) {
        value |= (uint32_t)(code[*position / 8] >> *position % 8 & 1) << i;
    }
    return value;
}

/* The bytes of one channel in one row, CHANNELS apart. Green comes first in each row. */
typedef struct Lane {
    uint32_t begin, end;
} Lane;

static Lane lane_at(uint32_t index)
{
    const uint32_t row = index / CHANNELS;
    const uint32_t start = row * BLOCK_ROW_BYTES + (index + GREEN) % CHANNELS;
    return (Lane){start + (row == 0 ? CHANNELS : 0), (row + 1) * BLOCK_ROW_BYTES};
}

static void encode_lane(const uint8_t *pixels, Lane lane, uint8_t *code, uint32_t *position)
{
    uint32_t folded[ROW_PIXELS];
    uint32_t count = 0;
    uint32_t width = 0;
    for (uint32_t at = lane.begin; at < lane.end; at += CHANNELS, count++) {
        folded[count] = fold((uint8_t)(pixels[at] - predict(pixels, at)));
        while (folded[count] >> width) {
            width++;
        }
    }
    put_bits(code, position, width, WIDTH_BITS);
    for (uint32_t i = 0; i < count; i++) {
        put_bits(code, position, folded[i], width);
    }
}

uint32_t block_encode(const uint8_t *pixels, uint8_t *code)
{
    uint8_t packed[LONGEST_BYTES] = {0};
    uint32_t position = 8 * CHANNELS;
    memcpy(packed, pixels, CHANNELS);
    for (uint32_t i = 0; i < BLOCK_ROWS * CHANNELS; i++) {
        encode_lane(pixels, lane_at(i), packed, &position);
    }
    const uint32_t code_bytes = MIN((position + 7) / 8, BLOCK_BYTES);
    memcpy(code, code_bytes < BLOCK_BYTES ? packed : pixels, code_bytes);
    return code_bytes;
}

void block_decode(const uint8_t *code, uint32_t code_bytes, uint8_t *pixels)
{
    uint32_t position = 8 * CHANNELS;
    memcpy(pixels, code, code_bytes < BLOCK_BYTES ? CHANNELS : BLOCK_BYTES);
    for (uint32_t i = 0; code_bytes < BLOCK_BYTES && i < BLOCK_ROWS * CHANNELS; i++) {
        const Lane lane = lane_at(i);
        const uint32_t width = get_bits(code, &position, WIDTH_BITS);
        for (uint32_t at = lane.begin; at < lane.end; at += CHANNELS) {
            pixels[at] = (uint8_t)(predict(pixels, at) + unfold(get_bits(code, &position, width)));
        }
    }
}

/* A block that reaches past the picture repeats its last row and column. */
static void gather(const uint8_t *pixels, Size size, size_t left, size_t top, uint8_t *block)
{
    for (size_t i = 0; i < BLOCK_BYTES / CHANNELS; i++) {
        const size_t x = MIN(left + i % ROW_PIXELS, size.width - 1);
        const size_t y = MIN(top + i / ROW_PIXELS, size.height - 1);
        memcpy(block + i * CHANNELS, pixels + (y * size.width + x) * CHANNELS, CHANNELS);
    }
}

double block_coder_ratio(const uint8_t *pixels, Size size)
{
    uint64_t plain_bytes = 0;
    uint64_t coded_bytes = 0;
    for (size_t top = 0; top < size.height; top += BLOCK_ROWS) {
        for (size_t left = 0; left < size.width; left += ROW_PIXELS) {
            uint8_t block[BLOCK_BYTES];
            uint8_t code[BLOCK_BYTES];
            gather(pixels, size, left, top, block);
            plain_bytes += BLOCK_BYTES;
            coded_bytes += align_up(block_encode(block, code), MIN_BLOCK_BYTES);
        }
    }
    return (double)plain_bytes / (double)coded_bytes;
}
