/* One pixel vector, run through the driver on a fresh machine and judged by what it expects. */
#ifndef ANALYSIS_VECTOR_TRIAL_H
#define ANALYSIS_VECTOR_TRIAL_H

#include "board/machine_config.h"
#include "sim/probe.h"

typedef enum VectorVerdict {
    VERDICT_UNCHECKED,
    VERDICT_PASS,
    VERDICT_ADVISORY, /* the result differs, but the vector does not require it to match */
    VERDICT_FAIL,
    VERDICT_MALFORMED,
    VERDICT_COUNT
} VectorVerdict;

typedef struct VectorTrial {
    const char *name; /* NULL if it has none */
    VectorVerdict verdict;
    bool ran;
    Error error;    /* why it is malformed, or was refused */
    Error mismatch; /* for a failure or an advisory difference */

    /* If it ran: the target afterwards, and the engine's costs for the operation alone. */
    size_t pixel_count;
    int pixel_digits; /* the hex digits in which a pixel is written */
    uint64_t cycles, read_bytes, write_bytes;

    struct Machine *machine; /* from vector_trial_prepare() */
    struct Vector *vector;
    uint8_t *pixels;
} VectorTrial;

/* A whole file of vectors, one a line, for the caller to free. */
bool vector_file_read(const char *path, char **text, Error *error);

/*
 * Parses a line and, unless it is malformed, builds a machine for it. Returns false if the machine
 * cannot be built. Call vector_trial_free() afterwards, even on failure.
 */
bool vector_trial_prepare(VectorTrial *trial, const char *line, const MachineConfig *config,
                          Error *error);
void vector_trial_free(VectorTrial *trial);

/*
 * Runs the vector, unless it is malformed. `observer` gets the events of the operation, but not of
 * the transfers around it.
 */
void vector_trial_run(VectorTrial *trial, Probe *observer);

uint64_t vector_trial_pixel(const VectorTrial *trial, size_t index);

#endif
