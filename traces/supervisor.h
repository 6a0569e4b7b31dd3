/*
 * What a well-written application does about a removed device: it notices within a turn of its
 * message loop, lets go of everything, and starts again. One that is denied the GPU stays closed.
 */
#ifndef TRACES_SUPERVISOR_H
#define TRACES_SUPERVISOR_H

#include "board/machine.h"

typedef struct Supervised {
    const char *name;
    Device *const *device; /* NULL there while it has none */
    Status (*open)(void *context);
    void (*close)(void *context); /* also after a failure to open, and twice */
    void *context;
} Supervised;

typedef struct Supervisor {
    Machine *machine;
    Supervised charge;
    bool is_open;
    Timer timer;
} Supervisor;

/* Opens its charge. It may be stopped while it is all zeros, or after it failed to start. */
Status supervisor_start(Supervisor *supervisor, Machine *machine, Supervised charge);
void supervisor_stop(Supervisor *supervisor);

/*
 * Whether a call on a device, which may be NULL, succeeded. A failure that a new device could mend
 * leaves this one removed; any other fails the simulation in the name of `who`.
 */
bool supervisor_check(Machine *machine, Device *device, Status status, const char *who);

#endif
