/* What the replay of a capture assumed, and why its figures may mislead. */
#ifndef ANALYSIS_CAPTURE_NOTES_H
#define ANALYSIS_CAPTURE_NOTES_H

#include "analysis/runner.h"

/* These add to the assumptions and the cautions of a run that has its player. */
void capture_describe(Run *run);

/* Adds the cautions about a closed loop, which capture_describe() does for a run that is one. */
void capture_doubt_closed_loop(Run *run);

#endif
