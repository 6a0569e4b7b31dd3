/* flipsim dump: a trace as scenario text or, with --dma, another command's run disassembled. */
#include <string.h>
#include <sys/stat.h>

#include "app/session.h"
#include "traces/scenario/file.h"
#include "traces/trace/dump.h"
#include "traces/trace/reader.h"

#define SCENARIO_SECONDS 0.05

/* A pipe cannot be looked into twice, so it is taken to hold vectors. */
static bool holds_vectors(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return true;
    }
    FILE *file = fopen(path, "rb");
    int first = EOF;
    if (file) {
        /* Passes over blanks, byte-order marks and UTF-16's zeros. */
        while ((first = fgetc(file)) != EOF && (first <= ' ' || first > '~')) {
        }
        fclose(file);
    }
    return first == '{';
}

static ExitStatus disassemble(const Options *options, Error *error)
{
    Options quiet = *options;
    const bool is_trace = trace_is_at(options->operand);
    quiet.headless = true;
    if (!is_trace && !sample_find(options->operand) && holds_vectors(options->operand)) {
        return golden_command(&quiet, error);
    }
    quiet.config.timing_only = true;
    if (is_trace || sample_find(options->operand) || scenario_is_at(options->operand)) {
        quiet.seconds = options->seconds > 0 || is_trace ? options->seconds : SCENARIO_SECONDS;
        return run_command(&quiet, error);
    }
    return replay_command(&quiet, error);
}

ExitStatus dump_command(const Options *options, Error *error)
{
    if (!options->operand) {
        return exit_status(FAIL(error, "give a trace or a built-in scenario; with --dma also "
                                       "vectors or a capture: flipsim dump --dma desktop"));
    }
    if (options->dma) {
        return disassemble(options, error);
    }
    if (options_count(options) > options->headless) {
        return exit_status(
            FAIL(error, "the options of dump go with --dma; without it, give only the input"));
    }
    const Sample *sample = sample_find(options->operand);
    if (sample) {
        fputs(sample->text, stdout);
        return EXIT_DONE;
    }
    struct stat status;
    if (stat(options->operand, &status) == 0 && !trace_is_at(options->operand) &&
        !scenario_is_at(options->operand)) {
        return exit_status(FAIL(error,
                                "%.200s: it is not a trace; give --dma for vectors or a capture, "
                                "or make one with --record",
                                options->operand));
    }
    Program *program = program_open(options->operand, error);
    const bool done = program && program_dump(program, stdout, error);
    program_destroy(program);
    return exit_status(done);
}
