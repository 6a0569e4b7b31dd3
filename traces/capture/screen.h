/* The size of the screen, as FrameView, OCAT and CapFrameX state it. */
#ifndef TRACES_CAPTURE_SCREEN_H
#define TRACES_CAPTURE_SCREEN_H

#include "traces/capture/cells.h"

/* Boyer and Moore's majority vote, since a game may begin in a small window. All zero at first. */
typedef struct ScreenVote {
    Size leader;
    size_t lead_count;
} ScreenVote;

/* From a text such as "3840x2160". A side that is missing, or that no screen has, is 0. */
Size screen_from_text(const char *text);

/* A size with a side of 0 does not count. */
void screen_vote_for(ScreenVote *vote, Size size);

/* Votes for the size that the current row states. */
void screen_vote(ScreenVote *vote, const Cells *cells);

#endif
