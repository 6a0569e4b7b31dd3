/* flipsim run, and flipsim replay for a trace. */
#include <stdlib.h>

#include "app/session.h"
#include "traces/scenario/file.h"

static void describe(const Setup *setup, Notes *notes)
{
    const ApplicationConfig *asked = &setup->overrides.config;
    if (asked->tearing && asked->sync_interval != 0) {
        fputs("flipsim: --tearing has no effect unless the sync interval is 0\n", stderr);
    }
    if (setup->is_recording && !setup->is_as_recorded) {
        notes_add(notes,
                  "a machine or settings other than the recording's, so its CRCs are not compared");
    } else if (setup->is_recording && setup->config.timing_only) {
        notes_add(notes, "no pixels, so the recording's CRCs are not compared");
    }
}

ExitStatus run_command(const Options *options, Error *error)
{
    const char *name = options->operand ? options->operand : DEFAULT_SCENARIO;
    Program *program = program_open(name, error);
    Setup *setup = program ? calloc(1, sizeof *setup) : NULL;
    ExitStatus status = EXIT_BAD_INPUT;
    if (program && (setup || FAIL_NO_MEMORY(error)) &&
        options_set_up(options, program, setup, error)) {
        Notes notes = {0};
        describe(setup, &notes);
        status = session_run(
            options,
            &(SessionInput){program, setup, sample_find(name) ? NULL : name, .assumptions = &notes},
            error);
    }
    if (setup) {
        setup_free(setup);
    }
    free(setup);
    program_destroy(program);
    return status;
}
