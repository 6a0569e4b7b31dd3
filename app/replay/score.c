#include "app/replay/score.h"

#include <math.h>

#include "app/report/json.h"

enum {
    FEWEST_TO_JUDGE = 20
};

Score score_stream(const FrameLog *predicted, size_t index)
{
    const CaptureStream *stream = played_stream(predicted->recording, index);
    const DisplayFit *display = &predicted->recording->display;
    Score score = {0};
    for (size_t i = first_predicted_frame(stream); i < stream->frame_count; i++) {
        const CaptureOutcome real = stream->outcomes[i];
        const CaptureOutcome ours = predicted->streams[index][i].outcome;
        if (real.fate == FRAME_PENDING || ours.fate == FRAME_PENDING) {
            continue;
        }
        score.frames++;
        score.right_verdicts += real.fate == ours.fate;
        if (outcome_has_time(real) && outcome_has_time(ours)) {
            const double error_ms =
                ((double)ours.displayed_ps - (double)real.displayed_ps) / PS_PER_MS;
            const bool on_grid = display->kind == REFRESH_FIXED &&
                                 recorded_route(&stream->frames[i]) != ROUTE_TEARING;
            score.shown++;
            score.right_refreshes +=
                fabs(error_ms) < (on_grid ? display->grid.period_ps / 2 / PS_PER_MS : 0.5);
            score.within_1_ms += fabs(error_ms) <= 1;
            score.error_sum_ms += error_ms;
        }
    }
    return score;
}

static double percent(size_t part, size_t whole)
{
    return 100 * (double)part / (double)MAX(whole, 1);
}

static bool fits(const Score *score)
{
    return percent(score->right_verdicts, score->frames) >= 95 &&
           (score->shown == 0 || percent(score->within_1_ms, score->shown) >= 90);
}

void score_print(FILE *out, const Score *score)
{
    if (score->frames == 0) {
        fputs("  score     none: there is no recorded outcome to compare with\n", out);
        return;
    }
    fprintf(out, "  score     %.1f%% right verdicts",
            percent(score->right_verdicts, score->frames));
    if (score->shown > 0) {
        fprintf(out, ", %.1f%% on the right refresh, latency off by %+.2f ms",
                percent(score->right_refreshes, score->shown),
                score->error_sum_ms / (double)score->shown);
    }
    fprintf(out, ", over %zu predicted frames%s\n", score->frames,
            score->frames < FEWEST_TO_JUDGE ? " (too few to judge by)" : "");
    if (score->frames >= FEWEST_TO_JUDGE && !fits(score)) {
        fputs("  warning   this stream does not fit the model: do not rely on its figures\n", out);
    }
}

json_t *json_from_score(const Score *score)
{
    if (score->frames == 0) {
        return json_null();
    }
    const bool timed = score->shown > 0;
    /* clang-format off */
    return json_pack("{sI sf so so so so}",
        "frames", (json_int_t)score->frames,
        "right_verdict_pct", percent(score->right_verdicts, score->frames),
        "right_refresh_pct", json_real_if(timed, percent(score->right_refreshes, score->shown)),
        "within_1_ms_pct", json_real_if(timed, percent(score->within_1_ms, score->shown)),
        "latency_error_ms", json_real_if(timed, score->error_sum_ms / (double)MAX(score->shown, 1)),
        "fits", score->frames < FEWEST_TO_JUDGE ? json_null() : json_boolean(fits(score)));
    /* clang-format on */
}
