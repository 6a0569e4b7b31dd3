/* A device that copies one large surface to another, over and over, as fast as it can. */
#ifndef TRACES_COPIER_H
#define TRACES_COPIER_H

#include "traces/presenter.h"

typedef struct Copier {
    Machine *machine;
    Device *device;
    Allocation *source, *target;
    FenceWaiter done[2]; /* one copy runs while the next waits in the ring */
} Copier;

/* It may be stopped while it is all zeros, or after it failed to start. */
Status copier_start(Copier *copier, Machine *machine);
void copier_stop(Copier *copier);

#endif
