#include "sim/interrupts.h"

#define LOSS_WINDOW_PS (50 * PS_PER_US)

static const RegisterRow rows[] = {IRQ_REGISTERS(REGISTER_ROW, FIELD_ROW)
                                       CONFIG_REGISTERS(REGISTER_ROW, FIELD_ROW)};
const RegisterTable control_register_table = {"Interrupt controller and configuration", IRQ_BASE,
                                              rows, COUNT_OF(rows)};

static void update_irq_line(Interrupts *interrupts)
{
    const RegisterBank *bank = &interrupts->registers;
    Sim *sim = interrupts->sim;
    const uint32_t pending = bank_get(bank, IRQ_STATUS) & bank_get(bank, IRQ_ENABLE);
    if (pending != interrupts->pending && sim_wants_detail(sim)) {
        sim_emit(sim, (ProbeEvent){PROBE_INTERRUPT, .interrupts = pending});
    }
    interrupts->pending = pending;
    if (pending && interrupts->handler.function) {
        const uint64_t latency_ps = to_ps(sim->settings.driver_interrupt_latency_us, PS_PER_US);
        timer_arm_by(&interrupts->delivery, sim_now_ps(sim) + latency_ps);
    } else {
        timer_cancel(&interrupts->delivery);
    }
}

static void deliver(void *context)
{
    Interrupts *interrupts = context;
    interrupts->sim->counters->interrupts++;
    callback_invoke(interrupts->handler);
    update_irq_line(interrupts);
}

static void register_written(void *context, uint32_t offset, uint32_t value)
{
    (void)offset, (void)value;
    update_irq_line(context);
}

void interrupts_init(Interrupts *interrupts, Sim *sim, RegisterBus *bus)
{
    *interrupts = (Interrupts){0};
    interrupts->sim = sim;
    timer_init(&interrupts->delivery, sim, deliver, interrupts);
    register_bus_map(bus, &interrupts->registers, &control_register_table, 0,
                     (RegisterHooks){.written = register_written, .context = interrupts});
}

void interrupts_raise(Interrupts *interrupts, uint32_t status_bits)
{
    const uint64_t now_ps = sim_now_ps(interrupts->sim);
    if (status_bits & bank_get(&interrupts->registers, IRQ_LOSE)) {
        interrupts->lost_sources = bank_get(&interrupts->registers, IRQ_LOSE);
        interrupts->lost_until_ps = now_ps + LOSS_WINDOW_PS;
        bank_set(&interrupts->registers, IRQ_LOSE, 0);
    }
    status_bits &= now_ps < interrupts->lost_until_ps ? ~interrupts->lost_sources : UINT32_MAX;
    bank_set_bits(&interrupts->registers, IRQ_STATUS, status_bits, true);
    update_irq_line(interrupts);
}
