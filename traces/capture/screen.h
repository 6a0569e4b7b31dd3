/* The size of the screen, which FrameView and OCAT state in columns of their own. */
#ifndef TRACES_CAPTURE_SCREEN_H
#define TRACES_CAPTURE_SCREEN_H

#include "traces/capture/cells.h"

/* Boyer and Moore's majority vote, since a game may begin in a small window. All zero at first. */
typedef struct ScreenVote {
    Size leader;
    size_t lead_count;
} ScreenVote;

/* A row that states no size, or one that no screen has, does not vote. */
void screen_vote(ScreenVote *vote, const Cells *cells);

#endif
