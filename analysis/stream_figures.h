/* The figures of one stream of a run, as a value that outlives the run: a comparison's column. */
#ifndef ANALYSIS_STREAM_FIGURES_H
#define ANALYSIS_STREAM_FIGURES_H

#include "analysis/result.h"

typedef struct RefreshFigure {
    RefreshKind kind;
    double rate_hz; /* the top rate if it is variable; NAN if the run only guessed it */
    bool is_given;  /* the capture does not show the rate, and the user gave it */
} RefreshFigure;

/* A figure that is not known is NAN, and a name that is not known is NULL. */
typedef struct StreamFigures {
    char machine_name[256];
    double simulated_s;
    Notes assumptions, cautions, warnings;

    bool has_stream; /* without one, only the traffic and the refresh are known */
    size_t stream;
    char application[256];
    uint32_t process_id;
    RefreshFigure refresh;

    /* These are the capture's own if `is_recorded`, apart from the traffic. */
    bool is_recorded;
    uint64_t frames;
    Pacing pacing;
    double longest_frame_ms; /* from one displayed frame to the next, whether late or not */
    const char *path;        /* the commonest */
    double path_pct;         /* the share of the frames that took it */

    /* These are always simulated. */
    const char *limit;
    double late_frames, worst_hitch_ms; /* the latter is 0 if no frame was late */
} StreamFigures;

/* Takes the simulated figures of a stream. An index past the last stream stands for none. */
void stream_figures_take(StreamFigures *figures, const RunResult *result, size_t stream);

/*
 * Replaces them with what the capture recorded, as far as it did. `result` is that of a replay as
 * recorded, which was asked to last for `duration_ps`.
 */
bool stream_figures_take_recorded(StreamFigures *figures, const RunResult *result,
                                  uint64_t duration_ps, Error *error);

#endif
