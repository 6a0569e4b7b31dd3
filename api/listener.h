/* Gives a program's callback the probe events that it asked for, as flipsim/probe.h has them. */
#ifndef API_LISTENER_H
#define API_LISTENER_H

#include "board/screen.h"
#include "flipsim/probe.h"
#include "sim/probe.h"

/* A listener that is all zeros receives no events. */
typedef struct Listener {
    uint32_t mask;
    FsProbeCallback *callback;
    void *context;
} Listener;

void listener_notify(const Listener *listener, const ProbeEvent *event);

#endif
