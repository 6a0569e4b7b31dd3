/* The card's first bank of registers: its interrupt controller, and its read-only configuration. */
#ifndef SIM_CONTROL_REGISTERS_H
#define SIM_CONTROL_REGISTERS_H

#include "sim/register_table.h"

enum {
    IRQ_BASE = 0x0000,
    IRQ_BITS_PER_NODE = 4,
};

#define IRQ_REGISTERS(R, F)                                                                    \
    R(IRQ_STATUS, 0x00, W1C, "Interrupt sources that have fired")                              \
    F(IRQ_STATUS, COMMAND, 0, 1, "An INTERRUPT packet ran")                                    \
    F(IRQ_STATUS, FENCE, 1, 1, "A FENCE_WRITE that asked for an interrupt has landed")         \
    F(IRQ_STATUS, PREEMPTED, 2, 1, "The command processor answered CP_PREEMPT")                \
    F(IRQ_STATUS, FAULT, 3, 1, "The command processor faulted")                                \
    F(IRQ_STATUS, COPY_NODE, 4, 4, "COMMAND, FENCE, PREEMPTED and FAULT for the copy node")    \
    F(IRQ_STATUS, VSYNC, 8, 4, "Vertical blank began; a bit for each head")                    \
    F(IRQ_STATUS, FLIP, 12, 4, "An immediate flip latched; a bit for each head")               \
    F(IRQ_STATUS, UNDERRUN, 16, 4, "A plane's FIFO ran dry; a bit for each head")              \
    R(IRQ_ENABLE, 0x04, RW, "The bits of IRQ_STATUS that interrupt the processor")             \
    R(IRQ_LOSE, 0x08, RW,                                                                      \
      "Fault injection: the next interrupt from these IRQ_STATUS bits is lost, with any that " \
      "follow within 50 us")

/* Fuses and straps. They are at these offsets from address 0. */
#define CONFIG_REGISTERS(R, F)                                                              \
    R(CONFIG_VIDEO_MIB, 0x40, RO, "Size of video memory, in MiB")                           \
    R(CONFIG_APERTURE_MIB, 0x44, RO, "Size of the aperture, in MiB")                        \
    R(CONFIG_PLANES, 0x48, RO, "Planes of a head, the primary included and the cursor not") \
    R(CONFIG_FLIP_QUEUE_DEPTH, 0x4c, RO, "Flips that a head holds for a plane")             \
    R(CONFIG_STREAM_RATE_LO, 0x50, RO,                                                      \
      "Bytes a second that memory sustains for one long stream of scan-out")                \
    R(CONFIG_STREAM_RATE_HI, 0x54, RO, "High 32 bits of CONFIG_STREAM_RATE_LO's rate")      \
    R(CONFIG_SCANS_COMPRESSED, 0x6c, RO, "1 if planes can scan compressed surfaces")        \
    R(CONFIG_PIPE_KPIXELS, 0x70, RO,                                                        \
      "Thousands of pixels a second that a plane's pipe takes; 0 for no limit")

enum {
    IRQ_REGISTERS(REGISTER_CONSTANT, FIELD_CONSTANTS)
    CONFIG_REGISTERS(REGISTER_CONSTANT, FIELD_CONSTANTS)
};

/* The bit of a per-head field of IRQ_STATUS. */
#define IRQ_OF_HEAD(field, head) (UINT32_C(1) << (IRQ_STATUS_##field##_SHIFT + (head)))

extern const RegisterTable control_register_table;

#endif
