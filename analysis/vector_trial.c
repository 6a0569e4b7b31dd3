#include "analysis/vector_trial.h"

#include <stdlib.h>
#include <string.h>

#include "sim/util/text_file.h"
#include "workloads/vector_run.h"

bool vector_file_read(const char *path, char **text, Error *error)
{
    size_t length_bytes = 0;
    return text_file_read(path, VECTOR_FILE_LIMIT_BYTES, text, &length_bytes, error);
}

bool vector_trial_prepare(VectorTrial *trial, const char *line, const MachineConfig *config,
                          Error *error)
{
    *trial = (VectorTrial){.vector = calloc(1, sizeof *trial->vector)};
    if (!trial->vector) {
        return FAIL_NO_MEMORY(error);
    }
    const bool parsed = vector_parse(trial->vector, line, strlen(line), &trial->error);
    trial->name = trial->vector->name;
    trial->verdict = parsed ? VERDICT_UNCHECKED : VERDICT_MALFORMED;
    trial->machine = parsed ? machine_create(config, error) : NULL;
    return !parsed || trial->machine;
}

void vector_trial_free(VectorTrial *trial)
{
    machine_destroy(trial->machine);
    if (trial->vector) {
        vector_free(trial->vector);
    }
    free(trial->vector);
    free(trial->pixels);
}

static void judge(VectorTrial *trial, Status status)
{
    const Vector *vector = trial->vector;
    bool holds = true;
    if (*vector->expected_error.text) {
        holds = vector_compare_status(vector, status, &trial->mismatch);
    } else if (!vector->expected) {
        return;
    } else if (trial->ran) {
        holds = vector_compare(vector, trial->pixels, &trial->mismatch);
    } else {
        holds = FAIL(&trial->mismatch, "it was refused: %s", trial->error.text);
    }
    trial->verdict = holds ? VERDICT_PASS : vector->advisory ? VERDICT_ADVISORY : VERDICT_FAIL;
}

void vector_trial_run(VectorTrial *trial, Probe *observer)
{
    const VectorSurface *target = &trial->vector->target;
    VectorResult result = {0};
    trial->ran = vector_run(trial->machine, trial->vector, observer, &result, &trial->error);
    trial->pixels = result.pixels;
    trial->pixel_count = vector_pixel_count(target);
    trial->pixel_digits = vector_pixel_digits(target->format);
    trial->cycles = result.cycles;
    trial->read_bytes = result.read_bytes;
    trial->write_bytes = result.write_bytes;
    judge(trial, result.status);
}

uint64_t vector_trial_pixel(const VectorTrial *trial, size_t index)
{
    return vector_pixel(trial->pixels, trial->vector->target.format, index);
}
