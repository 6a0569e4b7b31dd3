#include "app/report/replay_figures.h"

#include <math.h>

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
            score->frames < FEWEST_FRAMES_TO_JUDGE ? " (too few to judge by)" : "");
    if (score->frames >= FEWEST_FRAMES_TO_JUDGE && !score_fits(score)) {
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
        "fits", score->frames < FEWEST_FRAMES_TO_JUDGE ? json_null() : json_boolean(score_fits(score)));
    /* clang-format on */
}

json_t *json_from_pacing(const Pacing *pacing)
{
    json_t *object = json_object();
#define X(name, label, decimals) \
    object = json_with_member(object, #name, json_real_if(isfinite(pacing->name), pacing->name));
    PACING_FIGURES(X)
#undef X
    return object;
}

static void print_row(FILE *out, const char *label, int decimals, size_t offset,
                      const Pacing *const *columns, size_t count)
{
    fprintf(out, "  %-22s", label);
    for (size_t i = 0; i < count; i++) {
        const double *value = (const void *)((const char *)columns[i] + offset);
        if (isfinite(*value)) {
            fprintf(out, " %12.*f", decimals, *value);
        } else {
            fprintf(out, " %12s", "-");
        }
    }
    fputc('\n', out);
}

void pacing_print(FILE *out, const char *const *headings, const Pacing *const *columns,
                  size_t count)
{
    fprintf(out, "  %-22s", "");
    for (size_t i = 0; i < count; i++) {
        fprintf(out, " %12s", headings[i]);
    }
    fputc('\n', out);
#define X(name, label, decimals) \
    print_row(out, label, decimals, offsetof(Pacing, name), columns, count);
    PACING_FIGURES(X)
#undef X
}
