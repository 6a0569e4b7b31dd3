/* The faults that a run is to have, and when. */
#ifndef BOARD_INJECTION_PLAN_H
#define BOARD_INJECTION_PLAN_H

#include "sim/util/error.h"

/* X(id, name) */
#define INJECTION_KINDS(X)                                                                 \
    X(HANG, "hang")                     /* the graphics node stops answering */            \
    X(WEDGE, "wedge")                   /* it hangs, and only an adapter reset helps */    \
    X(CORRUPT, "corrupt")               /* a packet is fetched wrongly */                  \
    X(LOST_INTERRUPT, "lost-interrupt") /* a completion interrupt is lost */               \
    X(ALLOCATION, "allocation")         /* creating an allocation or a DMA buffer fails */ \
    X(STALL, "stall")                   /* memory serves nobody for memory.stall_us */

typedef enum InjectionKind {
#define X(id, name) INJECT_##id,
    INJECTION_KINDS(X)
#undef X
    INJECTION_KIND_COUNT
} InjectionKind;

enum {
    MAX_INJECTIONS = 32
};

typedef struct Injection {
    InjectionKind kind;
    uint64_t time_ps;
} Injection;

/* The injections, in order of time. It starts as all zeros. */
typedef struct InjectionPlan {
    Injection injections[MAX_INJECTIONS];
    size_t count;
} InjectionPlan;

/* Adds "KIND@SECONDS". A bare "KIND" comes one second into the run. */
bool injection_plan_add(InjectionPlan *plan, const char *text, Error *error);

bool injection_plan_insert(InjectionPlan *plan, Injection injection, Error *error);

const char *injection_name(InjectionKind kind);

#endif
