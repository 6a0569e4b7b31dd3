#include "sim/memory/stalls.h"

static const RegisterRow rows[] = {STALL_REGISTERS(REGISTER_ROW, FIELD_ROW)};
const RegisterTable stall_register_table = {"Memory stalls", STALL_BASE, rows, COUNT_OF(rows)};

static void begin_stall(const Stalls *stalls)
{
    Sim *sim = stalls->memory->sim;
    sim->counters->memory_stalls++;
    memory_stall(stalls->memory, sim_now_ps(sim) + to_ps(sim->settings.memory_stall_us, PS_PER_US));
}

static void make_due(Stalls *stalls)
{
    const bool may_wait = bank_get(&stalls->registers, STALL_CONTROL) & STALL_CONTROL_IN_BLANK;
    if (stalls->is_waiting || !may_wait) {
        begin_stall(stalls);
    }
    stalls->is_waiting = may_wait;
}

static void await_next(Stalls *stalls)
{
    const Settings *settings = &stalls->memory->sim->settings;
    if (settings->memory_stall_every_ms > 0 && settings->memory_stall_us > 0) {
        timer_arm_after(&stalls->next, to_ps(settings->memory_stall_every_ms, PS_PER_MS));
    }
}

static void recur(void *context)
{
    make_due(context);
    await_next(context);
}

static void register_written(void *context, uint32_t offset, uint32_t value)
{
    (void)value;
    if (offset == STALL_REQUEST) {
        make_due(context);
    }
}

void stalls_init(Stalls *stalls, Memory *memory, RegisterBus *bus)
{
    *stalls = (Stalls){.memory = memory};
    timer_init(&stalls->next, memory->sim, recur, stalls);
    register_bus_map(bus, &stalls->registers, &stall_register_table, 0,
                     (RegisterHooks){.written = register_written, .context = stalls});
    await_next(stalls);
}

void stalls_note_blank(Stalls *stalls, uint32_t head)
{
    if (stalls->is_waiting &&
        (bank_get(&stalls->registers, STALL_CONTROL) & STALL_CONTROL_HEAD) == head) {
        stalls->is_waiting = false;
        begin_stall(stalls);
    }
}
