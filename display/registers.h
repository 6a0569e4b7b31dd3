/* The registers of a display head and of its planes. */
#ifndef DISPLAY_REGISTERS_H
#define DISPLAY_REGISTERS_H

#include "sim/plane.h"
#include "sim/register_table.h"
#include "sim/surface_layout.h"

enum {
    HEAD_BASE = 0x4000,
    PLANE_BASE = 0x6000,
    PLANE_BANKS_PER_HEAD = 8,
    HEAD_MIN_REFRESH_HZ = 1,
    HEAD_MAX_REFRESH_HZ = 1000,
    HEAD_GAMMA_ENTRIES = 256,
};

#define HEAD_REGISTERS(R, F)                                                                    \
    R(HEAD_CONTROL, 0x00, RW, "Writing it restarts the head")                                   \
    F(HEAD_CONTROL, ENABLE, 0, 1,                                                               \
      "Take the timing registers and start, at the beginning of vertical blank")                \
    R(HEAD_STATUS, 0x04, RO, "What the head is doing")                                          \
    F(HEAD_STATUS, RUNNING, 0, 1, "Enabled, with a timing that it can run")                     \
    F(HEAD_STATUS, IN_VBLANK, 1, 1, "The beam is in vertical blank")                            \
    F(HEAD_STATUS, FLIP_PENDING, 2, 1, "A flip is queued and has not latched")                  \
    F(HEAD_STATUS, NO_SURFACE, 3, 1, "No plane can be scanned, so the picture is black")        \
    F(HEAD_STATUS, SELF_REFRESH, 4, 1,                                                          \
      "The panel is repeating its picture, and nothing is fetched")                             \
    F(HEAD_STATUS, LOG_READY, 5, 1, "The log holds an entry")                                   \
    R(HEAD_PIXEL_CLOCK_HZ, 0x08, RW,                                                            \
      "Pixel clock. With the totals, it must give 1 to 1000 refreshes a second")                \
    R(HEAD_H_ACTIVE, 0x0c, RW, "Visible pixels of a line, 1 to 16384")                          \
    R(HEAD_H_FRONT_PORCH, 0x10, RW, "Pixels from the last visible one to the sync pulse")       \
    R(HEAD_H_SYNC, 0x14, RW, "Width of the horizontal sync pulse, in pixels")                   \
    R(HEAD_H_BACK_PORCH, 0x18, RW, "Pixels from the sync pulse to the next line")               \
    R(HEAD_V_ACTIVE, 0x1c, RW, "Visible lines, 1 to 16384")                                     \
    R(HEAD_V_FRONT_PORCH, 0x20, RW, "Lines from the last visible one to the sync pulse")        \
    R(HEAD_V_SYNC, 0x24, RW, "Length of the vertical sync pulse, in lines")                     \
    R(HEAD_V_BACK_PORCH, 0x28, RW,                                                              \
      "Lines from the sync pulse to the next frame. The blank needs 3 lines in all")            \
    R(HEAD_VRR_SHORTEST_NS, 0x2c, RW,                                                           \
      "Shortest refresh period; one below the mode's own has no effect")                        \
    R(HEAD_VRR_LONGEST_NS, 0x30, RW,                                                            \
      "Longest refresh period while the head waits for a flip; 0 for a fixed rate")             \
    R(HEAD_QUIET, 0x34, RW, "Unless 0, vertical blank interrupts only when a flip asks for it") \
    R(HEAD_FLIP_NS_LO, 0x38, RW, "The next flip does not latch before this time")               \
    R(HEAD_FLIP_NS_HI, 0x3c, RW, "High 32 bits of the next flip's target time")                 \
    R(HEAD_FLIP_ID, 0x40, RW, "The driver's id for the next flip")                              \
    R(HEAD_FLIP, 0x44, WO,                                                                      \
      "Queues a flip. Of those due on a plane the newest wins; one that finds no room is "      \
      "cancelled")                                                                              \
    F(HEAD_FLIP, PLANES, 0, 5, "A bit for each plane whose registers latch with the flip")      \
    F(HEAD_FLIP, IMMEDIATE, 8, 1,                                                               \
      "Latch before the next line, if only one plane's address and pitch change")               \
    F(HEAD_FLIP, QUIET, 9, 1, "Do not ask for an interrupt")                                    \
    R(HEAD_CANCEL, 0x48, WO,                                                                    \
      "Cancels the queued flip of this id, and the later ones on its planes")                   \
    R(HEAD_PIXEL_CLOCK_HZ_HI, 0x4c, RW,                                                         \
      "High 32 bits of the pixel clock, which is at most 2^24 kHz")                             \
    R(HEAD_SHOWN_ID, 0x50, RO, "HEAD_FLIP_ID of the flip that latched last")                    \
    R(HEAD_SHOWN_REFRESH, 0x54, RO, "The first refresh to show the flip that latched last")     \
    R(HEAD_SHOWN_NS_LO, 0x58, RO, "When the last flip latched")                                 \
    R(HEAD_SHOWN_NS_HI, 0x5c, RO, "High 32 bits of the last flip's latch time")                 \
    R(HEAD_REFRESH, 0x68, RO,                                                                   \
      "Refreshes finished. A refresh runs from one start of vertical blank to the next")        \
    R(HEAD_VBLANK_NS_LO, 0x6c, RO, "When the last vertical blank began")                        \
    R(HEAD_VBLANK_NS_HI, 0x70, RO, "High 32 bits of the last vertical blank's time")            \
    R(HEAD_SCAN_LINE, 0x74, RO,                                                                 \
      "The beam's line: 0 is the first visible one, and the blank follows the last")            \
    R(HEAD_COLOR, 0x80, RW,                                                                     \
      "The colour converter. It latches at vertical blank, and resets to 0xff")                 \
    F(HEAD_COLOR, ALPHA_FILL, 0, 8, "The alpha that goes to the monitor")                       \
    F(HEAD_COLOR, KEEP_ALPHA, 8, 1, "Fill alpha only for a format that has none")               \
    F(HEAD_COLOR, USE_GAMMA, 9, 1, "Pass red, green and blue through the gamma table")          \
    R(HEAD_GAMMA_INDEX, 0x84, RW, "The entry that HEAD_GAMMA_DATA writes next")                 \
    F(HEAD_GAMMA_INDEX, ENTRY, 0, 8, "The index, which advances with each write of data")       \
    R(HEAD_GAMMA_DATA, 0x88, WO,                                                                \
      "Writes a gamma entry as 0x00RRGGBB. The table latches at vertical blank")                \
    R(HEAD_LOG_ID, 0x90, RO,                                                                    \
      "Id of the oldest flip in the log, which has an entry for each flip that ended")          \
    R(HEAD_LOG_PLANES, 0x94, RO,                                                                \
      "The planes on which the oldest logged flip was shown; 0 if it was cancelled")            \
    R(HEAD_LOG_REFRESH, 0x98, RO, "The first refresh to show the oldest logged flip")           \
    R(HEAD_LOG_NS_LO, 0x9c, RO, "When the oldest logged flip latched")                          \
    R(HEAD_LOG_NS_HI, 0xa0, RO, "High 32 bits of the oldest logged flip's time")                \
    R(HEAD_LOG_NEXT, 0xa4, WO, "Discards the oldest entry of the log")

/* A pair of coordinates is x in the low half and y in the high one. */
#define PLANE_REGISTERS(R, F)                                                                     \
    R(PLANE_ADDRESS_LO, 0x00, RW,                                                                 \
      "Address of the surface's top left pixel. Plane registers take effect only at a flip")      \
    R(PLANE_ADDRESS_HI, 0x04, RW, "High 32 bits of the surface's address")                        \
    R(PLANE_PITCH_BYTES, 0x08, RW, "Bytes from one row of the surface to the next")               \
    R(PLANE_FORMAT, 0x0c, RW, "The surface's pixel format; 0 turns the plane off")                \
    R(PLANE_SIZE, 0x10, RW,                                                                       \
      "The surface's width in the low half and height in the high; 0 for the screen's size")      \
    R(PLANE_CONTROL, 0x14, RW, "How the plane is converted and blended")                          \
    F(PLANE_CONTROL, YUV_FLAGS, 0, 2, "1 for the 16-235 range, plus 2 for BT.709 and not BT.601") \
    F(PLANE_CONTROL, MIRROR_X, 2, 1, "Mirror left to right")                                      \
    F(PLANE_CONTROL, MIRROR_Y, 3, 1, "Mirror top to bottom")                                      \
    F(PLANE_CONTROL, BLEND, 4, 1, "Blend with premultiplied alpha; if 0, the plane is opaque")    \
    F(PLANE_CONTROL, MASKED, 5, 1,                                                                \
      "With BLEND, on the cursor plane: XOR where alpha's top bit is set, and replace elsewhere") \
    F(PLANE_CONTROL, BLOCK_BYTES, 8, 9, "The surface's layout, as in SET_LAYOUT; 0 for linear")   \
    R(PLANE_SOURCE_ORIGIN, 0x18, RW,                                                              \
      "Top left corner of the crop in the surface; it must not split YUV pixel pairs")            \
    R(PLANE_SOURCE_SIZE, 0x1c, RW, "Size of the crop; 0 for the surface's size")                  \
    R(PLANE_TARGET_ORIGIN, 0x20, RW, "Top left corner of the plane on the screen, signed")        \
    R(PLANE_TARGET_SIZE, 0x24, RW,                                                                \
      "Size on the screen, from 1/4 to 4 times the crop's; 0 for unscaled")                       \
    R(PLANE_CLIP_ORIGIN, 0x28, RW,                                                                \
      "Top left corner of the plane's clip rectangle on the screen, signed")                      \
    R(PLANE_CLIP_SIZE, 0x2c, RW, "Size of the clip rectangle; 0 for the whole screen")            \
    R(PLANE_SHOWN_ADDRESS_LO, 0x30, RO, "Address of the surface being scanned")                   \
    R(PLANE_SHOWN_ADDRESS_HI, 0x34, RO, "High 32 bits of the scanned surface's address")

enum {
    HEAD_REGISTERS(REGISTER_CONSTANT, FIELD_CONSTANTS)
};
enum {
    PLANE_REGISTERS(REGISTER_CONSTANT, FIELD_CONSTANTS)
};

extern const RegisterTable head_register_table, plane_register_table;

static inline uint32_t head_register(uint32_t head, uint32_t offset)
{
    return HEAD_BASE + head * REGISTER_BANK_BYTES + offset;
}

static inline uint32_t plane_register(uint32_t head, uint32_t plane, uint32_t offset)
{
    return PLANE_BASE + (head * PLANE_BANKS_PER_HEAD + plane) * REGISTER_BANK_BYTES + offset;
}

/* What a plane's registers hold. */
typedef struct PlaneSetup {
    Surface surface;
    PlanePlacement placement;
    bool masked;
} PlaneSetup;

typedef struct HeadFlip {
    uint64_t target_ns;
    uint32_t id;
    uint32_t planes; /* a bit for each plane */
    bool immediate, quiet;
} HeadFlip;

/*
 * Register writes for the driver and the FLIP packet. Each returns false if there is no such head
 * or plane.
 */
bool plane_write_address(RegisterWriter bus, uint32_t head, uint32_t plane, const Surface *surface);
bool plane_write_setup(RegisterWriter bus, uint32_t head, uint32_t plane, const PlaneSetup *setup);
bool head_write_flip(RegisterWriter bus, uint32_t head, const HeadFlip *flip);

#endif
