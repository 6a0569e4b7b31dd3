/*
 * The far end of the cable: it takes pixels in the order of the beam, and keeps the last whole
 * refresh and its CRC-32. The panel's own delay and response are not modelled.
 */
#ifndef DISPLAY_MONITOR_H
#define DISPLAY_MONITOR_H

#include "display/color_converter.h"
#include "sim/sim.h"

typedef struct Monitor {
    Sim *sim;
    uint32_t width, height;
    uint8_t *filling, *shown; /* B8G8R8A8; NULL in a timing-only run */
    uint8_t *outgoing;        /* the old mode's last picture, which listeners may still hold */
    size_t filled_bytes;
    uint32_t crc32, shown_crc32, running_crc32;
    bool skips_picture; /* no pixels come in the refresh in progress */
} Monitor;

/* Fails the simulation if the host has no room for the picture. */
void monitor_set_size(Monitor *monitor, uint32_t width, uint32_t height);
void monitor_begin_refresh(Monitor *monitor);

/* Decides whether the refresh that will end at `end_ps` needs its pixels. */
void monitor_plan_refresh(Monitor *monitor, uint64_t end_ps);
void monitor_fini(Monitor *monitor);

/* These append the next pixels: a surface's, through the converter, or a run of one colour. */
void monitor_put_pixels(Monitor *monitor, const ScanoutConverter *converter, const uint8_t *pixels,
                        size_t count);
void monitor_put_color(Monitor *monitor, uint32_t color, size_t count);

/*
 * Fills in the record's picture and CRCs. Every pixel must have come, or none if the panel
 * refreshed itself.
 */
void monitor_end_refresh(Monitor *monitor, ScanoutRecord *record);

#endif
