/* Windows that draw one frame and then only lie there: a backdrop, and a mouse pointer. */
#ifndef TRACES_STILL_H
#define TRACES_STILL_H

#include "traces/desktop/desktop.h"
#include "traces/presenter.h"

/* Each may be stopped while it is all zeros, or after it failed to start. */

/* A desktop on which nothing happens, behind all other windows. */
typedef struct Backdrop {
    Presenter presenter;
    Desktop *desktop;
} Backdrop;

Status backdrop_start(Backdrop *backdrop, Machine *machine);
void backdrop_stop(Backdrop *backdrop);

typedef struct Pointer {
    Presenter presenter;
    Timer move;
} Pointer;

/* One that wanders reports its place as often as a mouse does. */
Status pointer_start(Pointer *pointer, Machine *machine, bool wanders);
void pointer_stop(Pointer *pointer);

#endif
