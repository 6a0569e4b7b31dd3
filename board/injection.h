/*
 * Faults brought on at chosen times. Each arms a trap, which the next application to pass springs;
 * the compositor and the kernel are spared.
 */
#ifndef BOARD_INJECTION_H
#define BOARD_INJECTION_H

#include "board/injection_plan.h"
#include "driver/kernel/kernel.h"

typedef struct Injector {
    Fabric *fabric;
    Kernel *kernel;
    InjectionPlan plan;
    size_t next;
    Timer timer;
} Injector;

void injector_init(Injector *injector, Fabric *fabric, Kernel *kernel, const InjectionPlan *plan);
void injector_inject(Injector *injector, InjectionKind kind); /* now */

/* Whether a trap has been set that no application has sprung. */
bool injector_is_armed(const Injector *injector);

#endif
