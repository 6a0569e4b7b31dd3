/* flipsim golden: pixel vectors through the driver, each on a fresh machine. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/commands.h"
#include "app/debug_layer.h"
#include "app/report/json.h"
#include "sim/util/text.h"
#include "sim/util/text_file.h"
#include "workloads/vector_run.h"

typedef enum VectorVerdict {
    VERDICT_UNCHECKED,
    VERDICT_PASS,
    VERDICT_ADVISORY, /* it differs, and need not agree */
    VERDICT_FAIL,
    VERDICT_MALFORMED,
    VERDICT_COUNT
} VectorVerdict;

typedef struct Trial {
    VectorVerdict verdict;
    bool ran;
    VectorResult result;
    Error error;    /* unless it ran */
    Error mismatch; /* for a failure or an advisory difference */
} Trial;

typedef struct Golden {
    const Options *options;
    const char *name; /* of the file */
    size_t line;
    size_t unexpected_refusals; /* of vectors without an expectation */
    size_t counts[VERDICT_COUNT];
    Error first[VERDICT_COUNT];
} Golden;

static void judge(const Vector *vector, Trial *trial)
{
    bool holds = true;
    if (*vector->expected_error.text) {
        holds = vector_compare_status(vector, trial->result.status, &trial->mismatch);
    } else if (!vector->expected) {
        return;
    } else if (trial->ran) {
        holds = vector_compare(vector, trial->result.pixels, &trial->mismatch);
    } else {
        holds = FAIL(&trial->mismatch, "it was refused: %s", trial->error.text);
    }
    trial->verdict = holds ? VERDICT_PASS : vector->advisory ? VERDICT_ADVISORY : VERDICT_FAIL;
}

static bool run_vector(const Options *options, const Vector *vector, Trial *trial, Error *error)
{
    Machine *machine = machine_create(&options->config, error);
    if (!machine) {
        return false;
    }
    DebugLayer layer;
    debug_layer_init(&layer, options, machine);
    layer.prints_messages = options->debug_layer; /* a refusal is in the output anyway */
    trial->ran = vector_run(machine, vector, &layer.probe, &trial->result, &trial->error);
    machine_destroy(machine);
    judge(vector, trial);
    return true;
}

static json_t *json_from_pixels(const VectorSurface *shape, const uint8_t *pixels)
{
    json_t *list = json_array();
    for (size_t i = 0; list && i < vector_pixel_count(shape); i++) {
        list = json_with_item(list, json_sprintf("%0*" PRIx64, vector_pixel_digits(shape->format),
                                                 vector_pixel(pixels, shape->format, i)));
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

static bool print_json(const Vector *vector, const Trial *trial, Error *error)
{
    static const char *const verdicts[VERDICT_COUNT] = {"unchecked", "pass", "advisory", "fail",
                                                        "malformed"};
    const VectorResult *result = &trial->result;
    json_t *line =
        trial->ran
            ? json_pack("{ss? so sI sI sI}", "name", vector->name, "pixels",
                        json_from_pixels(&vector->target, result->pixels), "cycles",
                        (json_int_t)result->cycles, "read_bytes", (json_int_t)result->read_bytes,
                        "write_bytes", (json_int_t)result->write_bytes)
            : json_pack("{ss? so}", "name", vector->name, "error", json_from_message(trial->error));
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

static void tally(Golden *golden, const Vector *vector, const Trial *trial)
{
    golden->unexpected_refusals += trial->verdict == VERDICT_UNCHECKED && !trial->ran;
    if (golden->counts[trial->verdict]++ == 0) {
        error_set(&golden->first[trial->verdict], "%s:%zu: %s%s%s", golden->name, golden->line,
                  vector->name ? vector->name : "", vector->name ? ": " : "",
                  trial->verdict == VERDICT_MALFORMED ? trial->error.text : trial->mismatch.text);
    }
}

/* Under `dump`, stdout carries the disassembly, and a vector gets only a heading. */
static bool run_line(Golden *golden, const char *line, size_t length_bytes, Error *error)
{
    const bool dumping = golden->options->dma;
    Vector vector;
    Trial trial = {0};
    const bool parsed = vector_parse(&vector, line, length_bytes, &trial.error);
    if (dumping) {
        Error heading;
        error_set(&heading, "vector %s, line %zu", vector.name ? vector.name : "without a name",
                  golden->line);
        puts(heading.text);
    }
    trial.verdict = parsed ? VERDICT_UNCHECKED : VERDICT_MALFORMED;
    bool done = !parsed || run_vector(golden->options, &vector, &trial, error);
    if (done && dumping && !trial.ran) {
        printf("error %s\n", trial.error.text);
    }
    done = done && (dumping || print_json(&vector, &trial, error));
    tally(golden, &vector, &trial);
    free(trial.result.pixels);
    vector_free(&vector);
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
    size_t length_bytes = 0;
    Golden golden = {options, .name = input_name(options->operand)};
    bool done =
        text_file_read(options->operand, VECTOR_FILE_LIMIT_BYTES, &text, &length_bytes, error);
    for (char *rest = text, *line; done && (line = strsep(&rest, "\n"));) {
        const char first = line[strspn(line, " \t")];
        golden.line++;
        done = first == '\0' || first == '#' || run_line(&golden, line, strlen(line), error);
    }
    free(text);
    return done ? conclude(&golden, error) : EXIT_BAD_INPUT;
}
