/* How well a replay as recorded predicted the three quarters of a stream that it had not seen. */
#ifndef ANALYSIS_SCORE_H
#define ANALYSIS_SCORE_H

#include "analysis/frame_log.h"

enum {
    FEWEST_FRAMES_TO_JUDGE = 20
};

typedef struct Score {
    size_t frames;         /* with both a recorded and a predicted fate */
    size_t right_verdicts; /* frames correctly predicted as displayed or dropped */
    size_t shown;          /* frames with both a recorded and a predicted display time */
    size_t right_refreshes, within_1_ms;
    double error_sum_ms; /* predicted minus recorded */
} Score;

Score score_stream(const FrameLog *predicted, size_t index);

bool score_fits(const Score *score);

static inline double percent(size_t part, size_t whole)
{
    return 100 * (double)part / (double)MAX(whole, 1);
}

#endif
