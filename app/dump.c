/* flipsim dump: another command's run, with the driver's buffers disassembled in place of a report.
 */
#include <string.h>
#include <sys/stat.h>

#include "app/commands.h"
#include "traces/scenarios.h"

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

ExitStatus dump_command(const Options *options, Error *error)
{
    if (!options->operand || !options->dma) {
        return exit_status(FAIL(error, "give --dma and a file of vectors, a capture or a scenario: "
                                       "flipsim dump --dma desktop"));
    }
    Options quiet = *options;
    quiet.headless = true;
    if (scenario_find(options->operand, error)) {
        quiet.seconds = options->seconds > 0 ? options->seconds : SCENARIO_SECONDS;
        quiet.config.timing_only = true;
        return run_command(&quiet, error);
    }
    if (holds_vectors(options->operand)) {
        return golden_command(&quiet, error);
    }
    quiet.config.timing_only = true;
    return replay_command(&quiet, error);
}
