#include "workloads/scenario/trace.h"

#include <stdlib.h>
#include <string.h>

#include "sim/util/text_file.h"
#include "traces/language/blob.h"
#include "traces/trace/reader.h"
#include "workloads/scenario/verbs/arguments.h"

typedef struct TraceProgram {
    Program program;
    Trace *trace;
} TraceProgram;

static bool check_places(const Listing *listing, uint32_t track, Error *error)
{
    Diagnostic diagnostic;
    for (const Line *line = listing->lines;
         listing->count > 0 && line < listing->lines + listing->count; line++) {
        if (!(line->verb->places & track_places(track))) {
            return FAIL_AT(&diagnostic, 0, "%s does not belong in this track", line->verb->name) ||
                   listing_fail(listing, line, &diagnostic, error);
        }
    }
    return true;
}

static bool read_track(Program *program, TrackPosition *position, Listing **listing, Error *error)
{
    Trace *trace = CONTAINER_OF(program, TraceProgram, program)->trace;
    TextBuffer stored = {0};
    char origin[320] = "";
    char *text = NULL;
    size_t length_bytes = 0;
    *listing = NULL;
    text_append(origin, sizeof origin, "%.280s, track %u", program->name, position->track);
    bool valid = trace_read(trace, position->track, &position->offset, &stored, error) &&
                 (!stored.text || text_decode(origin, stored.text, stored.length_bytes, &text,
                                              &length_bytes, error));
    text_buffer_free(&stored);
    if (valid && text) {
        valid = listing_parse(text, origin, &position->line_count, listing, error) &&
                check_places(*listing, position->track, error);
    }
    if (!valid) {
        listing_release(*listing);
        *listing = NULL;
    }
    return valid;
}

static void destroy(Program *program)
{
    TraceProgram *self = CONTAINER_OF(program, TraceProgram, program);
    trace_close(self->trace);
    free(self);
}

Program *program_open_trace(const char *path, Error *error)
{
    TraceEnd end;
    Trace *trace = trace_open(path, &end, error);
    TraceProgram *self = trace ? malloc(sizeof *self) : NULL;
    if (trace && !self) {
        trace_close(trace);
        error_set(error, NO_MEMORY_TEXT);
    }
    if (!self) {
        return NULL;
    }
    *self = (TraceProgram){
        {read_track, destroy, .name = path, .end_ps = end.time_ps, end.is_cut_short}, trace};
    return &self->program;
}

Recorder *setup_record(const Setup *setup, Machine *machine, FILE *out)
{
    TextBuffer options = {0};
    if (setup->overrides.given) {
        statement_write(&(TypedStatement){&setup_verbs[VERB_OPTIONS], &setup->overrides.config,
                                          setup->overrides.given},
                        &options);
        text_buffer_add(&options, "\n", 1);
    }
    const TraceHeader header = {&setup->config, setup->machine_name, setup->ends_with_script,
                                setup->time_origin_s, options.text};
    Recorder *recorder = options.failed ? NULL : recorder_create(out, machine, &header);
    text_buffer_free(&options);
    return recorder;
}

static bool names_a_picture(const Verb *verb)
{
    const Parameter *parameter = verb->parameters;
    while (parameter && parameter->name && strcmp(parameter->name, "png") != 0) {
        parameter++;
    }
    return parameter && parameter->name;
}

/* Writes a line of text, with the picture that it names in place of the name. */
static bool write_line(TextBuffer *out, const Line *line, const char *directory,
                       Diagnostic *diagnostic)
{
    Words words = {0};
    size_t done_bytes = 0;
    bool valid =
        !directory || !names_a_picture(line->verb) || words_split(&words, line->text, diagnostic);
    for (const Word *word = words.items; valid && word < words.items + words.count; word++) {
        if (word_is_named(word, "png")) {
            Blob file;
            diagnostic->offset_bytes = word->value_start_bytes;
            valid = blob_load(word->value, directory, &file, &diagnostic->error);
            text_buffer_add(out, line->text + done_bytes, word->value_start_bytes - done_bytes);
            blob_write(out, file.bytes, file.byte_count);
            done_bytes = word->end_bytes;
            free(file.bytes);
        }
    }
    words_free(&words);
    text_buffer_add(out, line->text + done_bytes, strlen(line->text + done_bytes));
    return valid;
}

/* A long listing is cut between its outermost statements, so that a replay need not hold it all. */
bool listing_record(Recorder *recorder, uint32_t track, const Listing *listing,
                    const char *directory, Error *error)
{
    TextBuffer *text = &recorder->scratch;
    text->length_bytes = 0;
    Diagnostic diagnostic;
    uint32_t block_end = 0;
    for (uint32_t i = 0; i < listing->count; i++) {
        const Line *line = &listing->lines[i];
        if (line->typed) {
            statement_write(line->typed, text);
        } else if (!write_line(text, line, directory, &diagnostic)) {
            return listing_fail(listing, line, &diagnostic, error);
        }
        text_buffer_add(text, "\n", 1);
        block_end = MAX(block_end, line->partner);
        if (i >= block_end && text->length_bytes >= RECORDER_COMMIT_BYTES) {
            recorder_add_text(recorder, track, text);
            text->length_bytes = 0;
        }
    }
    recorder_add_text(recorder, track, text);
    return true;
}
