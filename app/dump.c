/* flipsim dump: a trace as scenario text or, with --dma, a run or a raw buffer disassembled. */
#include "workloads/scenario/dump.h"
#include "analysis/raw_buffer.h"
#include "app/report/report.h"
#include "app/session.h"
#include "workloads/scenario/file.h"

#define SCENARIO_PS (50 * PS_PER_MS)

static ExitStatus disassemble_raw(const Options *options, Error *error)
{
    if (options_count(options) > 1 + options->headless) {
        return exit_status(FAIL(error, "%.200s: a raw buffer is listed, not run; give only --dma",
                                options->operand));
    }
    return exit_status(raw_file_disassemble(stdout, options->operand, error));
}

static ExitStatus disassemble_run(const Options *options, Error *error)
{
    Options quiet = *options;
    const InputKind kind = input_kind_or_guess(options->operand);
    quiet.headless = true;
    /*
     * A pipe can be read only once, so its content is not sniffed: it is assumed to hold vectors.
     */
    if (kind == INPUT_VECTORS || input_is_pipe(options->operand)) {
        return golden_command(&quiet, error);
    }
    quiet.run.timing_only = true;
    if (kind == INPUT_SCENARIO && quiet.run.duration_ps == 0) {
        quiet.run.duration_ps = SCENARIO_PS;
    }
    return session_run(&quiet, kind, error);
}

static ExitStatus print_as_scenario(const Options *options, Error *error)
{
    const InputKind kind = input_kind_or_guess(options->operand);
    if (kind != INPUT_TRACE && kind != INPUT_SCENARIO) {
        return exit_status(
            FAIL(error,
                 "%.200s: it is not a trace; give --dma for vectors, a capture or a raw "
                 "buffer, or make one with --record",
                 options->operand));
    }
    Input *input = input_open(options->operand, kind, options->allowed_folders, error);
    if (input) {
        notes_print(stderr, "flipsim: warning", &input->warnings);
    }
    const bool done = input && program_dump(input->program, stdout, error);
    input_close(input);
    return exit_status(done);
}

ExitStatus dump_command(const Options *options, Error *error)
{
    if (!options->operand) {
        return exit_status(FAIL(error,
                                "give a trace or a built-in scenario; with --dma also "
                                "vectors, a capture or a raw buffer: flipsim dump --dma desktop"));
    }
    if (options->dma) {
        const bool is_raw =
            !sample_find(options->operand) && raw_file_kind(options->operand) != RAW_NONE;
        return is_raw ? disassemble_raw(options, error) : disassemble_run(options, error);
    }
    if (options_count(options) > options->headless + options_has(options, "--allow-files")) {
        return exit_status(
            FAIL(error, "the options of dump go with --dma; without it, give only the input"));
    }
    const Sample *sample = sample_find(options->operand);
    if (sample) {
        fputs(sample->text, stdout);
        return EXIT_DONE;
    }
    return print_as_scenario(options, error);
}
