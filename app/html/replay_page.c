#include "app/html/replay_page.h"

#include <stdlib.h>

#include "app/html/chart.h"
#include "app/html/series.h"

typedef struct Side {
    Series latency, between_displays;
    uint64_t displayed_ps;
} Side;

typedef struct Comparison {
    Side sides[2];     /* recorded, and predicted */
    int64_t offset_ps; /* from the capture's time to that of the page's other charts */
    uint64_t end_ps;
    double values[2][SERIES_BINS];
} Comparison;

static void add_frame(Comparison *comparison, Side *side, uint64_t present_ps,
                      CaptureOutcome outcome)
{
    if (outcome.fate != FRAME_DISPLAYED || outcome.displayed_ps == NEVER_PS) {
        return;
    }
    const uint64_t at_ps = (uint64_t)MAX((int64_t)present_ps + comparison->offset_ps, 0);
    series_add(&side->latency, at_ps,
               from_ps(outcome.displayed_ps - MIN(present_ps, outcome.displayed_ps), PS_PER_MS));
    if (side->displayed_ps > 0 && outcome.displayed_ps >= side->displayed_ps) {
        series_add(&side->between_displays, at_ps,
                   from_ps(outcome.displayed_ps - side->displayed_ps, PS_PER_MS));
    }
    side->displayed_ps = outcome.displayed_ps;
    comparison->end_ps = MAX(comparison->end_ps, at_ps);
}

static void write_chart(Comparison *comparison, bool is_latency, FILE *out)
{
    const uint64_t end_ps = comparison->end_ps;
    LineChart chart = {is_latency ? "Mean ms from Present to display"
                                  : "The longest ms between displays",
                       "simulated seconds",
                       2,
                       series_bin_count(end_ps),
                       (const char *[]){"recorded", "predicted"},
                       .x_step = series_bin_s(end_ps)};
    for (size_t i = 0; i < 2; i++) {
        Side *side = &comparison->sides[i];
        chart.values[i] = series_read(is_latency ? &side->latency : &side->between_displays, end_ps,
                                      !is_latency, comparison->values[i]);
    }
    chart_lines(out, &chart);
}

bool replay_write_html(const ReplayResult *replay, FILE *out)
{
    const size_t index = busiest_played_stream(replay->fitted);
    const CaptureStream *stream = played_stream(replay->fitted, index);
    const LoggedFrame *predicted = replay->log.streams[index].frames;
    Comparison *comparison = calloc(1, sizeof *comparison);
    if (!comparison) {
        return false;
    }
    comparison->offset_ps = replay->log.streams[index].offset_ps;
    for (size_t i = 0; i < MIN(stream->frame_count, replay->log.streams[index].count) &&
                       predicted[i].outcome.fate != FRAME_PENDING;
         i++) {
        add_frame(comparison, &comparison->sides[0], stream->frames[i].present_ps,
                  stream->outcomes[i]);
        add_frame(comparison, &comparison->sides[1], predicted[i].present_ps, predicted[i].outcome);
    }
    page_element(out, "h2", "Recorded against predicted: %.200s", stream->application);
    page_element(out, "p", "%s The report below has the figures.",
                 replay->changes_settings
                     ? "The prediction is for the settings that were asked for."
                     : "Nothing was changed, so the lines should agree.");
    write_chart(comparison, true, out);
    write_chart(comparison, false, out);
    free(comparison);
    return true;
}
