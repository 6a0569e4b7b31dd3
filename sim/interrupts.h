/*
 * The interrupt controller: sticky status bits behind an enable mask, on one level-triggered line.
 * The processor's response is modelled as a fixed latency.
 */
#ifndef SIM_INTERRUPTS_H
#define SIM_INTERRUPTS_H

#include "sim/monitor_info.h"
#include "sim/registers.h"
#include "sim/sim.h"

enum {
    IRQ_BASE = 0x0000,
    IRQ_BITS_A_NODE = 4,
};

#define IRQ_REGISTERS(R, F)                                                            \
    R(IRQ_STATUS, 0x00, W1C, "Sources that have fired")                                \
    F(IRQ_STATUS, COMMAND, 0, 1, "An INTERRUPT packet ran")                            \
    F(IRQ_STATUS, FENCE, 1, 1, "A FENCE_WRITE that asked for an interrupt has landed") \
    F(IRQ_STATUS, PREEMPTED, 2, 1, "The command processor answered CP_PREEMPT")        \
    F(IRQ_STATUS, FAULT, 3, 1, "The command processor faulted")                        \
    F(IRQ_STATUS, COPY_NODE, 4, 4, "The same four for the copy node")                  \
    F(IRQ_STATUS, VSYNC, 8, 4, "Vertical blank began; a bit for each head")            \
    F(IRQ_STATUS, FLIP, 12, 4, "An immediate flip latched; a bit for each head")       \
    F(IRQ_STATUS, UNDERRUN, 16, 4, "The FIFO ran dry; a bit for each head")            \
    R(IRQ_ENABLE, 0x04, RW, "The bits of IRQ_STATUS that interrupt the processor")     \
    R(IRQ_LOSE, 0x08, RW,                                                              \
      "For tests: the next of these sources is lost, with any that follow within 50 us")

enum {
    IRQ_REGISTERS(REGISTER_CONSTANT, FIELD_CONSTANTS)
};

/* The bit of a per-head field of IRQ_STATUS. */
#define IRQ_OF_HEAD(field, head) (UINT32_C(1) << (IRQ_STATUS_##field##_SHIFT + (head)))

typedef struct Interrupts {
    RegisterBank registers;
    Timer delivery;
    uint32_t pending;
    uint32_t losing;
    uint64_t losing_until_ps;
    Callback handler; /* the processor's; it clears what it has handled */
    Sim *sim;
} Interrupts;

extern const RegisterTable irq_register_table;

void interrupts_init(Interrupts *interrupts, Sim *sim, RegisterBus *bus);
void interrupts_raise(Interrupts *interrupts, uint32_t status_bits);

#endif
