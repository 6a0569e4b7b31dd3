/* Runs scenario text through the command. A ; in it stands for the end of a line. */
#ifndef TESTS_SCENARIO_RUNS_H
#define TESTS_SCENARIO_RUNS_H

#include "tests/e2e/results.h"

/* A monitor on which a refresh takes 10 ms. It is one line. */
#define SMALL "monitor 64x64@100;"

/* Shows the back buffer, and waits until a whole refresh has had it. */
#define SHOW "present;wait frames=1;wait 25ms;"

Result scenario_run(const char *text, const char *options);

/* Requires success. */
json_t *scenario_json(const char *text, const char *options);

/* On SMALL, to its end: every `expect` in the text is reached, and all that are reached hold. */
void check_holds(const char *text);

#endif
