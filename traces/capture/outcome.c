#include "traces/capture/outcome.h"

#include <math.h>

/* A display time is the sum of two numbers that may each be rounded to the microsecond. */
#define SAME_INSTANT_PS (3 * PS_PER_US)

static const char *outcome_text(const Cells *cells, Column column)
{
    return header_cell(&cells->header, cells->row, column, KIND_OUTCOME);
}

/* Tools write NA for "never", which reads as 0. They never write an empty cell, so that fails. */
static bool read_duration(const char *text, int64_t *value_ns)
{
    double number_ms = 0;
    if (!(*text && text_is_gap(text)) &&
        (!text_to_loose_number(text, &number_ms) || number_ms < 0 || number_ms > MAX_SPAN_MS)) {
        return false;
    }
    *value_ns = llround(number_ms * (double)NS_PER_MS);
    return true;
}

static Column read_with_flag(const Cells *cells, const Dialect *dialect, Entry *entry)
{
    bool is_dropped = false;
    if (!text_to_flag(outcome_text(cells, COLUMN_DROPPED), &is_dropped)) {
        return COLUMN_DROPPED;
    }
    entry->fate = is_dropped ? FRAME_DROPPED : FRAME_DISPLAYED;
    const char *text = outcome_text(cells, COLUMN_MS_UNTIL_DISPLAYED);
    int64_t until_displayed_ns = 0;
    if (is_dropped || !text) {
        return COLUMN_NONE;
    }
    if (!read_duration(text, &until_displayed_ns)) {
        return COLUMN_MS_UNTIL_DISPLAYED;
    }
    if (until_displayed_ns > 0 || dialect->is_flipsim) {
        entry->until_displayed_ns = until_displayed_ns;
    }
    return COLUMN_NONE;
}

/* Without a flag, a frame that has no time in the column was dropped. */
static Column read_by_time(const Cells *cells, const Dialect *dialect, Column column, Entry *entry)
{
    const bool counts_from_start =
        column == COLUMN_DISPLAY_LATENCY || dialect->until_displayed_is_from_start;
    const int64_t present_ns = counts_from_start ? entry->cpu_busy_ns : 0;
    int64_t value_ns = 0;
    if (!read_duration(outcome_text(cells, column), &value_ns) ||
        (value_ns > 0 && value_ns < present_ns)) {
        return column;
    }
    entry->fate = value_ns > 0 ? FRAME_DISPLAYED : FRAME_DROPPED;
    const bool knows_start = dialect->roles[ROLE_CPU_BUSY] || dialect->time.is_start;
    if (value_ns > 0 && column != COLUMN_DISPLAYED_TIME && (knows_start || !counts_from_start)) {
        entry->until_displayed_ns = value_ns - present_ns;
    }
    return COLUMN_NONE;
}

Column outcome_read(const Cells *cells, const Dialect *dialect, Entry *entry)
{
    static const Column times[] = {COLUMN_MS_UNTIL_DISPLAYED, COLUMN_DISPLAY_LATENCY,
                                   COLUMN_DISPLAYED_TIME};
    if (outcome_text(cells, COLUMN_DROPPED)) {
        return read_with_flag(cells, dialect, entry);
    }
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        if (outcome_text(cells, times[i])) {
            return read_by_time(cells, dialect, times[i], entry);
        }
    }
    return COLUMN_NONE;
}

void outcomes_drop_superseded(CaptureOutcome *outcomes, size_t count)
{
    CaptureOutcome *older = NULL;
    for (size_t i = 0; i < count; i++) {
        const uint64_t displayed_ps = outcomes[i].displayed_ps;
        if (displayed_ps == NEVER_PS) {
            continue;
        }
        if (older && displayed_ps <= older->displayed_ps + SAME_INSTANT_PS &&
            older->displayed_ps <= displayed_ps + SAME_INSTANT_PS) {
            older->fate = FRAME_DROPPED;
        }
        older = &outcomes[i];
    }
}
