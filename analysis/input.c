#include "analysis/input.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/frame_log.h"
#include "sim/util/text.h"
#include "sim/util/text_reader.h"
#include "traces/trace/reader.h"
#include "workloads/scenario/file.h"
#include "workloads/scenario/trace.h"

#define HEAD_BYTES (64 * KIB)

static bool is_ordinary_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool input_is_pipe(const char *name)
{
    struct stat status;
    return strcmp(name, "-") == 0 ||
           (!sample_find(name) && stat(name, &status) == 0 && S_ISFIFO(status.st_mode));
}

/* Returns the start of a regular file as text for the caller to free, or NULL if it is not text. */
static char *read_head(const char *path)
{
    Error unused;
    TextReader *reader = is_ordinary_file(path) ? text_reader_open(path, UINT64_MAX) : NULL;
    const char *start = reader ? text_reader_peek(reader) : "";
    char *text = reader && (*start || text_reader_check(reader, &unused))
                     ? strndup(start, HEAD_BYTES)
                     : NULL;
    text_reader_close(reader);
    return text;
}

/* Steps over blank lines and comments. */
static const char *next_line(const char *text)
{
    for (text += strspn(text, " \t\n"); *text == '#'; text += strspn(text, " \t\n")) {
        text += strcspn(text, "\n");
    }
    return text;
}

/* A table's row may begin with a word such as "Application" too, but a separator follows it. */
static bool is_statement(const char *line)
{
    char start[128] = "";
    text_append(start, sizeof start, "%.*s", (int)MIN(strcspn(line, "\n"), sizeof start), line);
    const char *rest = start + name_length(start);
    const char first = *skip_blanks(rest);
    return verb_of(start) && !(first && strchr(",;|", first)) &&
           strchr(rest, '\t') == strrchr(rest, '\t');
}

/* A capture may have a title that reads as a statement, and a scenario may have a mistake. */
static InputKind kind_of_text(const char *text)
{
    size_t line_count = 0;
    size_t statement_count = 0;
    for (const char *line = next_line(text); *line; line = next_line(line + strcspn(line, "\n"))) {
        line_count++;
        statement_count += is_statement(line);
    }
    if (2 * statement_count > line_count) {
        return INPUT_SCENARIO;
    }
    return capture_is_recognised(text) ? INPUT_CAPTURE
           : *next_line(text) == '{'   ? INPUT_VECTORS
           : statement_count > 0       ? INPUT_SCENARIO
                                       : INPUT_UNKNOWN;
}

InputKind input_kind(const char *name)
{
    if (sample_find(name)) {
        return INPUT_SCENARIO;
    }
    if (trace_is_at(name)) {
        return INPUT_TRACE;
    }
    char *text = read_head(name);
    const InputKind kind = text ? kind_of_text(text)
                           : is_ordinary_file(name) && access(name, R_OK) == 0
                               ? INPUT_CAPTURE /* the capture reader explains binary files */
                               : INPUT_UNKNOWN;
    free(text);
    return kind;
}

static bool resembles_capture(const char *name)
{
    char *text = read_head(name);
    const char *line = text ? next_line(text) : "";
    const bool resembles =
        line[strcspn(line, ",;|=\n")] && strchr(",;|", line[strcspn(line, ",;|=\n")]);
    free(text);
    return resembles;
}

InputKind input_kind_or_guess(const char *name)
{
    const InputKind kind = input_kind(name);
    return kind != INPUT_UNKNOWN ? kind : resembles_capture(name) ? INPUT_CAPTURE : INPUT_SCENARIO;
}

static bool read_capture(Input *input, Error *error)
{
    if (!capture_read_file(&input->capture, input->name, error)) {
        input->capture = (Capture){0};
        return false;
    }
    for (size_t i = 0; i < input->capture.warning_count; i++) {
        notes_add(&input->warnings, "%s", input->capture.warnings[i].text);
    }
    return true;
}

static bool read_program(Input *input, const char *const *allowed_folders, Error *error)
{
    input->program =
        input->kind == INPUT_TRACE
            ? program_open_trace(input->name, error)
            : scenario_open(input->name, &(FileAccess){allowed_folders, &input->files}, error);
    if (input->program && input->program->is_cut_short) {
        notes_add(&input->warnings, "%s was cut short; it is whole up to %.3f s", input->name,
                  from_ps(input->program->end_ps, PS_PER_S));
    }
    return input->program != NULL;
}

static bool read_input(Input *input, const char *const *allowed_folders, Error *error)
{
    if (input->kind == INPUT_VECTORS) {
        return FAIL(error,
                    "%.200s: it is JSON, but no CapFrameX capture; if it holds pixel vectors, give "
                    "it to `flipsim golden`",
                    input->name);
    }
    return (sample_find(input->name) || file_set_add(&input->files, input->name) ||
            FAIL_NO_MEMORY(error)) &&
           (input->kind == INPUT_CAPTURE ? read_capture(input, error)
                                         : read_program(input, allowed_folders, error));
}

Input *input_open(const char *name, InputKind kind, const char *const *allowed_folders,
                  Error *error)
{
    Input *input = calloc(1, sizeof *input);
    if (!input) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    input->name = name;
    input->kind = kind;
    if (!read_input(input, allowed_folders, error)) {
        input_close(input);
        return NULL;
    }
    return input;
}

Input *input_launch(const LaunchDesc *desc, const char *scene, const char *const *allowed_folders,
                    Error *error)
{
    Input *input = scene ? input_open(scene, INPUT_SCENARIO, allowed_folders, error)
                         : calloc(1, sizeof *input);
    if (!input) {
        if (!scene) {
            error_set(error, NO_MEMORY_TEXT);
        }
        return NULL;
    }
    input->kind = INPUT_SCENARIO;
    input->program = launch_open(desc, input->program, error);
    if (!input->program) {
        input_close(input);
        return NULL;
    }
    input->name = input->program->name;
    return input;
}

void input_close(Input *input)
{
    if (input) {
        free(input->fitted.fits);
        free(input->played);
        capture_free(&input->capture);
        program_destroy(input->program);
        file_set_free(&input->files);
        free(input);
    }
}

/*
 * Whether a stream belongs to the wanted process, given by id, or by name in any letter case and
 * with or without ".exe".
 */
static bool is_process(const CaptureStream *stream, const char *wanted)
{
    char id[16] = "";
    const size_t length = strlen(wanted);
    text_append(id, sizeof id, "%u", stream->process_id);
    return strcmp(wanted, id) == 0 ||
           (strncasecmp(stream->application, wanted, length) == 0 &&
            (!stream->application[length] || !strcasecmp(stream->application + length, ".exe")));
}

static bool refuse_process(const Input *input, const char *process, Error *error)
{
    const Capture *capture = &input->capture;
    char names[512] = "";
    for (size_t i = 0; i < capture->stream_count; i++) {
        const CaptureStream *stream = &capture->streams[i];
        char name[128] = "";
        text_append(name, sizeof name, "%.80s (%u)", stream->application, stream->process_id);
        if (!stream->is_compositor && !strstr(names, name)) {
            text_append(names, sizeof names, "%s%s", *names ? ", " : "", name);
        }
    }
    return FAIL(error,
                "%s: no application is called or numbered \"%.80s\"; give --process one of %s",
                input->name, process, names);
}

static bool pick_streams(Input *input, const char *process, Error *error)
{
    const Capture *capture = &input->capture;
    FittedCapture *fitted = &input->fitted;
    free(input->played);
    free(fitted->fits);
    input->played = calloc(capture->stream_count, sizeof *input->played);
    *fitted = (FittedCapture){capture, .fits = calloc(capture->stream_count, sizeof *fitted->fits),
                              input->played};
    if (!input->played || !fitted->fits) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < capture->stream_count; i++) {
        const CaptureStream *stream = &capture->streams[i];
        if (!stream->is_compositor && (!process || is_process(stream, process))) {
            input->played[fitted->played_count++] = i;
        }
    }
    return fitted->played_count > 0 || refuse_process(input, process, error);
}

bool input_fit(Input *input, const RunDesc *desc, Error *error)
{
    const MonitorRequest *request = &desc->change.monitor;
    FittedCapture *fitted = &input->fitted;
    MonitorConfig monitor;
    if (input->kind != INPUT_CAPTURE) {
        return true;
    }
    if (!pick_streams(input, desc->process, error) ||
        !monitor_configure(&monitor, request, DEFAULT_SCREEN_SIZE, error)) {
        return false;
    }
    bool has_fits = fit_displays(&input->capture, input->played, fitted->played_count,
                                 &fitted->displays, fitted->fits);
    DisplayFit *first = &fitted->displays.fits[0];
    if (first->kind == REFRESH_UNKNOWN && monitor_request_gives_rate(request)) {
        first->grid.period_ps = (double)timing_period_ps(&monitor.mode);
    }
    for (size_t i = 0; has_fits && i < fitted->played_count; i++) {
        has_fits = fit_stream(played_stream(fitted, i), played_display(fitted, i),
                              &fitted->fits[input->played[i]]);
    }
    return has_fits || FAIL_NO_MEMORY(error);
}
