/* Signals are held and polled, so that an interrupted command still writes whole outputs. */
#ifndef APP_SIGNALS_H
#define APP_SIGNALS_H

#include <stdbool.h>
#include <stdio.h>

void signals_hold(void);

/* The number of Ctrl-C, a request to terminate, or a terminal that has gone; 0 if none has come. */
int signals_stop_request(void);

/* A reader that has seen enough, such as head(1). */
bool signals_pipe_is_broken(void);

/*
 * A stream for a pipe, whose reader cannot keep the command from stopping: once there is a request
 * to, what the reader does not take promptly is dropped. NULL without memory.
 */
FILE *signals_open_pipe(int descriptor);

#endif
