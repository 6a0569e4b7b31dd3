/* What every recording must do. */
#ifndef TESTS_TRACE_REPLAYS_H
#define TESTS_TRACE_REPLAYS_H

#include "tests/e2e/results.h"

/* Checks the exit status and a part of stderr, and frees the result. */
bool check_result(Result result, int status, const char *message);

/*
 * Replays a trace in the scratch directory, and runs its dump. Both must verify every refresh and
 * give the same report, which is returned. A recording of the replay must dump as the same text.
 */
json_t *check_replays(const char *name);

/* That, and the report is the one of the run that made the trace. It takes over `recorded`. */
bool check_replays_as(const char *name, json_t *recorded);

#endif
