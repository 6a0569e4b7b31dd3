/* A small, fast mode on the rig, and the driver's part in flipping planes on it. */
#ifndef TESTS_DISPLAY_SCREEN_H
#define TESTS_DISPLAY_SCREEN_H

#include "tests/support/rig.h"

/* A line takes 10 us and a refresh 1 ms, of which the first 10 lines are blank. */
#define SCREEN_MODE ((VideoTiming){10000000, {WIDTH, 12, 12, 12}, {HEIGHT, 2, 2, 6}})
#define LINE_PS (10 * PS_PER_US)
#define FRAME_PS PS_PER_MS
#define TWO_LINE_FIFO "display.fifo_bytes=512"
#define BLACK UINT32_C(0xff000000)

enum {
    WIDTH = 64,
    HEIGHT = 90,
    PIXELS = WIDTH * HEIGHT,
    BYTES = 4 * PIXELS
};

/* The mode starts at time 0, with no plane on. */
Rig *screen_create(const char *settings, bool has_pixels);

uint32_t head_read(Rig *rig, uint32_t offset);
void head_write(Rig *rig, uint32_t offset, uint32_t value);

/* `setups` is by plane. */
void screen_flip(Rig *rig, const PlaneSetup *setups, HeadFlip flip);

/* Flips planes to the screen-sized surface that has the flip's id, which is at most 255. */
void screen_flip_to_id(Rig *rig, HeadFlip flip);
Surface screen_surface(uint32_t id);
uint32_t screen_color(uint32_t id);

/* The id of the surface that a plane scans; 0 for none. */
uint32_t screen_shown_id(Rig *rig, uint32_t plane);

/* To the next multiple of FRAME_PS. */
void screen_end_refresh(Rig *rig);
uint32_t screen_pixel(const Rig *rig, uint32_t x, uint32_t y);
uint64_t screen_fetched_bytes(const Rig *rig);

/* Reads the interrupts that are raised, and clears them. */
uint32_t screen_take_interrupts(Rig *rig);

#endif
