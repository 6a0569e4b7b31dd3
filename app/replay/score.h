/* How well a replay as recorded predicted the three quarters of a stream that it had not seen. */
#ifndef APP_REPLAY_SCORE_H
#define APP_REPLAY_SCORE_H

#include <jansson.h>

#include "app/replay/frame_log.h"

typedef struct Score {
    size_t frames;         /* with both a recorded and a predicted fate */
    size_t right_verdicts; /* on displayed or dropped */
    size_t shown;          /* with a time in both */
    size_t right_refreshes, within_1_ms;
    double error_sum_ms; /* predicted less recorded */
} Score;

Score score_stream(const FrameLog *predicted, size_t index);

void score_print(FILE *out, const Score *score);
json_t *json_from_score(const Score *score);

#endif
