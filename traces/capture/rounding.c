#include "traces/capture/rounding.h"

#include <math.h>
#include <stdlib.h>

#define HARMLESS_NS 5e3 /* a last digit worth less than this is as precise as the frame times */
#define DRIFT_NS 2e4    /* how far the frame times' own rounding errors may accumulate */
#define COARSE_NS 2e6

/* Where a time can lie, in the column's unit, given its own row and those before it. */
typedef struct Bounds {
    double least, most;
    double step; /* from the time before; NAN where the chain begins */
} Bounds;

/* What the last digit of a time is worth, whether a tool keeps decimals or significant digits. */
static double last_digit(const Rounding *rounding, double stamp)
{
    const double place = floor(log10(fabs(stamp))) + 1 - rounding->digits.significant;
    return pow(10, MAX(place, -rounding->digits.decimals));
}

/* Among rows with the same time, only the file's order tells which came first. */
static int compare_oldest_first(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    return a->stamp != b->stamp ? COMPARE(a->stamp, b->stamp) : COMPARE(a->line, b->line);
}

static int compare_newest_first(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    return a->stamp != b->stamp ? COMPARE(a->stamp, b->stamp) : COMPARE(b->line, a->line);
}

/* A frame that a driver made up may have a row that repeats the time of the real frame's Present.
 */
static bool shares_present(const Entry *earlier, const Entry *later)
{
    return earlier->stamp == later->stamp && (earlier->is_generated || later->is_generated) &&
           (earlier->interval_ns == later->interval_ns || later->interval_ns == 0);
}

/*
 * Whether an entry is a link of the chain. A frame time spans generated frames, so they are no
 * links, while a time between Presents does not.
 */
static bool is_link(const Entry *entry)
{
    return !entry->is_generated || !entry->interval_follows;
}

static double find_step_ns(const Entry *earlier, const Entry *later)
{
    if (shares_present(earlier, later)) {
        return 0;
    }
    return entries_have_interval(earlier, later) ? (double)stamps_apart_ns(earlier, later) : NAN;
}

static double clamp(double value, const Bounds *bounds)
{
    return MAX(bounds->least, MIN(value, bounds->most));
}

/* Narrows a row's own bounds by those of the row before, unless the two cannot both hold. */
static void link_bounds(Rounding *rounding, Bounds *own, const Bounds *before, double step,
                        size_t line)
{
    const double drift = DRIFT_NS / rounding->unit_ns;
    const double least = before->least + step;
    const double most = before->most + step;
    if (least <= own->most + drift && most >= own->least - drift) {
        *own = (Bounds){clamp(least, own), clamp(most, own), step};
    } else if (!isnan(step) && (own->most - own->least) * rounding->unit_ns > COARSE_NS &&
               rounding->gap_count++ == 0) {
        rounding->first_gap_line = line;
    }
}

static void bound_forwards(Rounding *rounding, Stream *stream, Bounds *bounds)
{
    const Entry *earlier = NULL;
    for (size_t i = 0; i < stream->entry_count; i++) {
        Entry *entry = &stream->entries[i];
        /* A frame's second row is known by its equal time, so mark it before the times change. */
        entry->is_generated |= entry->may_be_repeat && earlier && !earlier->is_generated &&
                               earlier->stamp == entry->stamp;
        if (!is_link(entry)) {
            continue;
        }
        const double half = last_digit(rounding, entry->stamp) / 2;
        bounds[i] = (Bounds){entry->stamp - half, entry->stamp + half, NAN};
        if (earlier) {
            link_bounds(rounding, &bounds[i], &bounds[earlier - stream->entries],
                        find_step_ns(earlier, entry) / rounding->unit_ns, entry->line);
        }
        earlier = entry;
    }
}

/* The last bounds of a chain are the tightest, since all its rows have narrowed them. */
static void place_backwards(Stream *stream, const Bounds *bounds)
{
    double stamp = NAN;
    for (size_t i = stream->entry_count; i-- > 0;) {
        Entry *entry = &stream->entries[i];
        const Bounds *own = &bounds[i];
        if (is_link(entry)) {
            entry->stamp = isnan(stamp) ? own->least / 2 + own->most / 2 : clamp(stamp, own);
            stamp = entry->stamp - own->step;
        } else if (i + 1 < stream->entry_count) {
            entry->stamp = entry[1].stamp;
        }
    }
}

static bool needs_restoring(const Rounding *rounding, const Stream *stream)
{
    bool has_intervals = false;
    double farthest = 0;
    for (size_t i = 0; i < stream->entry_count; i++) {
        has_intervals |= stream->entries[i].interval_ns > 0;
        farthest = MAX(farthest, fabs(stream->entries[i].stamp));
    }
    const double digit_ns = last_digit(rounding, farthest) * rounding->unit_ns;
    return has_intervals && digit_ns > HARMLESS_NS && digit_ns < (double)MAX_SPAN_NS;
}

bool rounding_undo(Rounding *rounding, Stream *stream, Error *error)
{
    if (stream->entry_count < 2 || !needs_restoring(rounding, stream)) {
        return true;
    }
    Bounds *bounds = calloc(stream->entry_count, sizeof *bounds);
    if (!bounds) {
        return FAIL_NO_MEMORY(error);
    }
    const Entry *first = stream->entries;
    const Entry *last = first + stream->entry_count - 1;
    const bool is_reversed = first->stamp < last->stamp && first->line > last->line;
    qsort(stream->entries, stream->entry_count, sizeof(Entry),
          is_reversed ? compare_newest_first : compare_oldest_first);
    bound_forwards(rounding, stream, bounds);
    place_backwards(stream, bounds);
    free(bounds);
    rounding->was_undone = true;
    return true;
}
