#include "traces/capture/clock.h"

#include <math.h>
#include <stdlib.h>

#define USUAL_TICK_NS 100.0 /* Windows 10 and later count at 10 MHz */
#define SAME_UNIT 1e-4      /* a derived unit this close to a round one is that one */
#define ROUGH_UNIT 0.25
#define MIN_AGREEMENT 0.1 /* the other steps may span rows that were filtered out */

/* A step may be off by this part of its frame time, and by the rounding of what was written. */
#define STEP_TOLERANCE 0.002
#define TICK_ROUNDING_NS 2e3
#define DECIMAL_ROUNDING_NS 1e5 /* some tools write seconds to six digits */

enum {
    MAX_SAMPLED_STEPS = 2048
};

/*
 * The step from one row of a stream to the next, in the column's unit and according to the frame
 * times.
 */
typedef struct Step {
    double units, ns;
} Step;

typedef struct StepCursor {
    const Streams *streams;
    double rounding_ns;
    size_t stream, earlier, later;
} StepCursor;

static bool is_extra_row(const Entry *earlier, const Entry *later)
{
    return later->stamp == earlier->stamp && (later->is_generated || later->may_be_repeat);
}

static bool next_step(StepCursor *cursor, Step *step)
{
    for (; cursor->stream < cursor->streams->count; cursor->stream++) {
        const Stream *stream = &cursor->streams->items[cursor->stream];
        while (++cursor->later < stream->entry_count) {
            const Entry *earlier = &stream->entries[cursor->earlier];
            const Entry *later = &stream->entries[cursor->later];
            if (is_extra_row(earlier, later)) {
                continue;
            }
            cursor->earlier = cursor->later;
            *step = (Step){later->stamp - earlier->stamp, (double)stamps_apart_ns(earlier, later)};
            if (entries_have_interval(earlier, later) && step->ns > 0) {
                return true;
            }
        }
        cursor->earlier = cursor->later = 0;
    }
    return false;
}

/* Counts the steps that agree with a unit, and adds them up. */
static ClockFit try_unit(StepCursor cursor, double unit_ns, Step *total)
{
    ClockFit fit = {.unit_ns = unit_ns};
    *total = (Step){0};
    for (Step step; next_step(&cursor, &step); fit.step_count++) {
        if (step.units > 0 &&
            fabs(step.units * unit_ns - step.ns) <= STEP_TOLERANCE * step.ns + cursor.rounding_ns) {
            fit.agreeing_count++;
            total->units += step.units;
            total->ns += step.ns;
        }
    }
    return fit;
}

static int compare_doubles(const void *left, const void *right)
{
    return COMPARE(*(const double *)left, *(const double *)right);
}

/*
 * Returns the commonest ratio, or 0 with no steps. A median would be biased, since a missing row
 * makes a step look longer.
 */
static double commonest_unit_ns(StepCursor cursor)
{
    double units_ns[MAX_SAMPLED_STEPS];
    size_t count = 0;
    for (Step step; count < MAX_SAMPLED_STEPS && next_step(&cursor, &step);) {
        if (step.units > 0) {
            units_ns[count++] = step.ns / step.units;
        }
    }
    qsort(units_ns, count, sizeof *units_ns, compare_doubles);
    double best_ns = 0;
    size_t best_count = 0;
    for (size_t first = 0, last = 0; last < count; last++) {
        while (units_ns[last] > units_ns[first] * (1 + STEP_TOLERANCE)) {
            first++;
        }
        if (last - first + 1 >= best_count) {
            best_count = last - first + 1;
            best_ns = units_ns[(first + last) / 2];
        }
    }
    return best_ns;
}

/*
 * Returns the ratio of the totals, or 0 with no steps. Rounding spoils each step, but not their
 * sum.
 */
static double overall_unit_ns(StepCursor cursor)
{
    Step total = {0};
    for (Step step; next_step(&cursor, &step);) {
        total.units += step.units;
        total.ns += step.ns;
    }
    return total.units > 0 ? total.ns / total.units : 0;
}

/* Snaps a unit to 1 s, 1 ms, 1 us, the usual tick or 1 ns, and returns 0 if none is close. */
static double round_unit_ns(double unit_ns, double tolerance)
{
    static const double round_units_ns[] = {1e9, 1e6, 1e3, USUAL_TICK_NS, 1};
    for (size_t i = 0; i < COUNT_OF(round_units_ns); i++) {
        if (fabs(unit_ns / round_units_ns[i] - 1) <= tolerance) {
            return round_units_ns[i];
        }
    }
    return 0;
}

static ClockFit fit_ticks(StepCursor start)
{
    Step total;
    ClockFit fit = try_unit(start, commonest_unit_ns(start), &total);
    if (fit.agreeing_count == 0 ||
        (double)fit.agreeing_count < MIN_AGREEMENT * (double)fit.step_count) {
        fit = try_unit(start, USUAL_TICK_NS, &total);
        fit.is_assumed = true;
        return fit;
    }
    fit.unit_ns = total.ns / total.units;
    const double round_ns = round_unit_ns(fit.unit_ns, SAME_UNIT);
    fit.unit_ns = round_ns > 0 ? round_ns : fit.unit_ns;
    return fit;
}

ClockFit clock_fit(const Streams *streams, const TimeColumn *time)
{
    const StepCursor start = {
        .streams = streams,
        .rounding_ns = time->unit_ns == 0 ? TICK_ROUNDING_NS : DECIMAL_ROUNDING_NS,
    };
    if (time->unit_ns == 0) {
        return fit_ticks(start);
    }
    /* The round units are at least ten times apart, so a rough match is proof enough. */
    const double overall_ns = round_unit_ns(overall_unit_ns(start), ROUGH_UNIT);
    const double round_ns =
        overall_ns > 0 ? overall_ns : round_unit_ns(commonest_unit_ns(start), ROUGH_UNIT);
    Step total;
    const ClockFit named = try_unit(start, time->unit_ns, &total);
    const bool is_misnamed = round_ns > 0 && 2 * named.agreeing_count < named.step_count;
    return is_misnamed ? try_unit(start, round_ns, &total) : named;
}
