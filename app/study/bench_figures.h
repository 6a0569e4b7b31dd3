/* What the study adds to a point's result: its closed form, its saving, and the claim's verdict. */
#ifndef APP_STUDY_BENCH_FIGURES_H
#define APP_STUDY_BENCH_FIGURES_H

#include "app/study/bench.h"

#define AT_REFRESH_RATE (-1.0)
#define NV12_SCREENS 0.375

typedef struct Workload {
    const char *name, *input;
    PixelFormat format;   /* 0 for its own */
    double fps;           /* 0 for its own pace */
    double frame_screens; /* a frame's size; 0 if it has no closed form */
    double other_screens; /* a frame's other traffic */
    double damage;        /* the share of a frame that changes; 0 for all */
    double refresh_hz;    /* 0 for the mode's */
    bool is_still;
    bool is_decoded; /* each frame also reads `decoder.reference_frames` */
} Workload;

typedef struct BenchPath {
    const char *name;
    PresentPath path;
    bool self_refresh;
} BenchPath;

typedef struct Squeeze {
    const char *name;
    const char *ratio; /* NULL for the machine's own */
    bool is_resolved;  /* the display cannot scan compressed surfaces */
} Squeeze;

typedef struct BenchPoint {
    const char *section;
    const Workload *workload;
    const BenchPath *route;
    size_t mode;
    size_t baseline;        /* the point that it is compared with */
    const char *machine;    /* NULL for the user's */
    const Squeeze *squeeze; /* NULL outside the savings */
} BenchPoint;

/*
 * Adds the study's figures to a row, with ownership as for json_with_member(). `baseline` may be
 * the row itself.
 */
json_t *row_with_figures(json_t *row, const BenchResults *results, const BenchPoint *point,
                         const json_t *baseline);

#endif
