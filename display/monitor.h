/*
 * The far end of the cable: it keeps the last whole refresh and its CRC-32. A line that is not put
 * in a refresh stays as it was, at no cost. The panel's own delay and response are not modelled.
 */
#ifndef DISPLAY_MONITOR_H
#define DISPLAY_MONITOR_H

#include "display/crc_copy.h"
#include "sim/memory/run.h"
#include "sim/sim.h"

typedef struct MonitorLine {
    uint32_t crc32;
    uint16_t filled_pixels; /* in this refresh */
    bool differs;           /* between the two pictures */
} MonitorLine;

typedef struct Monitor {
    Sim *sim;
    uint32_t width, height;
    uint8_t *filling, *shown; /* B8G8R8A8; NULL in a timing-only run */
    uint8_t *outgoing;        /* the old mode's last picture, which listeners may still hold */
    MonitorLine *lines;
    bool has_changed; /* a line has been put in this refresh */
    uint32_t shown_crc32, running_crc32;
    bool skips_picture; /* no pixels come in the refresh in progress */
    CrcCopier copier;
    CrcJoiner line_joiner;
} Monitor;

/* Fails the simulation if the host has no room for the picture. Every line must then be put. */
void monitor_set_size(Monitor *monitor, uint32_t width, uint32_t height);
void monitor_fini(Monitor *monitor);

/* Begins a refresh that will end at `end_ps`. If one was under way, every line must be put. */
void monitor_begin_refresh(Monitor *monitor, uint64_t end_ps);

/* Whether the refresh in progress needs pixels. */
static inline bool monitor_takes_pixels(const Monitor *monitor)
{
    return monitor->filling && !monitor->skips_picture;
}

/*
 * Puts some columns of a line, with `set_bits` ORed into each pixel. The parts of a line come left
 * to right up to its end, and what lies before the first stays as it was. Column 0 starts afresh.
 */
void monitor_put(Monitor *monitor, uint32_t line, Interval columns, const uint8_t *pixels,
                 uint32_t set_bits);

/* Makes `filling` whole down to a line, which costs a copy of the lines that were not put. */
void monitor_complete_lines(Monitor *monitor, uint32_t line_count);

/* Fills in the record's picture and CRCs. */
void monitor_end_refresh(Monitor *monitor, ScanoutRecord *record);

#endif
