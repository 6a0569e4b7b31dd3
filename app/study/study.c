#include "app/study/study.h"

#include <ctype.h>
#include <string.h>

#include "app/html/page.h"
#include "app/option_values.h"
#include "app/report/json.h"
#include "app/signals.h"
#include "app/study/point_row.h"
#include "sim/util/text.h"

Input *study_open_input(const Options *options, Error *error)
{
    const char *name = options->operand;
    if (input_is_pipe(name)) {
        error_set(error, "%.200s: a study cannot tell what a pipe holds; give an ordinary file",
                  name);
        return NULL;
    }
    const InputKind kind = input_kind_or_guess(name);
    return options_check_input(options, kind == INPUT_CAPTURE, error)
               ? input_open(name, kind, options->allowed_folders, error)
               : NULL;
}

static bool describe(void *context, size_t index, StudyPoint *point, Error *error)
{
    const Study *study = context;
    point->desc = study->options->run;
    point->desc.timing_only = !study->options->pixels;
    point->desc.measures_steady_state = true;
    return study->describe(study->context, index, point, error) &&
           options_check_run(&point->desc, error);
}

static json_t *json_from_command(const Options *options, const StudyPoint *point)
{
    const Input *input = point->input;
    TextBuffer text = {0};
    if (!input) {
        return json_null();
    }
    text_buffer_print(&text, "flipsim %s%s", input->kind == INPUT_CAPTURE ? "replay" : "run",
                      point->desc.timing_only ? "" : " --headless");
    options_write(&text, &point->desc);
    for (const char *const *folder = options->allowed_folders; *folder; folder++) {
        text_buffer_print(&text, " --allow-files");
        write_shell_word(&text, *folder);
    }
    text_buffer_print(&text, "%s", *input->name == '-' ? " --" : "");
    write_shell_word(&text, input->name);
    json_t *command = text.failed ? NULL : json_from_any_text(text.text);
    text_buffer_free(&text);
    return command;
}

/*
 * Strips folders from a message, which may go into a shared page. The row's command still has the
 * whole paths.
 */
static void remove_folders(Error *message, const StudyPoint *point)
{
    const SetupChange *change = &point->desc.change;
    const char *const paths[] = {point->input ? point->input->name : NULL, change->machine_name,
                                 change->monitor.edid_path};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        text_remove_folders(message->text, paths[i] ? paths[i] : "");
    }
}

static bool collect(void *context, size_t index, const StudyPoint *point, RunSummary *summary)
{
    Study *study = context;
    remove_folders(&summary->message, point);
    for (size_t i = 0; i < summary->warnings.count; i++) {
        remove_folders(&summary->warnings.lines[i], point);
    }
    notes_merge(&study->assumptions, &summary->assumptions);
    notes_merge(&study->cautions, &summary->cautions);
    notes_merge(&study->warnings, &summary->warnings);
    bool has_room = true;
    while (has_room && json_array_size(study->rows) <= index) {
        has_room = json_array_append_new(study->rows, json_null()) == 0;
    }
    progress_show(&study->progress, "point %zu of %zu", index + 1, study->count);
    json_t *row = row_with_summary(study->start_row(study->context, index), summary);
    row = json_with_member(row, "command", json_from_command(study->options, point));
    return json_array_set_new(study->rows, index, row) == 0;
}

static bool should_stop(void *context)
{
    (void)context;
    return signals_stop_request() != 0;
}

static void drop_unfinished(json_t *rows)
{
    size_t whole = 0;
    while (json_is_object(json_array_get(rows, whole))) {
        whole++;
    }
    while (json_array_size(rows) > whole) {
        json_array_remove(rows, json_array_size(rows) - 1);
    }
}

bool study_run(Study *study, Error *error)
{
    const PoolWork work = {study->count, study->options->jobs, describe,
                           collect,      should_stop,          .context = study};
    study->rows = json_array();
    study->progress = progress_start();
    const bool ran = (study->rows || FAIL_NO_MEMORY(error)) && pool_run(&work, error);
    progress_erase(&study->progress);
    drop_unfinished(study->rows);
    return ran && (json_array_size(study->rows) > 0 || study->count == 0 ||
                   FAIL(error, "interrupted before the first point was done; nothing was written"));
}

void study_print_notes(const Study *study, FILE *out)
{
    const size_t count = study->assumptions.count + study->cautions.count + study->warnings.count;
    fputs(count > 0 ? "\n" : "", out);
    notes_print(out, "assumed", &study->assumptions);
    notes_print(out, "caution", &study->cautions);
    notes_print(out, "warning", &study->warnings);
}

static void write_notes(FILE *out, const char *label, const Notes *notes)
{
    for (size_t i = 0; i < notes->count; i++) {
        page_element(out, "li", "%s: %s", label, notes->lines[i].text);
    }
}

/* A page is for sharing, so a file goes by its name alone: in a word, or in each value of an axis.
 */
static void write_without_folders(TextBuffer *out, const char *word)
{
    TextBuffer shown = {0};
    while (*word) {
        const size_t length = strcspn(word, "=,");
        const char *name = word + length;
        while (name > word && name[-1] != '/') {
            name--;
        }
        /* The slash of a --shard or a --monitor follows a number. */
        name = word[strspn(word, "0123456789x@.+-")] == '/' && isdigit((unsigned char)*word) ? word
                                                                                             : name;
        word += length + (word[length] != '\0');
        text_buffer_add(&shown, name, (size_t)(word - name));
    }
    write_shell_word(out, text_of(&shown));
    text_buffer_free(&shown);
}

void study_write_preface(const Study *study, const char *command_name, FILE *out)
{
    TextBuffer command = {0};
    text_buffer_print(&command, "flipsim %s", command_name);
    for (char **word = study->options->arguments; *word; word++) {
        write_without_folders(&command, *word);
    }
    page_element(out, "pre", "%s", text_of(&command));
    text_buffer_free(&command);
    fputs("<ul>\n", out);
    if (study_is_interrupted(study)) {
        page_element(out, "li", "It was interrupted after %zu of %zu points.",
                     json_array_size(study->rows), study->count);
    }
    write_notes(out, "assumed", &study->assumptions);
    write_notes(out, "caution", &study->cautions);
    write_notes(out, "warning", &study->warnings);
    fputs("</ul>\n", out);
}

ExitStatus study_conclude(const Study *study, Error *error)
{
    const size_t count = json_array_size(study->rows);
    size_t mismatched = 0;
    for (size_t i = 0; i < count; i++) {
        mismatched += row_is(json_array_get(study->rows, i), "status", "mismatch");
    }
    if (study_is_interrupted(study)) {
        error_set(error, "interrupted; the outputs have the first %zu of %zu points", count,
                  study->count);
        return EXIT_INTERRUPTED;
    }
    error_set(error, "an expectation did not hold at %zu of %zu points; --csv says which",
              mismatched, count);
    return mismatched > 0 ? EXIT_MISMATCH : EXIT_DONE;
}
