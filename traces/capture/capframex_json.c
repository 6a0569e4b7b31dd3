#include "traces/capture/capframex_json.h"

#include <stdlib.h>
#include <string.h>

#include "sim/util/array.h"
#include "traces/capture/json_scan.h"

#define SPACES " \t\n"

/* CapFrameX's EPresentMode. */
static const PresentMode capframex_modes[] = {
    PRESENT_MODE_OTHER,
    PRESENT_MODE_LEGACY_FLIP,
    PRESENT_MODE_LEGACY_COPY,
    PRESENT_MODE_INDEPENDENT_FLIP,
    PRESENT_MODE_COMPOSED_FLIP,
    PRESENT_MODE_COMPOSED_COPY_GPU,
    PRESENT_MODE_COMPOSED_COPY_CPU,
    PRESENT_MODE_COMPOSITION_ATLAS,
    PRESENT_MODE_OVERLAY_FLIP,
};

/* One array's values as text, each ended by a NUL. */
typedef struct Values {
    char *text;
    size_t byte_count, capacity;
    size_t count;
    bool has_nonzero;
} Values;

typedef struct Run {
    Values columns[COLUMN_COUNT];
    Values *filling;
    size_t byte_count;
    char runtime[64];
} Run;

typedef struct Session {
    Reader *reader;
    JsonScan scan;
    Run run;
    size_t run_number; /* from 1 */
    Row row;
    char application[sizeof((JsonScan *)NULL)->text];
} Session;

bool text_is_json(const char *text)
{
    text += strspn(text, SPACES "[");
    return *text == '{' && strchr("\"}", text[1 + strspn(text + 1, SPACES)]);
}

bool text_is_capframex_json(const char *text)
{
    return text_is_json(text) && (strstr(text, "\"Runs\"") || strstr(text, "\"CaptureData\""));
}

static void clear_run(Run *run)
{
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        free(run->columns[column].text);
    }
    *run = (Run){0};
}

static bool read_value(JsonScan *scan, void *context, Error *error)
{
    Run *run = context;
    Values *values = run->filling;
    if (!json_scan_scalar(scan, error)) {
        return false;
    }
    const size_t byte_count = strlen(scan->text) + 1;
    run->byte_count += byte_count;
    if (run->byte_count > CAPTURE_MAX_RUN_BYTES || values->count == CAPTURE_MAX_FRAMES) {
        return FAIL(error, "a run has more than %d frames or %u MiB of numbers; split it",
                    CAPTURE_MAX_FRAMES, (unsigned)(CAPTURE_MAX_RUN_BYTES / MIB));
    }
    char *text = array_reserve(values->text, &values->capacity, values->byte_count + byte_count, 1);
    if (!text) {
        return FAIL_NO_MEMORY(error);
    }
    values->text = text;
    memcpy(text + values->byte_count, scan->text, byte_count);
    values->byte_count += byte_count;
    values->count++;
    values->has_nonzero |= scan->text[strspn(scan->text, "0.")] != '\0';
    return true;
}

static bool read_column(JsonScan *scan, void *context, Error *error)
{
    Run *run = context;
    const Column column = column_find(scan->text);
    if (!column || json_scan_peek(scan) != '[') {
        return json_scan_skip(scan, error);
    }
    run->filling = &run->columns[column];
    if (run->filling->count > 0) {
        return FAIL(error, "a run has %s twice; delete one", column_name(column));
    }
    return json_scan_array(scan, read_value, run, error);
}

static bool read_run_member(JsonScan *scan, void *context, Error *error)
{
    Run *run = context;
    if (names_match(scan->text, "CaptureData")) {
        return json_scan_object(scan, read_column, run, error);
    }
    if (!names_match(scan->text, "PresentMonRuntime")) {
        return json_scan_skip(scan, error);
    }
    if (!json_scan_scalar(scan, error)) {
        return false;
    }
    if (strlen(scan->text) < sizeof run->runtime) {
        memcpy(run->runtime, scan->text, strlen(scan->text) + 1);
    }
    return true;
}

/* CapFrameX fills with zeros what it did not record. */
static bool is_recorded(const Values *values, Column column)
{
    const bool is_time = column == COLUMN_TIME_IN_SECONDS || column == COLUMN_QPC_TIME;
    return values->count > 0 && (!is_time || values->has_nonzero || values->count == 1);
}

/* Makes the row a header of the run's columns. `cursors` gets the first value of each. */
static bool make_header(Session *session, const char **cursors, size_t frame_count, Error *error)
{
    Row *row = &session->row;
    row->cell_count = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const Values *values = &session->run.columns[column];
        if (!is_recorded(values, column)) {
            continue;
        }
        if (values->count == frame_count) {
            cursors[row->cell_count] = values->text;
        } else if (column_kind(column) == KIND_INPUT) {
            return FAIL(error,
                        "run %zu has %zu frames but %zu values of %s; give the file as CapFrameX "
                        "saved it",
                        session->run_number, frame_count, values->count, column_name(column));
        }
        row->cells[row->cell_count++] = column_name(column);
    }
    Reader *reader = session->reader;
    if (!header_parse(&reader->cells.header, row, error) || !reader_adopt_header(reader, error)) {
        return false;
    }
    reader->dialect.mode_numbers = (ModeNumbers){capframex_modes, COUNT_OF(capframex_modes)};
    return true;
}

/* Outcomes that are too few or too many belong to no frame for sure, so they read as empty. */
static void take_row(Row *row, const char **cursors)
{
    for (size_t i = 0; i < row->cell_count; i++) {
        row->cells[i] = cursors[i] ? cursors[i] : "";
        cursors[i] = cursors[i] ? cursors[i] + strlen(cursors[i]) + 1 : NULL;
    }
}

static bool add_run(Session *session, Error *error)
{
    size_t frame_count = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (column_kind(column) == KIND_INPUT) {
            frame_count = MAX(frame_count, session->run.columns[column].count);
        }
    }
    const char *cursors[COLUMN_COUNT] = {0};
    if (frame_count > 0 && !make_header(session, cursors, frame_count, error)) {
        return false;
    }
    const StreamKey key = {.application = "",
                           .runtime = session->run.runtime,
                           .swap_chain_address = session->run_number - 1};
    for (size_t i = 0; i < frame_count; i++) {
        take_row(&session->row, cursors);
        StreamKey unused;
        Entry entry;
        if (!reader_parse_row(session->reader, &unused, &entry, error) ||
            !reader_add(session->reader, &key, &entry, error)) {
            error_prefix(error, "run %zu, frame %zu: ", session->run_number, i + 1);
            return false;
        }
    }
    return true;
}

static bool read_run(JsonScan *scan, void *context, Error *error)
{
    Session *session = context;
    session->run_number++;
    if (!json_scan_object(scan, read_run_member, &session->run, error)) {
        return false;
    }
    session->reader->cells.line = scan->line;
    const bool was_added = add_run(session, error);
    clear_run(&session->run);
    return was_added;
}

static bool read_info_member(JsonScan *scan, void *context, Error *error)
{
    Session *session = context;
    if (!names_match(scan->text, "ProcessName")) {
        return json_scan_skip(scan, error);
    }
    if (!json_scan_scalar(scan, error)) {
        return false;
    }
    memcpy(session->application, scan->text, sizeof session->application);
    return true;
}

static bool read_session_member(JsonScan *scan, void *context, Error *error)
{
    if (names_match(scan->text, "Info")) {
        return json_scan_object(scan, read_info_member, context, error);
    }
    return names_match(scan->text, "Runs") ? json_scan_array(scan, read_run, context, error)
                                           : json_scan_skip(scan, error);
}

/* Runs may each count from 0. One that overlaps the run before is moved to a frame after it. */
static void lay_end_to_end(Streams *streams)
{
    for (size_t i = 1; i < streams->count; i++) {
        const StampRange before = streams->items[i - 1].stamps;
        Stream *run = &streams->items[i];
        if (run->entry_count == 0 || streams->items[i - 1].entry_count == 0 ||
            run->stamps.first > before.last) {
            continue;
        }
        const double step =
            (run->stamps.last - run->stamps.first) / (double)MAX(run->entry_count - 1, 1);
        const double shift = before.last + step - run->stamps.first;
        for (size_t j = 0; j < run->entry_count; j++) {
            run->entries[j].stamp += shift;
        }
        run->stamps.last += shift;
    }
}

static bool read_session(Session *session, Error *error)
{
    Reader *reader = session->reader;
    Streams *streams = &reader->streams;
    JsonScan *scan = &session->scan;
    if (json_scan_peek(scan) == '{' &&
        !json_scan_object(scan, read_session_member, session, error)) {
        return false;
    }
    if (streams->count == 0) {
        return FAIL(error, "this JSON has no frames in Runs[].CaptureData; give a capture that "
                           "CapFrameX saved, or a CSV file");
    }
    if (json_scan_peek(scan)) {
        return FAIL(error, "more follows the end of the JSON; give each capture its own file");
    }
    for (size_t i = 0; i < streams->count; i++) {
        if (!stream_learn_name(&streams->items[i].result, session->application, error)) {
            return false;
        }
    }
    lay_end_to_end(streams);
    reader->capture->dialect = "CapFrameX JSON";
    return reader_warn(reader, streams->count > 1, error,
                       "the file has %zu runs; each is a stream, and they follow one another",
                       streams->count);
}

bool capframex_json_read(Reader *reader, Source *source, Error *error)
{
    Session session = {.reader = reader, .scan = {.source = source, .line = 1}};
    reader->cells.row = &session.row;
    const bool was_read = read_session(&session, error);
    reader->cells.row = NULL;
    reader->cells.line = session.scan.line;
    clear_run(&session.run);
    return was_read;
}
