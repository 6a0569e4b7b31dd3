/* Carries out a plan: takes the windows' frames, composes, and flips every plane that changes. */
#ifndef DRIVER_COMPOSITOR_COMMIT_H
#define DRIVER_COMPOSITOR_COMMIT_H

#include "driver/compositor/compositor.h"

/* With none in progress, and a fresh plan. Hidden windows' frames go only at the cut-off. */
Status commit_begin(Compositor *compositor, bool at_cutoff);

/* Moves it on as far as the GPU and the display allow. */
Status commit_advance(Compositor *compositor);

/* The frames in a composition share its fate. With NULL they are dropped. */
void commit_settle_frames(Commit *commit, const FrameRecord *composition);

void commit_abandon(Commit *commit);

#endif
