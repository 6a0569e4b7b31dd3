#include "app/study/point.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/report/json.h"
#include "app/report/steady.h"
#include "app/session.h"
#include "traces/capture/capture.h"
#include "traces/scenario/file.h"
#include "traces/trace/reader.h"

#define SHELL_SAFE "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=@%:,./"

bool input_is_capture(const char *input, bool *is_capture, Error *error)
{
    struct stat status;
    const bool exists = !sample_find(input) && stat(input, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        return FAIL(error, "%.200s: each point reads the input again, so give an ordinary file",
                    input);
    }
    *is_capture = exists && !trace_is_at(input) && !scenario_is_at(input);
    if (*is_capture) {
        Capture capture;
        const bool is_read = capture_read_file(&capture, input, error);
        if (is_read) {
            capture_free(&capture);
        }
        return is_read;
    }
    Program *program = program_open(input, error);
    program_destroy(program);
    return program != NULL;
}

void point_add(StudyPoint *point, const char *format, ...)
{
    char word[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word, sizeof word, format, arguments);
    va_end(arguments);
    text_buffer_add(&point->words, word, strlen(word) + 1);
}

ExitStatus point_run(const StudyPoint *point, Error *error)
{
    const TextBuffer *words = &point->words;
    char **arguments = words->failed ? NULL : calloc(words->length_bytes + 1, sizeof *arguments);
    Options options;
    size_t count = 0;
    for (size_t at = 0; arguments && at < words->length_bytes; at += strlen(words->text + at) + 1) {
        arguments[count++] = words->text + at;
    }
    ExitStatus status =
        exit_status((arguments || FAIL_NO_MEMORY(error)) &&
                    options_parse(&options, point->is_capture ? "replay" : "run",
                                  point->is_capture ? FOR_REPLAY : FOR_RUN, arguments, error));
    if (status == EXIT_DONE) {
        options.operand = point->input;
        options.outputs[OUTPUT_JSON] = "-";
        options.is_quiet = true;
        status = (point->is_capture ? replay_command : run_command)(&options, error);
    }
    free(arguments);
    return status;
}

static void write_for_shell(TextBuffer *out, const char *word)
{
    const char *quote = word[strspn(word, SHELL_SAFE)] || !*word ? "'" : "";
    text_buffer_print(out, " %s", quote);
    for (; *word; word++) {
        text_buffer_print(out, *word == '\'' ? "'\\'%c" : "%c", *word);
    }
    text_buffer_print(out, "%s", quote);
}

json_t *json_from_command(const StudyPoint *point)
{
    TextBuffer command = {0};
    text_buffer_print(&command, "flipsim %s", point->is_capture ? "replay" : "run");
    for (size_t at = 0; at < point->words.length_bytes; at += strlen(point->words.text + at) + 1) {
        write_for_shell(&command, point->words.text + at);
    }
    text_buffer_print(&command, "%s", *point->input == '-' ? " --" : "");
    write_for_shell(&command, point->input);
    json_t *text = command.failed ? NULL : json_from_any_text(command.text);
    text_buffer_free(&command);
    return text;
}

void write_study_command(TextBuffer *out, const char *name, const Options *options)
{
    text_buffer_print(out, "flipsim %s", name);
    for (char **word = options->arguments; *word; word++) {
        write_for_shell(out, *word);
    }
}

static json_t *with_copy(json_t *row, const char *key, json_t *value)
{
    return json_with_member(row, key, value ? json_incref(value) : json_null());
}

static json_t *with_sum(json_t *row, json_t *objects, const char *key)
{
    json_int_t sum = 0;
    for (size_t i = 0; i < json_array_size(objects); i++) {
        sum += json_integer_value(json_object_get(json_array_get(objects, i), key));
    }
    return json_with_member(row, key, objects ? json_integer(sum) : json_null());
}

static json_t *busiest_of(json_t *streams)
{
    json_t *busiest = json_array_get(streams, 0);
    for (size_t i = 1; i < json_array_size(streams); i++) {
        json_t *stream = json_array_get(streams, i);
        busiest = json_integer_value(json_object_get(stream, "presented")) >
                          json_integer_value(json_object_get(busiest, "presented"))
                      ? stream
                      : busiest;
    }
    return busiest;
}

static void join_notes(TextBuffer *out, const char *label, const json_t *notes)
{
    for (size_t i = 0; i < json_array_size(notes); i++) {
        text_buffer_print(out, "%s%s: %s", out->length_bytes > 0 ? NOTE_JOINT : "", label,
                          json_string_value(json_array_get(notes, i)));
    }
}

static json_t *with_notes(json_t *row, const json_t *result)
{
    TextBuffer notes = {0};
    join_notes(&notes, "assumed", json_object_get(result, "assumptions"));
    join_notes(&notes, "caution", json_object_get(json_object_get(result, "capture"), "cautions"));
    row = json_with_member(row, "notes", notes.failed ? NULL : json_from_any_text(text_of(&notes)));
    text_buffer_free(&notes);
    return row;
}

json_t *row_with_result(json_t *row, ExitStatus status, json_t *result, const char *message)
{
    static const char *const statuses[] = {
        [EXIT_DONE] = "ok", [EXIT_MISMATCH] = "mismatch", [EXIT_BAD_INPUT] = "failed"};
    static const char *const steady_keys[] = {"measured_s", "path_taken", "displayed_fps",
                                              "latency_ms", "dram_mw",    "gb_s"};
    json_t *steady = json_object_get(result, "steady");
    json_t *streams = json_object_get(result, "streams");
    json_t *heads = json_object_get(result, "heads");
    json_t *first_head = json_array_get(heads, 0);
    row = json_with_member(row, "status", json_string(statuses[status]));
    for (size_t i = 0; i < COUNT_OF(steady_keys); i++) {
        row = with_copy(row, steady_keys[i], json_object_get(steady, steady_keys[i]));
    }
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        const ClientKey key = steady_client_key(client);
        row = with_copy(row, key.text, json_object_get(steady, key.text));
    }
    row = with_copy(row, "application", json_object_get(busiest_of(streams), "application"));
    row = with_copy(row, "latency_p99_ms",
                    json_object_get(json_object_get(busiest_of(streams), "latency_ms"), "p99"));
    row = with_sum(with_sum(with_sum(with_sum(row, streams, "presented"), streams, "displayed"),
                            streams, "dropped"),
                   streams, "late");
    row = with_sum(with_sum(row, heads, "torn_frames"), heads, "underruns");
    row = with_copy(row, "fifo_margin_ns",
                    json_object_get(json_object_get(first_head, "fifo"), "least_margin_ns"));
    row = with_copy(row, "refresh_hz",
                    json_object_get(json_object_get(first_head, "mode"), "refresh_hz"));
    row = with_copy(row, "crc32", json_object_get(first_head, "crc32"));
    row = with_notes(with_copy(row, "machine", json_object_get(result, "machine")), result);
    return json_with_member(row, "message", json_from_any_text(message));
}
