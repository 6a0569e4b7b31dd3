/* The timings that VESA's DMT 1.13 and CTA-861-H number. */
#ifndef DISPLAY_EDID_STANDARD_TIMINGS_H
#define DISPLAY_EDID_STANDARD_TIMINGS_H

#include "sim/monitor_info.h"

enum {
    DMT_ID_LIMIT = 0x59,
    VIC_LIMIT = 220,
};

/* A timing as standards and EDIDs give it. Its clock may be beyond the display engine's. */
typedef struct StandardTiming {
    uint32_t pixel_clock_khz;
    TimingAxis horizontal, vertical; /* of a whole frame */
    bool interlaced;
    uint16_t edid_code; /* the two bytes that name it in an EDID, or 0 */
} StandardTiming;

/* Each returns NULL for a number that names no timing. */
const StandardTiming *dmt_timing(uint32_t id);
const StandardTiming *dmt_timing_for_code(uint32_t code);
const StandardTiming *vic_timing(uint32_t vic);
const StandardTiming *hdmi_vic_timing(uint32_t hdmi_vic);

/* False if the pixel clock is too fast for the display engine. */
static inline bool standard_timing_to_mode(const StandardTiming *standard, MonitorMode *mode)
{
    *mode = (MonitorMode){
        .timing = {standard->pixel_clock_khz * UINT64_C(1000), standard->horizontal,
                   standard->vertical},
        .interlaced = standard->interlaced,
    };
    return mode->timing.pixel_clock_hz <= TIMING_MAX_CLOCK_HZ;
}

#endif
