#include "workloads/scenario/file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "sim/util/text_file.h"
#include "workloads/scenario/check.h"
#include "workloads/scenario/named_files.h"

typedef struct Scenario {
    Program program;
    Listing *whole;
    Listing *tracks[TRACK_FIRST_APPLICATION];
    char directory[PATH_MAX];
} Scenario;

typedef struct TimedLine {
    uint64_t time_ps;
    Line line;
} TimedLine;

static const Sample samples[] = {
#include "samples.inc"
};

const Sample *sample_table(size_t *count)
{
    *count = COUNT_OF(samples);
    return samples;
}

const Sample *sample_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (strcasecmp(name, samples[i].name) == 0) {
            return &samples[i];
        }
    }
    return NULL;
}

static bool read_track(Program *program, TrackPosition *position, Listing **listing, Error *error)
{
    const Scenario *scenario = CONTAINER_OF(program, Scenario, program);
    if (position->track >= COUNT_OF(scenario->tracks)) {
        return FAIL(error, "only a trace has further tracks");
    }
    *listing = position->offset++ == 0 ? listing_retain(scenario->tracks[position->track]) : NULL;
    return true;
}

static void destroy(Program *program)
{
    Scenario *scenario = CONTAINER_OF(program, Scenario, program);
    for (size_t i = 0; i < COUNT_OF(scenario->tracks); i++) {
        listing_release(scenario->tracks[i]);
    }
    listing_release(scenario->whole);
    free(scenario);
}

/* Packets with no `submit-dma` are an error, since the scenario would pass without testing them. */
static bool check_submits(const Listing *whole, Error *error)
{
    const Line *unsent = NULL;
    for (const Line *line = whole->lines; line < whole->lines + whole->count; line++) {
        if (strcmp(line->verb->name, "submit-dma") == 0) {
            return true;
        }
        if (strcmp(line->verb->name, "packet") == 0 || strcmp(line->verb->name, "dwords") == 0) {
            unsent = line;
        }
    }
    Diagnostic diagnostic;
    return !unsent ||
           FAIL_AT(&diagnostic, line_indent_bytes(unsent),
                   "this is never sent; add `submit-dma` after it") ||
           listing_fail(whole, unsent, &diagnostic, error);
}

static int compare_timed_lines(const void *a, const void *b)
{
    const TimedLine *first = a;
    const TimedLine *second = b;
    if (first->time_ps != second->time_ps) {
        return first->time_ps < second->time_ps ? -1 : 1;
    }
    return (first->line.number > second->line.number) - (first->line.number < second->line.number);
}

/* The `at` lines have been checked already, so reading their times cannot fail. */
static bool sort_events(Listing *events, Error *error)
{
    TimedLine *timed = calloc((size_t)events->count + 1, sizeof *timed);
    bool sorted = timed != NULL;
    for (uint32_t i = 0; sorted && i < events->count; i++) {
        Diagnostic diagnostic;
        size_t start_bytes = 0;
        timed[i].line = events->lines[i];
        sorted = line_read_event(&timed[i].line, &timed[i].time_ps, &start_bytes, &diagnostic);
    }
    if (sorted) {
        qsort(timed, events->count, sizeof *timed, compare_timed_lines);
    }
    for (uint32_t i = 0; sorted && i < events->count; i++) {
        events->lines[i] = timed[i].line;
    }
    free(timed);
    return sorted || FAIL_NO_MEMORY(error);
}

static bool split_into_tracks(Scenario *scenario, Error *error)
{
    bool valid = true;
    for (uint32_t i = 0; valid && i < COUNT_OF(scenario->tracks); i++) {
        valid = listing_select(scenario->whole, track_places(i), &scenario->tracks[i], error);
    }
    return valid && sort_events(scenario->tracks[TRACK_EVENTS], error);
}

static Program *parse(char *text, const char *name, const char *directory, const FileAccess *access,
                      Error *error)
{
    Scenario *scenario = text ? calloc(1, sizeof *scenario) : NULL;
    uint32_t line_count = 0;
    if (!scenario) {
        free(text);
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    Program *program = &scenario->program;
    *program =
        (Program){read_track,        destroy, true, name, directory ? scenario->directory : NULL,
                  .end_ps = NEVER_PS};
    text_append(scenario->directory, sizeof scenario->directory, "%s", directory ? directory : "");
    if (!listing_parse(text, name, &line_count, &scenario->whole, error) ||
        !(scenario->whole->count > 0 ||
          FAIL(error, "%.200s: it has no statements; see docs/guide/scenarios.md for a first one",
               name)) ||
        (access && !named_files_collect(scenario->whole, program->directory,
                                        access->allowed_folders, access->files_read, error)) ||
        !listing_check(scenario->whole, program->directory, error) ||
        !check_submits(scenario->whole, error) || !split_into_tracks(scenario, error)) {
        destroy(program);
        return NULL;
    }
    return program;
}

Program *scenario_parse(char *text, const char *name, Error *error)
{
    return parse(text, name, NULL, NULL, error);
}

static void fail_no_scenario(const char *name, Error *error)
{
    Suggestion suggestion = {.typed = name};
    char remedy[320] = "give a file, or one of";
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        suggestion_offer(&suggestion, samples[i].name);
        text_append(remedy, sizeof remedy, "%s %s", i ? "," : "", samples[i].name);
    }
    fail_unknown(error, "scenario", &suggestion, remedy);
}

Program *scenario_open(const char *name_or_path, const FileAccess *files, Error *error)
{
    const Sample *sample = sample_find(name_or_path);
    if (sample) {
        return scenario_parse(strdup(sample->text), sample->name, error);
    }
    if (!strpbrk(name_or_path, "./") && strcmp(name_or_path, "-") != 0 &&
        access(name_or_path, F_OK) != 0) {
        fail_no_scenario(name_or_path, error);
        return NULL;
    }
    char *text = NULL;
    size_t length_bytes = 0;
    char directory[PATH_MAX] = "";
    const char *slash = strrchr(name_or_path, '/');
    text_append(directory, sizeof directory, "%.*s", slash ? (int)MAX(slash - name_or_path, 1) : 0,
                name_or_path);
    return text_file_read(name_or_path, LISTING_LIMIT_BYTES, &text, &length_bytes, error)
               ? parse(text, input_name(name_or_path), directory, files, error)
               : NULL;
}
