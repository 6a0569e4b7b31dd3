/* The window: the picture as the display engine emits it, and the machine at work beside it. */
#ifndef APP_VIEWER_VIEWER_H
#define APP_VIEWER_VIEWER_H

#include <stdio.h>

#include "analysis/runner.h"

typedef struct Viewer Viewer;

/*
 * The viewer turns on the detailed probe events. It shows nothing before `start_ps`. Returns NULL
 * and sets the error if there is no display.
 */
Viewer *viewer_open(const char *name, Run *run, uint64_t start_ps, Error *error);
void viewer_close(Viewer *viewer); /* takes NULL */

/*
 * Called from a Pacer to handle the keys, keep the pace and draw. While the viewer is paused it
 * returns only for a signal. It sets `*next_ps` to the time of its next call, and returns false
 * once the user has quit.
 */
bool viewer_poll(Viewer *viewer, uint64_t *next_ps);

void viewer_print_keys(FILE *out);

#endif
