/* The process's machine, which the environment describes. */
#ifndef BRIDGES_D3D9_MACHINE_H
#define BRIDGES_D3D9_MACHINE_H

#include <stdbool.h>

/* Creates the machine unless it exists. If that fails, it prints why. */
bool machine_start(void);

/* Completes the trace, if one is being recorded. */
void machine_stop_recording(void);

#endif
