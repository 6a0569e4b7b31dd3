/* Signals are held and polled, so that an interrupted command still writes whole outputs. */
#ifndef APP_SIGNALS_H
#define APP_SIGNALS_H

#include <stdbool.h>

void signals_hold(void);

/* Ctrl-C, a request to terminate, or a terminal that has gone. */
bool signals_ask_to_stop(void);

/* A reader that has seen enough, such as head(1). */
bool signals_pipe_is_broken(void);

#endif
