/*
 * Faults brought on at chosen times. Each arms a trap, which the next application to pass springs;
 * the compositor and the kernel are spared.
 */
#ifndef BOARD_INJECTION_H
#define BOARD_INJECTION_H

#include "driver/kernel/kernel.h"

typedef enum InjectionKind {
    INJECT_HANG,           /* the graphics node stops answering */
    INJECT_WEDGE,          /* the same, and only an adapter reset helps */
    INJECT_CORRUPT,        /* a packet is fetched wrongly */
    INJECT_LOST_INTERRUPT, /* a completion goes unannounced */
    INJECT_ALLOCATION,     /* an allocation, or a submission's DMA buffer, cannot be had */
    INJECTION_KIND_COUNT
} InjectionKind;

enum {
    MAX_INJECTIONS = 32
};

typedef struct Injection {
    InjectionKind kind;
    uint64_t time_ps;
} Injection;

/* In order of time. It starts as all zeros. */
typedef struct InjectionPlan {
    Injection injections[MAX_INJECTIONS];
    size_t count;
} InjectionPlan;

/* Adds "KIND@SECONDS", or "KIND" for one second in. */
bool injection_plan_add(InjectionPlan *plan, const char *text, Error *error);

typedef struct Injector {
    Fabric *fabric;
    Kernel *kernel;
    InjectionPlan plan;
    size_t next;
    Timer timer;
} Injector;

void injector_init(Injector *injector, Fabric *fabric, Kernel *kernel, const InjectionPlan *plan);
void injector_inject(Injector *injector, InjectionKind kind); /* now */

#endif
