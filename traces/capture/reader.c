#include "traces/capture/reader.h"

#include <stdarg.h>
#include <stdio.h>

#include "sim/util/array.h"
#include "traces/capture/assemble.h"
#include "traces/capture/clock.h"
#include "traces/capture/compositor.h"
#include "traces/capture/outcome.h"
#include "traces/capture/rounding.h"
#include "traces/capture/row.h"

bool reader_adopt_header(Reader *reader, Error *error)
{
    const Header *header = &reader->cells.header;
    const Dialect before = reader->dialect;
    Dialect *dialect = &reader->dialect;
    if (!dialect_recognise(dialect, header, error)) {
        return false;
    }
    if (!reader->header_line) {
        reader->header_line = reader->cells.line;
        reader->capture->dialect = dialect->name;
    } else if (dialect->time.column != before.time.column ||
               dialect->is_mangohud != before.is_mangohud) {
        return FAIL(error, "this header has another time column than the first, so these look "
                           "like two recordings; give each its own file");
    }
    reader->lacks_modes |= !header_has(header, COLUMN_PRESENT_MODE);
    reader->lacks_gpu_done |= !dialect_has_gpu_done(dialect);
    return true;
}

/* Other programs put each frame's duration under the header of FRAPS, which holds a clock. */
static bool check_fraps_clock(Reader *reader, const Entry *entry, Error *error)
{
    const char *text =
        header_cell(&reader->cells.header, reader->cells.row, COLUMN_FRAME, KIND_NOTE);
    double frame = 0;
    if (reader->dialect.time.column != COLUMN_TIME_MS || !text ||
        !text_to_loose_number(text, &frame)) {
        return true;
    }
    const bool runs_back =
        reader->streams.entry_count > 0 &&
        (frame - reader->latest_frame) * (entry->stamp - reader->streams.latest_stamp) < 0;
    reader->latest_frame = frame;
    return !runs_back || FAIL(error, "Time (ms) falls as Frame rises, so it is not a clock; if it "
                                     "holds frame times, rename it MsBetweenPresents");
}

bool reader_parse_row(Reader *reader, StreamKey *key, Entry *entry, Error *error)
{
    if (reader->dialect.is_mangohud) {
        *key = (StreamKey){.application = "", .runtime = ""};
        return mangohud_read_row(&reader->mangohud, &reader->cells, entry, error);
    }
    if (!row_read(&reader->cells, &reader->dialect, key, entry, error) ||
        !check_fraps_clock(reader, entry, error)) {
        return false;
    }
    if (entry->is_generated && !reader->odd_frame_type_line &&
        !row_names_generator(&reader->cells)) {
        reader->odd_frame_type_line = reader->cells.line;
    }
    screen_vote(&reader->screen, &reader->cells);
    const Column bad_column = outcome_read(&reader->cells, &reader->dialect, entry);
    if (bad_column && !entry->borrows_present && reader->bad_outcome_count++ == 0) {
        reader->bad_outcome_line = reader->cells.line;
        reader->bad_outcome_column = bad_column;
    }
    return true;
}

bool reader_add(Reader *reader, const StreamKey *key, const Entry *entry, Error *error)
{
    return reader->dialect.time.column || reader->dialect.is_mangohud
               ? streams_add(&reader->streams, key, entry, error)
               : streams_add_next(&reader->streams, key, *entry, error);
}

bool reader_warn(Reader *reader, size_t line, Error *error, const char *format, ...)
{
    if (line == 0) {
        return true;
    }
    Capture *capture = reader->capture;
    Error *warnings = array_reserve(capture->warnings, &reader->warning_capacity,
                                    capture->warning_count + 1, sizeof *warnings);
    if (!warnings) {
        return FAIL_NO_MEMORY(error);
    }
    capture->warnings = warnings;
    Error *warning = &warnings[capture->warning_count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning->text, sizeof warning->text, format, arguments);
    va_end(arguments);
    error_prefix(warning, "%s:%zu: ", reader->name, line);
    return true;
}

/* For a warning about the whole file. */
static size_t header_line_if(const Reader *reader, bool condition)
{
    return condition ? reader->header_line : 0;
}

static bool fail_rounded(Reader *reader, Column column, Error *error)
{
    reader->cells.line = reader->cells.rounded_time_line;
    return FAIL(error,
                "%s is in scientific notation, so a spreadsheet has rounded it; use the original "
                "file, import the column as text, or delete the column",
                column_name(column));
}

static bool check_clock(Reader *reader, const TimeColumn *time, const ClockFit *fit, Error *error)
{
    const char *name = column_name(time->column);
    const bool disagrees = 2 * fit->agreeing_count < fit->step_count;
    if (reader->cells.rounded_time_line && time->unit_ns == 0 && (disagrees || fit->is_assumed)) {
        return fail_rounded(reader, time->column, error);
    }
    if (fit->is_assumed) {
        return reader_warn(reader, reader->header_line, error,
                           "no frame times tell the rate of %s; 10 MHz is assumed", name);
    }
    const bool is_misnamed = time->unit_ns > 0 && fit->unit_ns != time->unit_ns;
    return reader_warn(reader, header_line_if(reader, is_misnamed), error,
                       "by the frame times, %s counts %.0f a second and not %.0f; it is read so",
                       name, (double)NS_PER_S / fit->unit_ns,
                       (double)NS_PER_S / MAX(time->unit_ns, 1)) &&
           reader_warn(reader, header_line_if(reader, disagrees), error,
                       "%s agrees with the frame times on only %zu of %zu rows; rows may be "
                       "missing, or a spreadsheet may have rounded the times",
                       name, fit->agreeing_count, fit->step_count);
}

static bool finish_mangohud(Reader *reader, Error *error)
{
    bool *is_sampled = &reader->capture->is_sampled;
    if (reader->streams.count == 0) {
        return true;
    }
    if (reader->cells.rounded_time_line && mangohud_time_stalls(reader->streams.items)) {
        return fail_rounded(reader, COLUMN_ELAPSED, error);
    }
    return mangohud_make_frames(&reader->mangohud, reader->streams.items, is_sampled, error) &&
           reader_warn(reader, reader->cells.rounded_time_line, error,
                       "elapsed is in scientific notation, so a spreadsheet may have rounded it; "
                       "prefer the original file") &&
           reader_warn(reader, header_line_if(reader, reader->mangohud.lacks_elapsed), error,
                       "there is no elapsed column; each row is taken to be one frame") &&
           reader_warn(reader, header_line_if(reader, *is_sampled), error,
                       "the rows are samples, and the frames between them are filled in evenly; "
                       "to see stutter, record with log_interval=0");
}

/* Restores rounded times, and fits the clock again if any changed. */
static bool undo_rounding(Reader *reader, const TimeColumn *time, ClockFit *fit, Error *error)
{
    Rounding rounding = {.digits = reader->cells.stamp_digits, .unit_ns = fit->unit_ns};
    for (size_t i = 0; i < reader->streams.count; i++) {
        if (!rounding_undo(&rounding, &reader->streams.items[i], error)) {
            return false;
        }
    }
    if (rounding.was_undone) {
        streams_sort(&reader->streams);
        *fit = clock_fit(&reader->streams, time);
    }
    return reader_warn(reader, rounding.first_gap_line, error,
                       "%s is rounded, and the frame times do not add up to it; rows may be "
                       "missing, and times near each such place are rough (%zu in all)",
                       column_name(time->column), rounding.gap_count);
}

static bool resolve_time_unit(Reader *reader, TimeColumn *time, Error *error)
{
    *time = reader->dialect.time;
    if (!time->column) {
        time->unit_ns = 1;
        if (reader->dialect.is_mangohud) {
            return finish_mangohud(reader, error);
        }
        return reader_warn(reader, reader->header_line, error,
                           "there is no time column; times are added up from frame times%s",
                           reader->streams.count > 1
                               ? ", so swap chains line up only roughly with each other"
                               : "");
    }
    ClockFit fit = clock_fit(&reader->streams, time);
    if ((time->unit_ns > 0 && !undo_rounding(reader, time, &fit, error)) ||
        !check_clock(reader, time, &fit, error)) {
        return false;
    }
    time->unit_ns = fit.unit_ns;
    return reader_warn(
        reader, header_line_if(reader, time->is_start && !reader->dialect.roles[ROLE_CPU_BUSY]),
        error, "there is no CPUBusy column; frames count as presented when they start");
}

static bool find_compositor(Reader *reader, Error *error)
{
    Capture *capture = reader->capture;
    const CaptureStream *found = NULL;
    if (!compositor_mark_by_name(capture) && !reader->dialect.is_flipsim &&
        !compositor_mark_by_behavior(capture, &found, error)) {
        return false;
    }
    for (size_t i = 0; i < capture->stream_count; i++) {
        if (!capture->streams[i].is_compositor) {
            return reader_warn(reader, header_line_if(reader, found), error,
                               "process %u has no name, and flips as the compositor does; it is "
                               "taken for dwm.exe",
                               found ? found->process_id : 0);
        }
    }
    return FAIL(error, "every frame is the compositor's (dwm.exe); record an application too");
}

/* A column of nothing but zeros or gaps says no more than one that is absent. */
static bool survey_frames(Reader *reader, Error *error)
{
    Capture *capture = reader->capture;
    bool has_gpu_done = false;
    for (size_t i = 0; i < capture->stream_count; i++) {
        for (size_t j = 0; j < capture->streams[i].frame_count; j++) {
            const CaptureFrame *frame = &capture->streams[i].frames[j];
            has_gpu_done |= frame->has_gpu_done;
            capture->has_in_present |= frame->in_present_ps > 0;
            capture->has_modes |= frame->mode != PRESENT_MODE_OTHER;
        }
    }
    const bool lacks_gpu_done = reader->lacks_gpu_done || !has_gpu_done;
    if (reader->dialect.is_mangohud) {
        return reader_warn(reader, reader->header_line, error,
                           "MangoHud records no present modes, GPU times or display times; frames "
                           "count as composed, and as rendered when they are presented");
    }
    if (reader->lacks_modes) {
        return reader_warn(reader, reader->header_line, error,
                           "there is no PresentMode column%s; frames count as composed%s",
                           lacks_gpu_done ? " and there are no GPU times" : "",
                           lacks_gpu_done ? ", and as rendered when they are presented" : "");
    }
    return reader_warn(reader, header_line_if(reader, lacks_gpu_done), error,
                       "there are no GPU times; frames count as rendered when they are presented");
}

bool reader_finish(Reader *reader, Error *error)
{
    Cells *cells = &reader->cells;
    if (!cells_check_commas(cells, error)) {
        cells->line = cells->decimal_comma_line;
        return false;
    }
    reader->capture->screen = reader->screen.leader;
    streams_sort(&reader->streams);
    TimeColumn time;
    return resolve_time_unit(reader, &time, error) &&
           assemble_capture(reader->capture, &reader->streams, &time, &cells->line, error) &&
           find_compositor(reader, error) && survey_frames(reader, error) &&
           reader_warn(reader, cells->first_gap_line, error,
                       "%s has no value; a default stands in for each such cell (%zu in all)",
                       column_name(cells->first_gap_column), cells->gap_count) &&
           reader_warn(
               reader, reader->odd_frame_type_line, error,
               "FrameType is not a known one; every such row counts as a generated frame") &&
           reader_warn(reader, reader->bad_outcome_line, error,
                       "%s makes no sense; what became of such a frame is unknown (%zu in all)",
                       column_name(reader->bad_outcome_column), reader->bad_outcome_count);
}
