/* Runs a vector through the driver: upload, the operation, and reading the target back. */
#ifndef WORKLOADS_VECTOR_RUN_H
#define WORKLOADS_VECTOR_RUN_H

#include "board/machine.h"
#include "traces/vectors/vector.h"

/* The costs are the engine's for the operation alone. */
typedef struct VectorResult {
    uint8_t *pixels; /* like the target's; the caller frees them */
    uint64_t cycles, read_bytes, write_bytes;
    Status status;
} VectorResult;

/*
 * False if the driver refused, with its status and its reason. `observer`, which may be NULL, hears
 * the operation but not the transfers around it.
 */
bool vector_run(Machine *machine, const Vector *vector, Probe *observer, VectorResult *result,
                Error *error);

#endif
