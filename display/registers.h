/* The registers of a display head. Heads follow one another from HEAD_BASE. */
#ifndef DISPLAY_REGISTERS_H
#define DISPLAY_REGISTERS_H

#include "sim/registers.h"

enum {
    HEAD_BASE = 0x4000,
    HEAD_MIN_REFRESH_HZ = 1,
    HEAD_MAX_REFRESH_HZ = 1000,
    HEAD_GAMMA_ENTRIES = 256,
};

#define HEAD_REGISTERS(R, F)                                                                       \
    R(HEAD_CONTROL, 0x00, RW, "Writing it restarts the head")                                      \
    F(HEAD_CONTROL, ENABLE, 0, 1,                                                                  \
      "Take the timing registers and start, at the beginning of vertical blank")                   \
    R(HEAD_STATUS, 0x04, RO, "What the head is doing")                                             \
    F(HEAD_STATUS, RUNNING, 0, 1, "Enabled, with a timing that it can run")                        \
    F(HEAD_STATUS, IN_VBLANK, 1, 1, "The beam is in vertical blank")                               \
    F(HEAD_STATUS, FLIP_PENDING, 2, 1, "A flip is armed and has not latched")                      \
    F(HEAD_STATUS, NO_SURFACE, 3, 1,                                                               \
      "The latched surface cannot be scanned, so the picture is black")                            \
    R(HEAD_PIXEL_CLOCK_HZ, 0x08, RW, "With the totals, it must give 1 to 1000 refreshes a second") \
    R(HEAD_H_ACTIVE, 0x0c, RW, "Visible pixels of a line, 1 to 16384")                             \
    R(HEAD_H_FRONT_PORCH, 0x10, RW, "Pixels from there to the sync pulse")                         \
    R(HEAD_H_SYNC, 0x14, RW, "Pixels of the pulse")                                                \
    R(HEAD_H_BACK_PORCH, 0x18, RW, "Pixels from the pulse to the next line")                       \
    R(HEAD_V_ACTIVE, 0x1c, RW, "Visible lines, 1 to 16384")                                        \
    R(HEAD_V_FRONT_PORCH, 0x20, RW, "Lines from there to the sync pulse")                          \
    R(HEAD_V_SYNC, 0x24, RW, "Lines of the pulse")                                                 \
    R(HEAD_V_BACK_PORCH, 0x28, RW,                                                                 \
      "Lines from the pulse to the next frame. The blank needs 3 lines in all")                    \
    R(HEAD_ADDRESS_LO, 0x30, RW, "The next surface's top left pixel")                              \
    R(HEAD_ADDRESS_HI, 0x34, RW, "Its high half")                                                  \
    R(HEAD_PITCH_BYTES, 0x38, RW, "The next surface's pitch")                                      \
    R(HEAD_FORMAT, 0x3c, RW, "Its pixel format, which is the colour converter's mode")             \
    R(HEAD_FLIP_ID, 0x40, RW, "The driver's name for the flip")                                    \
    R(HEAD_FLIP, 0x44, WO,                                                                         \
      "Arms a flip with the five registers above, in place of any that is pending")                \
    F(HEAD_FLIP, IMMEDIATE, 0, 1,                                                                  \
      "Latch before the next line is fetched or, if none will be, no later than vertical blank")   \
    R(HEAD_SHOWN_ID, 0x50, RO, "HEAD_FLIP_ID of the flip that latched last")                       \
    R(HEAD_SHOWN_REFRESH, 0x54, RO, "The first refresh to show any of it")                         \
    R(HEAD_SHOWN_NS_LO, 0x58, RO, "When it latched")                                               \
    R(HEAD_SHOWN_NS_HI, 0x5c, RO, "The high half")                                                 \
    R(HEAD_SHOWN_ADDRESS_LO, 0x60, RO, "The surface being scanned")                                \
    R(HEAD_SHOWN_ADDRESS_HI, 0x64, RO, "The high half")                                            \
    R(HEAD_REFRESH, 0x68, RO,                                                                      \
      "Refreshes finished. A refresh runs from one start of vertical blank to the next")           \
    R(HEAD_VBLANK_NS_LO, 0x6c, RO, "When the last vertical blank began")                           \
    R(HEAD_VBLANK_NS_HI, 0x70, RO, "The high half")                                                \
    R(HEAD_SCAN_LINE, 0x74, RO,                                                                    \
      "The beam's line: 0 is the first visible one, and the blank follows the last")               \
    R(HEAD_COLOR, 0x80, RW,                                                                        \
      "The colour converter. It latches at vertical blank, and resets to 0xff")                    \
    F(HEAD_COLOR, ALPHA_FILL, 0, 8, "The alpha that goes to the monitor")                          \
    F(HEAD_COLOR, KEEP_ALPHA, 8, 1, "Fill alpha only for a format that has none")                  \
    F(HEAD_COLOR, USE_GAMMA, 9, 1, "Pass red, green and blue through the gamma table")             \
    R(HEAD_GAMMA_INDEX, 0x84, RW, "The entry that HEAD_GAMMA_DATA writes next")                    \
    F(HEAD_GAMMA_INDEX, ENTRY, 0, 8, "It advances with each write")                                \
    R(HEAD_GAMMA_DATA, 0x88, WO, "An entry as 0x00RRGGBB. The table latches at vertical blank")

enum {
    HEAD_REGISTERS(REGISTER_CONSTANT, FIELD_CONSTANTS)
};

extern const RegisterTable head_register_table;

static inline uint32_t head_register(uint32_t head, uint32_t offset)
{
    return HEAD_BASE + head * REGISTER_BANK_BYTES + offset;
}

typedef struct HeadFlip {
    uint64_t address;
    uint32_t pitch_bytes;
    uint32_t format;
    uint32_t id;
    bool immediate;
} HeadFlip;

/* The register writes of a flip, for the driver and the FLIP packet. False if no such head. */
bool head_write_flip(RegisterBus *bus, uint32_t head, const HeadFlip *flip);

#endif
