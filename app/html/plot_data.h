/*
 * The figures behind a page's charts against time, and the script calls that hand them to
 * plots.js. Nothing that a user wrote goes into a script.
 */
#ifndef APP_HTML_PLOT_DATA_H
#define APP_HTML_PLOT_DATA_H

#include <stdio.h>

#include "analysis/live.h"

enum {
    MAX_FRAMES_PLOTTED = 250000, /* of a stream; later ones are plotted only around its hitches */
    FRAMES_AROUND_HITCH = 500,   /* on each side */
    MAX_TRAFFIC_SAMPLES = 1024,
};

/* A stream's frames by number. It starts as all zeros, and the caller frees `frames`. */
typedef struct PlottedFrames {
    struct PlottedFrame *frames;
    size_t count, capacity;
} PlottedFrames;

/* Takes a frame that was displayed or dropped. Returns false if memory ran out. */
bool plotted_frames_add(PlottedFrames *plotted, const FrameRecord *record);

typedef struct TrafficSample {
    uint64_t time_ps;
    TrafficTotals totals;
} TrafficSample;

/* Running totals, which lose every other sample whenever they fill up. It starts as all zeros. */
typedef struct PlottedTraffic {
    TrafficSample samples[MAX_TRAFFIC_SAMPLES];
    size_t count;
    uint64_t refreshes;
    uint32_t halvings;
} PlottedTraffic;

/* Call it as each refresh ends. */
void plotted_traffic_add(PlottedTraffic *plotted, const Run *run);

/* The script itself, which must come before the calls below. Each of those draws where it stands.
 */
void plots_write_script(FILE *out);

/* A capture's recorded frames go beside the simulated ones. */
void plots_write_frames(FILE *out, const PlottedFrames *plotted, const RunResult *result,
                        size_t stream);
void plots_write_traffic(FILE *out, const PlottedTraffic *plotted, const RunResult *result);

#endif
