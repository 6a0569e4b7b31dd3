#include "workloads/desktop/sprites.h"

#include "sim/util/endian.h"

enum {
    BAND_SPRITES = 4
};

/* In the order of Sprite, in bands that fit the page. */
static const char art[][BAND_SPRITES][SPRITE_PX + 1] = {
    {"................", "................", "................", "................"},
    {".##############.", "................", ".##############.", "################"},
    {".#ssssssssssss#.", ".#####..........", "#ssssssssssssos#", "#wwwwwwwwwwwwww#"},
    {".#sbbbbbbbbbbs#.", "#ooooo#.........", "#ssssssssssssss#", "#wccccccccccccw#"},
    {".#sbwwbbbbbbbs#.", "#oooooo########.", "#s############s#", "#wccccccccyyccw#"},
    {".#sbwbbbbbbbbs#.", "#oowwwwwwwwwwoo#", "#s#gg#########s#", "#wcccccccyyyycw#"},
    {".#sbbbbbbbbccs#.", "#oowwwwwwwwwwoo#", "#s##gg########s#", "#wcccwccccyyccw#"},
    {".#sbbbbbbccccs#.", "#yyyyyyyyyyyyyy#", "#s###gg#######s#", "#wccwwwcccccccw#"},
    {".#sbbbcccccccs#.", "#yyyyyyyyyyyyyy#", "#s##gg########s#", "#wcbbbbbccccccw#"},
    {".#ssssssssssgs#.", "#yyyyyyyyyyyyyy#", "#s#gg###wwww##s#", "#wbbbbbbbccgccw#"},
    {".##############.", "#yyyyyyyyyyyyyy#", "#s############s#", "#wbbbbbbbggggcw#"},
    {"......#ss#......", "#yyyyyyyyyyyyyy#", "#s############s#", "#wbbbbbgggggggw#"},
    {"......#ss#......", "#yyyyyyyyyyyyyy#", "#s############s#", "#wggggggggggggw#"},
    {"....########....", "#oooooooooooooo#", "#ssssssssssssss#", "#wwwwwwwwwwwwww#"},
    {"...#ssssssss#...", ".##############.", ".##############.", "################"},
    {"...##########...", "................", "................", "................"},

    {"..#########.....", "................", "#..............."},
    {"..#wwwwwww##....", "................", "##.............."},
    {"..#wwwwwww#s#...", "................", "#w#............."},
    {"..#wbbbbww####..", "...ww......ww...", "#ww#............"},
    {"..#wwwwwwwwww#..", "...www....www...", "#www#..........."},
    {"..#wssssssssw#..", "....www..www....", "#wwww#.........."},
    {"..#wwwwwwwwww#..", ".....wwwwww.....", "#wwwww#........."},
    {"..#wssssssssw#..", "......wwww......", "#wwwwww#........"},
    {"..#wwwwwwwwww#..", "......wwww......", "#wwwwwww#......."},
    {"..#wssssssssw#..", ".....wwwwww.....", "#wwwwwwww#......"},
    {"..#wwwwwwwwww#..", "....www..www....", "#wwwww#####....."},
    {"..#wssssswwww#..", "...www....www...", "#ww#ww#........."},
    {"..#wwwwwwwwww#..", "...ww......ww...", "#w#.#ww#........"},
    {"..#wwwwwwwwww#..", "................", "##..#ww#........"},
    {"..############..", "................", ".....#ww#......."},
    {"................", "................", "......##........"},
};

static const uint32_t palette['z'] = {
    ['.'] = SPRITE_KEY, ['#'] = 0x141a24, ['w'] = 0xffffff, ['s'] = 0xb4bdca, ['b'] = 0x2f6fd0,
    ['c'] = 0x7cc4f4,   ['g'] = 0x4cc46a, ['y'] = 0xffd564, ['o'] = 0xe39a2d,
};

void sprites_shade(const SurfaceView *image, Interval columns)
{
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = columns.begin; x < columns.end; x++) {
            const uint32_t sprite = x / SPRITE_PX;
            const char *row = art[sprite / BAND_SPRITES * SPRITE_PX + y][sprite % BAND_SPRITES];
            store_le32(view_pixel(image, x, y), 0xff000000 | palette[(uint8_t)row[x % SPRITE_PX]]);
        }
    }
}
