/* Carries out a plan: takes the windows' frames, composes, and flips every plane that changes. */
#ifndef DRIVER_COMPOSITOR_COMMIT_H
#define DRIVER_COMPOSITOR_COMMIT_H

#include "driver/compositor/compositor.h"

/*
 * Starts a commit from a fresh plan; none may be in progress. Hidden windows' frames are consumed
 * only at the cut-off.
 */
Status commit_begin(Compositor *compositor, bool at_cutoff);

/* Advances the commit as far as the GPU and the display allow. */
Status commit_advance(Compositor *compositor);

/* Marks a composition's frames as displayed if it was. Otherwise, or with NULL, it drops them. */
void commit_settle_frames(Commit *commit, const FrameRecord *composition);

void commit_abandon(Commit *commit);

#endif
