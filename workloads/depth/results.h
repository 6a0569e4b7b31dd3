/* What `run depth` measures, for the reports. */
#ifndef WORKLOADS_DEPTH_RESULTS_H
#define WORKLOADS_DEPTH_RESULTS_H

#include "sim/pixel_format.h"

/*
 * How a scene differs after a round trip through a format. Depth errors are fractions of the range
 * from 0 to 1.
 */
typedef struct DepthLoss {
    double worst_error, mean_error;
    uint64_t stencil_changed_pixels;
} DepthLoss;

typedef struct DepthResult {
    PixelFormat format;
    uint64_t read_back_ps; /* from submission to the fence */
    /* what the read-back read from video memory, and wrote across the link */
    uint64_t video_bytes, link_bytes;
    DepthLoss loss; /* only in a run with pixels */
} DepthResult;

typedef struct DepthResults {
    uint32_t width, height;
    size_t planned_count, count; /* a run may end before every format is done */
    DepthResult formats[FORMAT_COUNT];
} DepthResults;

#endif
