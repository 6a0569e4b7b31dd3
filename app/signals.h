/* Signals are held and polled, so that an interrupted command still writes whole outputs. */
#ifndef APP_SIGNALS_H
#define APP_SIGNALS_H

#include <stdbool.h>
#include <stdio.h>

void signals_hold(void);

/* Returns the pending stop signal (SIGINT, SIGTERM or SIGHUP), or 0 if there is none. */
int signals_stop_request(void);

/* Whether a pipe's reader has closed it early, as head(1) does. */
bool signals_pipe_is_broken(void);

/*
 * Opens a stream on a pipe whose reader cannot keep the command from stopping: after a stop
 * request, output that the reader does not take promptly is dropped. Returns NULL if out of memory.
 */
FILE *signals_open_pipe(int descriptor);

#endif
