/* Warns of options and settings that had no effect on a run, so that its result is not misread. */
#ifndef ANALYSIS_WARNINGS_H
#define ANALYSIS_WARNINGS_H

#include "analysis/result.h"
#include "analysis/run_desc.h"

struct Script;

/* These add to a result's notes: before the run, and once the result is otherwise complete. */
void review_setup(const RunDesc *desc, const Setup *setup, RunResult *result);
void review_run(const RunDesc *desc, const struct Script *script, RunResult *result);

#endif
