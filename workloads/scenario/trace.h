/* Reads a trace as a program, and records a program as a trace. */
#ifndef WORKLOADS_SCENARIO_TRACE_H
#define WORKLOADS_SCENARIO_TRACE_H

#include "api/recorder.h"
#include "workloads/scenario/setup.h"

/*
 * The program holds one listing of each track at a time. The path must outlive it. Returns NULL on
 * failure.
 */
Program *program_open_trace(const char *path, Error *error);

/* Creates a recorder whose trace begins with the header that gives a setup. */
Recorder *setup_record(const Setup *setup, Machine *machine, FILE *out);

/* Records a listing as text, with the contents of the files that it names embedded. */
bool listing_record(Recorder *recorder, uint32_t track, const Listing *listing,
                    const char *directory, Error *error);

#endif
