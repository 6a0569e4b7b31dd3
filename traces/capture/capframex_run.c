#include "traces/capture/capframex_run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/array.h"

#define SAME_STEP_MS 0.002

enum {
    MAX_VOTERS = 10000 /* only this many of a run's first frames vote */
};

/* How many of a run's frames agree with each reading of its arrays. */
typedef struct Votes {
    size_t sum_through; /* the time advances by the frame's own interval */
    size_t sum_before;  /* the time advances by the previous frame's interval */
    size_t start;       /* the time plus CpuActive advances by the frame's own interval */
    size_t frame_time;  /* the interval is CpuActive and then the frame's own Present */
    size_t between;     /* the interval is the previous Present and then CpuActive */
} Votes;

typedef struct Timing {
    bool is_start;       /* the time, once shifted, is the frame's start and not its Present */
    bool is_frame_time;  /* the interval runs from the frame's start to the next one's */
    int shift_intervals; /* how many of the frame's intervals to add to its time */
} Timing;

void capframex_run_clear(CapFrameXRun *run)
{
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        free(run->columns[column].text);
    }
    *run = (CapFrameXRun){0};
}

bool capframex_run_append(CapFrameXRun *run, Column column, const char *value, Error *error)
{
    CapFrameXArray *array = &run->columns[column];
    const size_t byte_count = strlen(value) + 1;
    run->byte_count += byte_count;
    if (run->byte_count > CAPTURE_MAX_RUN_BYTES || array->count == CAPTURE_MAX_FRAMES) {
        return FAIL(error, "a run has more than %d frames or %u MiB of numbers; split it",
                    CAPTURE_MAX_FRAMES, (unsigned)(CAPTURE_MAX_RUN_BYTES / MIB));
    }
    char *text = array_reserve(array->text, &array->capacity, array->byte_count + byte_count, 1);
    if (!text) {
        return FAIL_NO_MEMORY(error);
    }
    array->text = text;
    memcpy(text + array->byte_count, value, byte_count);
    array->byte_count += byte_count;
    array->count++;
    array->has_nonzero |= value[strspn(value, "0.")] != '\0';
    return true;
}

static const char *take_text(const char **cursor)
{
    const char *text = *cursor;
    *cursor += strlen(text) + 1;
    return text;
}

/* The cursor is NULL for an array that is absent or of the wrong length. */
static double take_number(const char **cursor)
{
    double number = 0;
    return *cursor && text_to_loose_number(take_text(cursor), &number) ? number : NAN;
}

static bool is_same_ms(double a_ms, double b_ms)
{
    return fabs(a_ms - b_ms) < SAME_STEP_MS;
}

static Votes count_votes(const CapFrameXRun *run)
{
    static const Column columns[] = {COLUMN_TIME_IN_SECONDS, COLUMN_MS_BETWEEN_PRESENTS,
                                     COLUMN_CPU_ACTIVE, COLUMN_MS_IN_PRESENT_API};
    const size_t count = run->columns[COLUMN_TIME_IN_SECONDS].count;
    const char *cursors[COUNT_OF(columns)];
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const CapFrameXArray *array = &run->columns[columns[i]];
        cursors[i] = array->count == count && array->has_nonzero ? array->text : NULL;
    }
    struct {
        double time_ms, interval_ms, cpu_ms, in_present_ms;
    } before = {NAN, NAN, NAN, NAN}, frame;
    Votes votes = {0};
    for (size_t i = 0; i < MIN(count, MAX_VOTERS); i++) {
        frame.time_ms = 1000 * take_number(&cursors[0]);
        frame.interval_ms = take_number(&cursors[1]);
        frame.cpu_ms = take_number(&cursors[2]);
        frame.in_present_ms = take_number(&cursors[3]);
        const double step_ms = frame.time_ms - before.time_ms;
        votes.sum_through += is_same_ms(step_ms, frame.interval_ms);
        votes.sum_before += is_same_ms(step_ms, before.interval_ms);
        votes.start += is_same_ms(step_ms + frame.cpu_ms - before.cpu_ms, frame.interval_ms);
        votes.frame_time += is_same_ms(before.cpu_ms + before.in_present_ms, before.interval_ms);
        votes.between += is_same_ms(before.in_present_ms + frame.cpu_ms, frame.interval_ms);
        before = frame;
    }
    return votes;
}

/* PresentMon 2.0 to 2.3 have neither MsInPresentAPI nor MsUntilRenderComplete. */
static bool is_from_v2_metrics(const CapFrameXRun *run)
{
    const CapFrameXArray *in_present = &run->columns[COLUMN_MS_IN_PRESENT_API];
    return !in_present->has_nonzero &&
           (run->columns[COLUMN_CPU_ACTIVE].has_nonzero ||
            (in_present->count > 0 && !run->columns[COLUMN_MS_UNTIL_RENDER_COMPLETE].has_nonzero));
}

static Timing find_timing(const CapFrameXRun *run)
{
    const Votes votes = count_votes(run);
    const size_t most_sums = MAX(votes.sum_through, votes.sum_before);
    if (!run->columns[COLUMN_TIME_IN_SECONDS].has_nonzero) {
        return (Timing){0};
    }
    if (votes.start <= most_sums && (is_from_v2_metrics(run) || votes.frame_time > votes.between)) {
        return (Timing){true, true, votes.sum_through > votes.sum_before ? -1 : 0};
    }
    if (run->columns[COLUMN_CPU_ACTIVE].has_nonzero && votes.start >= most_sums) {
        return (Timing){.is_start = true};
    }
    return (Timing){.shift_intervals = votes.sum_before > votes.sum_through};
}

static bool is_from_presentmon_2(const CapFrameXRun *run, long version)
{
    return run->columns[COLUMN_CPU_ACTIVE].has_nonzero || is_from_v2_metrics(run) ||
           version >= CAPFRAMEX_VERSION(1, 7, 4);
}

/* Whether MsUntilDisplayed holds DisplayLatency, from the columns that lack MsInPresentAPI. */
static bool has_display_latency(const CapFrameXRun *run, long version)
{
    return run->columns[COLUMN_CPU_ACTIVE].has_nonzero &&
           (version ? version < CAPFRAMEX_VERSION(1, 7, 6) : is_from_v2_metrics(run));
}

/* CapFrameX fills with zeros what it did not record. */
static bool is_recorded(const CapFrameXRun *run, Column column, long version)
{
    const CapFrameXArray *array = &run->columns[column];
    switch (column) {
    case COLUMN_TIME_IN_SECONDS:
    case COLUMN_QPC_TIME:
        return array->has_nonzero || array->count == 1;
    case COLUMN_CPU_ACTIVE:
    case COLUMN_MS_UNTIL_DISPLAYED:
        return array->has_nonzero;
    case COLUMN_DROPPED:
        return array->has_nonzero || (array->count > 0 && !is_from_presentmon_2(run, version));
    default:
        return array->count > 0;
    }
}

/* A run that is being read as rows. */
typedef struct Rows {
    const CapFrameXRun *run;
    size_t run_number, frame_count;
    long version;
    Timing timing;
    Row row;
    const char *cursors[COLUMN_COUNT]; /* at the next value of each of the row's cells */
} Rows;

static bool adopt_header(Rows *rows, Reader *reader, Error *error)
{
    Row *row = &rows->row;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const CapFrameXArray *array = &rows->run->columns[column];
        if (!is_recorded(rows->run, column, rows->version)) {
            continue;
        }
        if (array->count == rows->frame_count) {
            rows->cursors[row->cell_count] = array->text;
        } else if (column_kind(column) == KIND_INPUT) {
            return FAIL(error,
                        "run %zu has %zu frames but %zu values of %s; give the file as CapFrameX "
                        "saved it",
                        rows->run_number, rows->frame_count, array->count, column_name(column));
        }
        row->cells[row->cell_count++] = column_name(column);
    }
    if (!header_parse(&reader->cells.header, row, error) || !reader_adopt_header(reader, error)) {
        return false;
    }
    Dialect *dialect = &reader->dialect;
    dialect->mode_numbers = presentmon_mode_numbers();
    dialect->time.is_start |= rows->timing.is_start;
    dialect->interval_follows |= rows->timing.is_frame_time;
    dialect->until_displayed_is_from_start = has_display_latency(rows->run, rows->version);
    return true;
}

static bool read_frame(Rows *rows, Reader *reader, Error *error)
{
    /*
     * An outcome array of the wrong length cannot be matched to the frames, so its cells read as
     * empty.
     */
    for (size_t i = 0; i < rows->row.cell_count; i++) {
        rows->row.cells[i] = rows->cursors[i] ? take_text(&rows->cursors[i]) : "";
    }
    StreamKey key;
    Entry entry;
    if (!reader_parse_row(reader, &key, &entry, error)) {
        return false;
    }
    entry.stamp += rows->timing.shift_intervals * (double)entry.interval_ns / (double)NS_PER_S;
    /* A frame time is the time before Present and the time in it. */
    if (entry.interval_follows && entry.cpu_busy_ns > 0 &&
        !rows->run->columns[COLUMN_MS_IN_PRESENT_API].has_nonzero) {
        entry.in_present_ns = MAX(entry.interval_ns - entry.cpu_busy_ns, 0);
    }
    key = (StreamKey){
        .application = "",
        .runtime = rows->run->runtime,
        .swap_chain_address = rows->run_number - 1,
    };
    return reader_add(reader, &key, &entry, error);
}

bool capframex_run_read(const CapFrameXRun *run, size_t number, long version, Reader *reader,
                        Error *error)
{
    Rows rows = {.run = run, .run_number = number, .version = version, .timing = find_timing(run)};
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (column_kind(column) == KIND_INPUT) {
            rows.frame_count = MAX(rows.frame_count, run->columns[column].count);
        }
    }
    reader->cells.row = &rows.row;
    bool is_valid = rows.frame_count == 0 || adopt_header(&rows, reader, error);
    for (size_t i = 0; is_valid && i < rows.frame_count; i++) {
        is_valid = read_frame(&rows, reader, error);
        if (!is_valid) {
            error_prefix(error, "run %zu, frame %zu: ", number, i + 1);
        }
    }
    reader->cells.row = NULL;
    return is_valid;
}
