#include "board/injection.h"

#include "dmaengine/registers.h"

void injector_inject(Injector *injector, InjectionKind kind)
{
    static const uint32_t inject_bits[INJECTION_KIND_COUNT] = {
        [INJECT_HANG] = CP_INJECT_HANG,
        [INJECT_WEDGE] = CP_INJECT_WEDGE,
        [INJECT_CORRUPT] = CP_INJECT_CORRUPT,
    };
    RegisterBus *bus = &injector->fabric->bus;
    const bool is_empty =
        kind == INJECT_STALL && injector->fabric->sim.settings.memory_stall_us == 0;
    driver_message(&injector->fabric->sim, "injected: %s%s", injection_name(kind),
                   is_empty ? ", of no length, as memory.stall_us is 0" : "");
    if (kind == INJECT_ALLOCATION) {
        injector->kernel->next_allocation_fails = true;
    } else if (kind == INJECT_STALL) {
        register_write(bus, STALL_BASE + STALL_REQUEST, 1);
    } else if (kind == INJECT_LOST_INTERRUPT) {
        register_write(bus, IRQ_BASE + IRQ_LOSE, IRQ_STATUS_COMMAND | IRQ_STATUS_FENCE);
    } else {
        register_write(bus, cp_register(NODE_GRAPHICS, CP_INJECT), inject_bits[kind]);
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
