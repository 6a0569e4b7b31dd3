/*
 * The verifier: a miniport that passes each call on to another, and checks what comes back. The
 * first broken contract ends the simulation, with the call and the contract in words. The kernel
 * never sees the wrong answer. It arms no timer, so a correct miniport runs exactly as without it.
 */
#ifndef DRIVER_VERIFIER_VERIFIER_H
#define DRIVER_VERIFIER_VERIFIER_H

#include "driver/kernel/kernel.h"

typedef struct Verifier Verifier;

/* `sim` is the card's. Returns NULL if the host has no memory. */
Verifier *verifier_create(Sim *sim, const MiniportDriver *miniport);
void verifier_destroy(Verifier *verifier); /* its kernel must be gone already; takes NULL */

/* What to give the kernel in place of the miniport. */
MiniportBinding verifier_binding(Verifier *verifier);

#endif
