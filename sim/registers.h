/*
 * The register bus. A block lists its registers once, and that list gives offsets, access rules,
 * field masks and the manual.
 *
 * Registers are 32 bits wide and reset to 0 unless they say otherwise. An access takes no time. One
 * that hits no register reads 0 and writes nothing.
 */
#ifndef SIM_REGISTERS_H
#define SIM_REGISTERS_H

#include "sim/util/list.h"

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

typedef struct RegisterHooks {
    /* Called after a write has been applied. It may be NULL. */
    void (*written)(void *context, uint32_t offset, uint32_t value);
    /* Called before a read, to update registers that change with time. It may be NULL. */
    void (*refresh)(void *context, uint32_t offset);
    void *context;
} RegisterHooks;

typedef struct RegisterBank {
    ListNode link;
    uint32_t base;
    RegisterHooks hooks;
    uint32_t values[REGISTERS_PER_BANK];
    uint32_t masks[REGISTERS_PER_BANK];
    const RegisterRow *rows[REGISTERS_PER_BANK];
} RegisterBank;

typedef struct RegisterBus {
    List banks;
} RegisterBus;

void register_bus_init(RegisterBus *bus);

/* Instances of a block follow one another from the table's base. */
void register_bus_map(RegisterBus *bus, RegisterBank *bank, const RegisterTable *table,
                      uint32_t instance, RegisterHooks hooks);

uint32_t register_read(RegisterBus *bus, uint32_t address);

/* False if there is no writable register at the address. */
bool register_write(RegisterBus *bus, uint32_t address, uint32_t value);

/* Where register writes go: straight to a bus, or through a driver's callback. */
typedef struct RegisterWriter {
    bool (*write)(void *context, uint32_t address, uint32_t value);
    void *context;
} RegisterWriter;

RegisterWriter register_bus_writer(RegisterBus *bus);

/* These give a block direct access to its own registers, without the access rules. */
static inline uint32_t bank_get(const RegisterBank *bank, uint32_t offset)
{
    return bank->values[offset / 4];
}

static inline void bank_set(RegisterBank *bank, uint32_t offset, uint32_t value)
{
    bank->values[offset / 4] = value;
}

static inline void bank_set_bits(RegisterBank *bank, uint32_t offset, uint32_t mask, bool on)
{
    bank_set(bank, offset, (bank_get(bank, offset) & ~mask) | (on ? mask : 0));
}

static inline uint64_t bank_get64(const RegisterBank *bank, uint32_t offset)
{
    return bank_get(bank, offset) | (uint64_t)bank_get(bank, offset + 4) << 32;
}

static inline void bank_set64(RegisterBank *bank, uint32_t offset, uint64_t value)
{
    bank_set(bank, offset, low_dword(value));
    bank_set(bank, offset + 4, high_dword(value));
}

#endif
