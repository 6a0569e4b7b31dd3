/* The window: the picture as the display engine emits it, and the machine at work beside it. */
#ifndef APP_VIEWER_VIEWER_H
#define APP_VIEWER_VIEWER_H

#include <stdio.h>

#include "analysis/runner.h"

typedef struct Viewer Viewer;

/* It needs the detailed events. NULL, with the reason, if there is no display to open it on. */
Viewer *viewer_open(const char *name, Run *run, Error *error);
void viewer_close(Viewer *viewer); /* takes NULL */

/*
 * From a pacer: handles the keys, keeps the pace, and draws. While it is paused it does not return,
 * except for a signal. It says when to look again, and returns false once the user has quit.
 */
bool viewer_look(Viewer *viewer, uint64_t *next_ps);

void viewer_print_keys(FILE *out);

#endif
