/* Reads a trace as a program. It holds one listing of each track at a time. */
#ifndef TRACES_TRACE_READER_H
#define TRACES_TRACE_READER_H

#include "traces/scenario/program.h"

/* Whether it is an ordinary file that begins as a trace does. */
bool trace_is_at(const char *path);

/* Checks every chunk first. The path outlives it. NULL on failure. */
Program *trace_open(const char *path, Error *error);

#endif
