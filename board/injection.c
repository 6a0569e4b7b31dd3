#include "board/injection.h"

#include <string.h>
#include <strings.h>

#include "sim/util/text.h"

enum {
    LATEST_S = 86400
};

static const char *const names[INJECTION_KIND_COUNT] = {

#define X(id, name) name,
    INJECTION_KINDS(X)
#undef X
};

static bool parse(const char *text, Injection *injection, Error *error)
{
    const size_t length = strcspn(text, "@");
    double time_s = 1;
    if (text[length] &&
        !(text_to_number(text + length + 1, &time_s) && time_s >= 0 && time_s <= LATEST_S)) {
        return FAIL(error, "after the @, give the time in seconds, from 0 to %d", LATEST_S);
    }
    for (InjectionKind kind = 0; kind < INJECTION_KIND_COUNT; kind++) {
        if (strlen(names[kind]) == length && strncasecmp(text, names[kind], length) == 0) {
            *injection = (Injection){kind, to_ps(time_s, PS_PER_S)};
            return true;
        }
    }
    return FAIL(error, "give hang, wedge, corrupt, lost-interrupt or allocation, as in hang@1.5");
}

const char *injection_name(InjectionKind kind)
{
    return names[kind];
}

bool injection_plan_add(InjectionPlan *plan, const char *text, Error *error)
{
    Injection injection = {0};
    return parse(text, &injection, error) && injection_plan_insert(plan, injection, error);
}

bool injection_plan_insert(InjectionPlan *plan, Injection injection, Error *error)
{
    if (plan->count == MAX_INJECTIONS) {
        return FAIL(error, "a run takes at most %d injections", MAX_INJECTIONS);
    }
    size_t place = plan->count++;
    for (; place > 0 && plan->injections[place - 1].time_ps > injection.time_ps; place--) {
        plan->injections[place] = plan->injections[place - 1];
    }
    plan->injections[place] = injection;
    return true;
}

void injector_inject(Injector *injector, InjectionKind kind)
{
    static const uint32_t traps[INJECTION_KIND_COUNT] = {
        [INJECT_HANG] = CP_INJECT_HANG,
        [INJECT_WEDGE] = CP_INJECT_WEDGE,
        [INJECT_CORRUPT] = CP_INJECT_CORRUPT,
    };
    RegisterBus *bus = &injector->fabric->bus;
    driver_message(&injector->fabric->sim, "injected: %s", names[kind]);
    if (kind == INJECT_ALLOCATION) {
        injector->kernel->next_allocation_fails = true;
    } else if (kind == INJECT_LOST_INTERRUPT) {
        register_write(bus, IRQ_BASE + IRQ_LOSE, IRQ_STATUS_COMMAND | IRQ_STATUS_FENCE);
    } else {
        register_write(bus, cp_register(NODE_GRAPHICS, CP_INJECT), traps[kind]);
    }
}

bool injector_is_armed(const Injector *injector)
{
    RegisterBus *bus = &injector->fabric->bus;
    return injector->kernel->next_allocation_fails ||
           register_read(bus, IRQ_BASE + IRQ_LOSE) != 0 ||
           register_read(bus, cp_register(NODE_GRAPHICS, CP_INJECT)) != 0;
}

static void await_next(Injector *injector)
{
    if (injector->next < injector->plan.count) {
        timer_arm(&injector->timer, injector->plan.injections[injector->next].time_ps);
    }
}

static void inject_next(void *context)
{
    Injector *injector = context;
    injector_inject(injector, injector->plan.injections[injector->next++].kind);
    await_next(injector);
}

void injector_init(Injector *injector, Fabric *fabric, Kernel *kernel, const InjectionPlan *plan)
{
    *injector = (Injector){fabric, kernel, .plan = *plan};
    timer_init(&injector->timer, &fabric->sim, inject_next, injector);
    await_next(injector);
}
