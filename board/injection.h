/*
 * Fault injection at chosen times. An injection arms a fault, which strikes the next application to
 * do the thing concerned. The compositor and the kernel are spared.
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
void injector_inject(Injector *injector, InjectionKind kind); /* injects it at once */

/* Whether a fault has been armed and has not yet struck. */
bool injector_is_armed(const Injector *injector);

#endif
