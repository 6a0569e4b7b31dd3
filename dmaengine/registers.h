/* The command processor's registers and fault codes. */
#ifndef DMAENGINE_REGISTERS_H
#define DMAENGINE_REGISTERS_H

#include "sim/node.h"
#include "sim/register_table.h"

enum {
    CP_BASE = 0x1000
};

/* The nodes' registers follow one another from CP_BASE. */
static inline uint32_t cp_register(NodeId node, uint32_t offset)
{
    return CP_BASE + node * REGISTER_BANK_BYTES + offset;
}

#define CP_REGISTERS(R, F)                                                                       \
    R(CP_STATUS, 0x00, RO, "What the processor is doing")                                        \
    F(CP_STATUS, BUSY, 0, 1, "Working through the ring")                                         \
    F(CP_STATUS, HALTED, 1, 1, "Stopped by a fault or by CP_SINGLE_STEP, until CP_RESET")        \
    F(CP_STATUS, WEDGED, 2, 1, "Hung so that only CP_ADAPTER_RESET recovers it")                 \
    R(CP_RESET, 0x04, WO, "Aborts the current packet, empties the ring, and clears a fault")     \
    R(CP_RING_BASE_LO, 0x08, RW, "Address of the ring; a multiple of 4")                         \
    R(CP_RING_BASE_HI, 0x0c, RW, "High 32 bits of the ring's address")                           \
    R(CP_RING_DWORDS, 0x10, RW,                                                                  \
      "Size of the ring. Writing it resets the processor and empties the ring")                  \
    R(CP_RING_READ, 0x14, RO, "Index of the first dword not yet consumed")                       \
    R(CP_RING_WRITE, 0x18, RW, "The doorbell: index of the first dword not yet written")         \
    R(CP_PREEMPT, 0x1c, WO,                                                                      \
      "Stops at the next point of a DMA buffer that CP_GRAIN allows, and drops the rest of the " \
      "ring")                                                                                    \
    R(CP_RESUME_ACTIONS, 0x20, RO,                                                               \
      "After preemption: action packets of the DMA buffer that had finished")                    \
    R(CP_RESUME_ROW, 0x24, RO, "After preemption: rows that the interrupted WORK had drawn")     \
    R(CP_RESUME_NS, 0x28, RO, "After preemption: time that the interrupted WORK had run")        \
    R(CP_FAULT_CODE, 0x2c, RO, "Why the processor halted")                                       \
    R(CP_FAULT_BUFFER_LO, 0x30, RO,                                                              \
      "Address of the ring or buffer that holds the faulting packet")                            \
    R(CP_FAULT_BUFFER_HI, 0x34, RO, "High 32 bits of the faulting buffer's address")             \
    R(CP_FAULT_OFFSET, 0x38, RO, "Byte offset of the faulting packet in its buffer")             \
    R(CP_INTERRUPT_TAG, 0x3c, RO, "Tag of the last INTERRUPT packet")                            \
    R(CP_BLIT_CLIENT, 0x40, RW, "The client that the blit engine's traffic is counted for")      \
    F(CP_BLIT_CLIENT, COMPOSITOR, 0, 1, "Count it for the compositor; if 0, for applications")   \
    R(CP_SCRATCH, 0x44, RW, "Free for the driver's use")                                         \
    R(CP_GRAIN, 0x48, RW,                                                                        \
      "Preemption granularity. With no bit set, it preempts between packets and inside WORK")    \
    F(CP_GRAIN, WHOLE_WORK, 0, 1, "Do not preempt inside WORK")                                  \
    F(CP_GRAIN, WHOLE_BUFFERS, 1, 1, "Preempt only between DMA buffers")                         \
    R(CP_SINGLE_STEP, 0x4c, RW,                                                                  \
      "Unless 0, it preempts itself and halts after each action, and each row of WORK")          \
    R(CP_ADAPTER_RESET, 0x50, WO, "Resets as CP_RESET does, even when WEDGED is set")            \
    R(CP_INJECT, 0x54, RW, "Fault injection for the next packet of an application's DMA buffer") \
    F(CP_INJECT, HANG, 0, 1, "The processor stops answering")                                    \
    F(CP_INJECT, WEDGE, 1, 1, "The processor stops answering, and ignores CP_RESET")             \
    F(CP_INJECT, CORRUPT, 2, 1, "The packet's opcode is fetched wrongly")

enum {
    CP_REGISTERS(REGISTER_CONSTANT, FIELD_CONSTANTS)
};

/* X(name, meaning). A fault's code is its place in the list, from 1. */
#define CP_FAULTS(X)                                                                   \
    X(BAD_OPCODE, "no packet has this opcode")                                         \
    X(BAD_LENGTH, "the header's length is not this packet's")                          \
    X(RESERVED_BITS, "a bit that belongs to no field is set")                          \
    X(TRUNCATED, "the buffer ends inside the packet")                                  \
    X(BAD_RING, "the ring is not in memory, or its write index is past its end")       \
    X(BAD_ADDRESS, "an address is misaligned or not in memory")                        \
    X(BAD_REGISTER, "the register does not exist, or a packet may not write it")       \
    X(TOO_DEEP, "indirect buffers are nested more than two deep")                      \
    X(BAD_FORMAT, "a surface is not bound, or the operation does not take its format") \
    X(BAD_SURFACE, "a surface's size, pitch or alignment is impossible")               \
    X(BAD_RECT, "a rectangle is empty, or leaves its surface or the mapping")          \
    X(BAD_SLOT, "there is no such surface slot")                                       \
    X(WRONG_NODE, "this node has no engine for the packet")

typedef enum Fault {
    FAULT_NONE,
#define X(name, meaning) FAULT_##name,
    CP_FAULTS(X)
#undef X
    FAULT_COUNT
} Fault;

typedef struct FaultInfo {
    const char *name;
    const char *meaning;
} FaultInfo;

const FaultInfo *fault_info(uint32_t code);

extern const RegisterTable cp_register_table;

#endif
