/* flipsim compare: two inputs side by side, and a what-if on the first beside them. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/commands.h"
#include "app/outputs.h"
#include "app/progress.h"
#include "app/report/compare_report.h"
#include "app/signals.h"
#include "sim/util/host_time.h"

#define POLL_INTERVAL_S 0.01

typedef struct Compare {
    const Options *options;
    Input *inputs[SIDE_COUNT];
    Outputs outputs;
    Comparison comparison;

    Progress progress;
    double polled_s;
    bool is_stopping;
} Compare;

static bool should_stop(void *context, const char *activity, uint64_t simulated_ps)
{
    Compare *compare = context;
    const double now_s = host_time_s();
    if (!compare->is_stopping && now_s - compare->polled_s >= POLL_INTERVAL_S) {
        compare->polled_s = now_s;
        compare->is_stopping = signals_stop_request() != 0;
        progress_show(&compare->progress, "%s, %s: %.1f s simulated; Ctrl-C stops",
                      compare->comparison.stage, activity, from_ps(simulated_ps, PS_PER_S));
    }
    return compare->is_stopping;
}

static bool identify_pipe(const char *name, struct stat *status)
{
    return input_is_pipe(name) &&
           (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(name, status)) == 0;
}

/* One pipe may have two names, such as - and /dev/stdin. */
static bool are_one_pipe(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return identify_pipe(a, &first) && identify_pipe(b, &second) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool check_operands(const Options *options, Error *error)
{
    if (!options->second_operand) {
        return FAIL(error, "compare needs two captures, scenarios or traces: flipsim compare A B%s",
                    options->operand ? "; for a what-if on one alone, use `flipsim replay`" : "");
    }
    return !are_one_pipe(options->operand, options->second_operand) ||
           FAIL(error, "A and B are the same pipe, which can be read only once; save it to a file");
}

/* As for `replay`, a pipe or a JSON file that does not show its kind is read as a capture. */
static Input *open_input(const Options *options, const char *name, Error *error)
{
    const InputKind kind = input_is_pipe(name) ? INPUT_CAPTURE : input_kind_or_guess(name);
    return input_open(name, kind == INPUT_VECTORS ? INPUT_CAPTURE : kind, options->allowed_folders,
                      error);
}

static bool open_inputs(Compare *compare, Error *error)
{
    const Options *options = compare->options;
    Input **inputs = compare->inputs;
    inputs[SIDE_A] = open_input(options, options->operand, error);
    inputs[SIDE_B] = inputs[SIDE_A] ? open_input(options, options->second_operand, error) : NULL;
    return inputs[SIDE_B] && comparison_plan(&compare->comparison, inputs, &options->run, error);
}

/* outputs_open() protects the files of one input, so B's are checked here. */
static bool open_outputs(Compare *compare, Error *error)
{
    const char *json = compare->options->outputs[OUTPUT_JSON];
    if (json && strcmp(json, "-") != 0 && file_set_has(&compare->inputs[SIDE_B]->files, json)) {
        return FAIL(error, "%s: this is already an input; choose another name", json);
    }
    return outputs_open(&compare->outputs, compare->options, &compare->inputs[SIDE_A]->files,
                        error);
}

static bool run_and_report(Compare *compare, Error *error)
{
    Comparison *comparison = &compare->comparison;
    FILE *json = outputs_stream(&compare->outputs, OUTPUT_JSON);
    const double started_s = host_time_s();
    const bool done = comparison_run(
        comparison, (RunControl){should_stop, compare, compare->options->jobs}, error);
    progress_erase(&compare->progress);
    if (!done ||
        (json && !compare_write_json(comparison, host_time_s() - started_s, json, error)) ||
        !outputs_commit(&compare->outputs, error)) {
        return false;
    }
    compare_print(comparison, outputs_summary_stream(&compare->outputs));
    notes_print(stderr, "flipsim: warning", &comparison->warnings);
    return true;
}

/* A scenario's expectations bind its own column, and not a what-if that they were not written for.
 */
static ExitStatus conclude(const Comparison *comparison, Error *error)
{
    if (comparison->is_interrupted) {
        error_set(error, "interrupted; the results have A and B, but no prediction");
        return EXIT_INTERRUPTED;
    }
    for (const Side *side = comparison->sides; side < comparison->sides + SIDE_COUNT; side++) {
        if (verdict_is_failure(&side->verdict)) {
            error_set(error, "%s: %s", side->label, side->verdict.failures[0].text);
            return EXIT_MISMATCH;
        }
    }
    return EXIT_DONE;
}

ExitStatus compare_command(const Options *options, Error *error)
{
    Compare compare = {.options = options, .progress = progress_start()};
    const bool done = check_operands(options, error) && open_inputs(&compare, error) &&
                      open_outputs(&compare, error) && run_and_report(&compare, error);
    const ExitStatus status = done ? conclude(&compare.comparison, error) : EXIT_BAD_INPUT;
    outputs_discard(&compare.outputs);
    input_close(compare.inputs[SIDE_A]);
    input_close(compare.inputs[SIDE_B]);
    return status;
}
