/* flipsim golden: pixel vectors through the driver, each on a fresh machine. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/vector_trial.h"
#include "app/commands.h"
#include "app/debug_layer.h"
#include "app/report/json.h"
#include "sim/util/text.h"
#include "sim/util/text_file.h"

typedef struct Golden {
    const Options *options;
    const char *name; /* the name of the vector file */
    size_t line;
    size_t unexpected_refusals; /* of vectors without an expectation */
    size_t counts[VERDICT_COUNT];
    Error first[VERDICT_COUNT];
} Golden;

static void run_vector(const Options *options, VectorTrial *trial)
{
    DebugLayer layer;
    debug_layer_init(&layer, options, trial->machine);
    layer.prints_messages = options->debug_layer; /* a refusal is in the output anyway */
    vector_trial_run(trial, &layer.probe);
}

static json_t *json_from_pixels(const VectorTrial *trial)
{
    json_t *list = json_array();
    for (size_t i = 0; list && i < trial->pixel_count; i++) {
        list = json_with_item(
            list, json_sprintf("%0*" PRIx64, trial->pixel_digits, vector_trial_pixel(trial, i)));
    }
    return list;
}

/* A message may quote a user's text cut off inside a character, which JSON cannot hold. */
static json_t *json_from_message(Error message)
{
    json_t *text = json_string(message.text);
    for (char *at = message.text; !text && *at; at++) {
        *at = (char)((unsigned char)*at > '~' ? '?' : *at);
    }
    return text ? text : json_string(message.text);
}

static bool print_json(const VectorTrial *trial, Error *error)
{
    static const char *const verdicts[VERDICT_COUNT] = {"unchecked", "pass", "advisory", "fail",
                                                        "malformed"};
    json_t *line =
        trial->ran
            ? json_pack("{ss? so sI sI sI}", "name", trial->name, "pixels", json_from_pixels(trial),
                        "cycles", (json_int_t)trial->cycles, "read_bytes",
                        (json_int_t)trial->read_bytes, "write_bytes",
                        (json_int_t)trial->write_bytes)
            : json_pack("{ss? so}", "name", trial->name, "error", json_from_message(trial->error));
    line = json_with_member(line, "verdict", json_string(verdicts[trial->verdict]));
    if (*trial->mismatch.text) {
        line = json_with_member(line, "mismatch", json_from_message(trial->mismatch));
    }
    const bool printed =
        line && (json_dumpf(line, stdout, JSON_COMPACT | JSON_ENSURE_ASCII) == 0 || ferror(stdout));
    putchar('\n');
    json_decref(line);
    return printed || FAIL_NO_MEMORY(error);
}

static void tally(Golden *golden, const VectorTrial *trial)
{
    golden->unexpected_refusals += trial->verdict == VERDICT_UNCHECKED && !trial->ran;
    if (golden->counts[trial->verdict]++ == 0) {
        error_set(&golden->first[trial->verdict], "%s:%zu: %s%s%s", golden->name, golden->line,
                  trial->name ? trial->name : "", trial->name ? ": " : "",
                  trial->verdict == VERDICT_MALFORMED ? trial->error.text : trial->mismatch.text);
    }
}

/* Under `dump`, stdout carries the disassembly, and a vector gets only a heading. */
static bool run_line(Golden *golden, const char *line, Error *error)
{
    const bool dumping = golden->options->dma;
    VectorTrial trial;
    bool done = vector_trial_prepare(&trial, line, &golden->options->config, error);
    if (dumping) {
        Error heading;
        error_set(&heading, "vector %s, line %zu", trial.name ? trial.name : "without a name",
                  golden->line);
        puts(heading.text);
    }
    if (done && trial.verdict != VERDICT_MALFORMED) {
        run_vector(golden->options, &trial);
    }
    if (done && dumping && !trial.ran) {
        printf("error %s\n", trial.error.text);
    }
    done = done && (dumping || print_json(&trial, error));
    tally(golden, &trial);
    vector_trial_free(&trial);
    return done;
}

static ExitStatus conclude(const Golden *golden, Error *error)
{
    const size_t *counts = golden->counts;
    if (counts[VERDICT_MALFORMED] > 0) {
        *error = golden->first[VERDICT_MALFORMED];
        if (counts[VERDICT_MALFORMED] > 1) {
            text_append(error->text, sizeof error->text, " (and %zu more bad lines)",
                        counts[VERDICT_MALFORMED] - 1);
        }
        return EXIT_BAD_INPUT;
    }
    const size_t total = counts[VERDICT_UNCHECKED] + counts[VERDICT_PASS] +
                         counts[VERDICT_ADVISORY] + counts[VERDICT_FAIL];
    if (total == 0) {
        return exit_status(FAIL(error, "%s: it holds no vectors", golden->name));
    }
    if (golden->options->dma) {
        return EXIT_DONE;
    }
    fprintf(stderr,
            "flipsim: %zu vectors: %zu pass, %zu fail, %zu advisory ones differ, %zu have no "
            "expectation\n",
            total, counts[VERDICT_PASS], counts[VERDICT_FAIL], counts[VERDICT_ADVISORY],
            counts[VERDICT_UNCHECKED]);
    if (golden->unexpected_refusals > 0) {
        fprintf(stderr, "flipsim: %zu of those without one were refused, and have no pixels\n",
                golden->unexpected_refusals);
    }
    *error = golden->first[VERDICT_FAIL];
    return counts[VERDICT_FAIL] > 0 ? EXIT_MISMATCH : EXIT_DONE;
}

ExitStatus golden_command(const Options *options, Error *error)
{
    if (!options->operand) {
        return exit_status(
            FAIL(error, "golden needs a file of vectors: flipsim golden FILE, or - for stdin"));
    }
    char *text = NULL;
    Golden golden = {options, .name = input_name(options->operand)};
    bool done = vector_file_read(options->operand, &text, error);
    for (char *rest = text, *line; done && (line = strsep(&rest, "\n"));) {
        const char first = line[strspn(line, " \t")];
        golden.line++;
        done = first == '\0' || first == '#' || run_line(&golden, line, error);
    }
    free(text);
    return done ? conclude(&golden, error) : EXIT_BAD_INPUT;
}
