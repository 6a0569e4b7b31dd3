/*
 * Whether a mode fits the DisplayPort or HDMI link to its monitor.
 *
 * Modelled: lane rates, line coding, error correction, bits a pixel, DSC's rate, and the limits in
 * an EDID. Approximated: the link is a budget of bits, so it adds no delay and changes no pixel.
 * Audio, link training, MST and the limits of DSC's slices are left out.
 */
#ifndef SIM_OUTPUT_LINK_H
#define SIM_OUTPUT_LINK_H

#include "sim/monitor_info.h"
#include "sim/settings/settings.h"

/* The `output` settings as numbers. */
typedef struct LinkRequest {
    OutputLink kind;
    uint32_t lanes, bits_per_component;
    OutputEncoding encoding;
    OutputDsc dsc;
    uint32_t dsc_bits; /* 0 for the most that fits */
} LinkRequest;

/* A mode on a link. With OUTPUT_LINK_ANY it always fits, and the lanes and capacity are 0. */
typedef struct LinkUse {
    OutputLink kind;
    uint32_t lanes, bits_per_component, bits_per_pixel;
    bool fits, is_compressed;
    bool is_monitor_limited; /* the monitor's EDID allows less than the link that was named */
    double needed_gbit_s, capacity_gbit_s;
    double line_gbit_s; /* what all lanes signal together, with the coding */
} LinkUse;

typedef struct LinkText {
    char text[96];
} LinkText;

enum {
    LINK_DSC_LEAST_BITS = 8,
    LINK_DSC_MOST_BITS = 16,
    LINK_MOST_LANES = 4,
};

LinkRequest link_request(const Settings *settings);
const char *link_name(OutputLink kind);
bool link_is_hdmi(OutputLink kind);

/* The fastest HDMI link that an EDID states, or OUTPUT_LINK_ANY if it states none. */
OutputLink link_of_monitor(const MonitorInput *input);

LinkUse link_use(LinkRequest request, const MonitorInput *input, const VideoTiming *mode);

/*
 * The slowest DisplayPort or HDMI link that carries the mode, with DSC only if none does without.
 * It is not held to the monitor's rates. If there is none, the result does not fit.
 */
LinkUse link_least(LinkRequest request, const MonitorInput *input, const VideoTiming *mode,
                   bool is_hdmi);

/* Such as "DisplayPort hbr3 x4 with DSC at 10 bits a pixel". */
LinkText link_describe(const LinkUse *use);

/* A refusal lists the changes that would each make the mode fit. */
bool link_check(const Settings *settings, const MonitorInfo *monitor, const VideoTiming *mode,
                Error *error);

#endif
