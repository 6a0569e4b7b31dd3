/* Programs to and from traces. */
#ifndef WORKLOADS_SCENARIO_TRACE_H
#define WORKLOADS_SCENARIO_TRACE_H

#include "api/recorder.h"
#include "workloads/scenario/setup.h"

/* It holds one listing of each track at a time. The path outlives it. NULL on failure. */
Program *program_open_trace(const char *path, Error *error);

/* As recorder_create(), with the header that gives a setup. */
Recorder *setup_record(const Setup *setup, Machine *machine, FILE *out);

/* With the files that it names written into it. */
bool listing_record(Recorder *recorder, uint32_t track, const Listing *listing,
                    const char *directory, Error *error);

#endif
