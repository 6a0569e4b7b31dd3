/*
 * A block lists its registers once, and that list gives offsets, access rules, field masks and the
 * manual.
 *
 * Registers are 32 bits wide and reset to 0 unless they say otherwise. An access takes no time. One
 * that hits no register reads 0 and writes nothing.
 */
#ifndef SIM_REGISTER_TABLE_H
#define SIM_REGISTER_TABLE_H

#include "sim/util/base.h"

typedef enum RegisterAccess {
    REGISTER_RW,
    REGISTER_RO,
    REGISTER_WO,  /* a command: reads as 0 */
    REGISTER_W1C, /* writing 1 clears a bit */
} RegisterAccess;

/*
 * A block's list takes two macros:
 *   R(name, offset, access, meaning)          a register
 *   F(register, name, shift, bits, meaning)   a field of the register before it
 * A register with fields has no other bits.
 */
#define REGISTER_CONSTANT(name, offset, access, meaning) name = (offset),
#define FIELD_CONSTANTS(reg, name, shift, bits, meaning) \
    reg##_##name = ((1 << (bits)) - 1) << (shift), reg##_##name##_SHIFT = (shift),
#define REGISTER_ROW(name, offset, access, meaning) {#name, meaning, offset, 0, REGISTER_##access},
#define FIELD_ROW(reg, name, shift, bits, meaning) {#name, meaning, reg, reg##_##name, REGISTER_RW},

typedef struct RegisterRow {
    const char *name;
    const char *meaning;
    uint32_t offset;
    uint32_t field_mask; /* 0 in the row of a whole register */
    RegisterAccess access;
} RegisterRow;

typedef struct RegisterTable {
    const char *block;
    uint32_t base;
    const RegisterRow *rows;
    size_t row_count;
} RegisterTable;

enum {
    REGISTER_BANK_BYTES = 0x100,
    REGISTERS_PER_BANK = REGISTER_BANK_BYTES / 4
};

/* Where register writes go: straight to a bus, or through a driver's callback. */
typedef struct RegisterWriter {
    bool (*write)(void *context, uint32_t address, uint32_t value);
    void *context;
} RegisterWriter;

#endif
