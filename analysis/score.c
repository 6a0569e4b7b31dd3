#include "analysis/score.h"

#include <math.h>

Score score_stream(const FrameLog *predicted, size_t index)
{
    const CaptureStream *stream = played_stream(predicted->fitted, index);
    const DisplayFit *display = played_display(predicted->fitted, index);
    const StreamFit *fit = played_fit(predicted->fitted, index);
    const LoggedStream *logged = &predicted->streams[index];
    Score score = {0};
    for (size_t i = first_predicted_frame(stream); i < MIN(stream->frame_count, logged->count);
         i++) {
        const CaptureOutcome real = stream->outcomes[i];
        const CaptureOutcome ours = logged->frames[i].outcome;
        if (real.fate == FRAME_PENDING || ours.fate == FRAME_PENDING) {
            continue;
        }
        score.frames++;
        score.right_verdicts += real.fate == ours.fate;
        if (outcome_has_time(real) && outcome_has_time(ours)) {
            const double error_ms =
                ((double)ours.displayed_ps - (double)real.displayed_ps) / PS_PER_MS;
            const bool on_grid =
                display->kind == REFRESH_FIXED && !frame_tore(&stream->frames[i], fit);
            score.shown++;
            score.right_refreshes +=
                fabs(error_ms) < (on_grid ? display->grid.period_ps / 2 / PS_PER_MS : 0.5);
            score.within_1_ms += fabs(error_ms) <= 1;
            score.error_sum_ms += error_ms;
        }
    }
    return score;
}

bool score_fits(const Score *score)
{
    return percent(score->right_verdicts, score->frames) >= 95 &&
           (score->shown == 0 || percent(score->within_1_ms, score->shown) >= 90);
}
