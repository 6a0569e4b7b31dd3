/* The registers that time memory's stalls. */
#ifndef SIM_STALL_REGISTERS_H
#define SIM_STALL_REGISTERS_H

#include "sim/register_table.h"

enum {
    STALL_BASE = 0x0100
};

#define STALL_REGISTERS(R, F)                                                               \
    R(STALL_CONTROL, 0x00, RW, "When a stall that is due begins")                           \
    F(STALL_CONTROL, HEAD, 0, 2, "The head whose vertical blank it waits for")              \
    F(STALL_CONTROL, IN_BLANK, 8, 1, "Wait for that blank, or until the next stall is due") \
    R(STALL_REQUEST, 0x04, WO, "Makes one stall due")

enum {
    STALL_REGISTERS(REGISTER_CONSTANT, FIELD_CONSTANTS)
};

extern const RegisterTable stall_register_table;

#endif
