/* What the replay of a capture assumes, and what the capture leaves in doubt, in words. */
#ifndef ANALYSIS_CAPTURE_NOTES_H
#define ANALYSIS_CAPTURE_NOTES_H

#include "analysis/what_if.h"
#include "sim/util/notes.h"

/* Every value that was fitted is among the assumptions. False if the host is out of memory. */
bool capture_describe(const FittedCapture *fitted, const RunDesc *desc, const ReplayPlan *plan,
                      Notes *assumptions, Notes *cautions);

/* Adds only the notes that say what the capture lacks for a closed-loop replay. */
bool capture_doubt_closed_loop(const FittedCapture *fitted, const ReplayConfig *config,
                               Notes *cautions);

#endif
