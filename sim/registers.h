/* The register bus, and the banks that blocks put on it. */
#ifndef SIM_REGISTERS_H
#define SIM_REGISTERS_H

#include "sim/register_table.h"
#include "sim/util/list.h"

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

bool register_exists(RegisterBus *bus, uint32_t address);
uint32_t register_read(RegisterBus *bus, uint32_t address);

/* False if there is no writable register at the address. */
bool register_write(RegisterBus *bus, uint32_t address, uint32_t value);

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
