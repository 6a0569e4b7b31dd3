/* Signals are held and polled, so that an interrupted command still writes whole outputs. */
#ifndef APP_SIGNALS_H
#define APP_SIGNALS_H

#include <stdbool.h>

void signals_hold(void);

/* The number of Ctrl-C, a request to terminate, or a terminal that has gone; 0 if none has come. */
int signals_stop_request(void);

/* A reader that has seen enough, such as head(1). */
bool signals_pipe_is_broken(void);

#endif
