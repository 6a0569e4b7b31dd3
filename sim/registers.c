#include "sim/registers.h"

void register_bus_init(RegisterBus *bus)
{
    list_init(&bus->banks);
}

void register_bus_map(RegisterBus *bus, RegisterBank *bank, const RegisterTable *table,
                      uint32_t instance, RegisterHooks hooks)
{
    *bank = (RegisterBank){.base = table->base + instance * REGISTER_BANK_BYTES, .hooks = hooks};
    for (size_t i = 0; i < table->row_count; i++) {
        const RegisterRow *row = &table->rows[i];
        bank->masks[row->offset / 4] |= row->field_mask;
        if (row->field_mask == 0) {
            bank->rows[row->offset / 4] = row;
        }
    }
    for (size_t i = 0; i < REGISTERS_PER_BANK; i++) {
        bank->masks[i] = bank->masks[i] ? bank->masks[i] : UINT32_MAX;
    }
    list_append(&bus->banks, &bank->link);
}

static RegisterBank *bank_with_register(RegisterBus *bus, uint32_t address)
{
    LIST_FOR_EACH(RegisterBank, bank, &bus->banks, link) {
        const uint32_t offset = address - bank->base;
        if (offset < REGISTER_BANK_BYTES && offset % 4 == 0 && bank->rows[offset / 4]) {
            return bank;
        }
    }
    return NULL;
}

bool register_exists(RegisterBus *bus, uint32_t address)
{
    return bank_with_register(bus, address) != NULL;
}

uint32_t register_read(RegisterBus *bus, uint32_t address)
{
    const RegisterBank *bank = bank_with_register(bus, address);
    if (!bank) {
        return 0;
    }
    if (bank->hooks.refresh) {
        bank->hooks.refresh(bank->hooks.context, address - bank->base);
    }
    return bank_get(bank, address - bank->base);
}

bool register_write(RegisterBus *bus, uint32_t address, uint32_t value)
{
    RegisterBank *bank = bank_with_register(bus, address);
    if (!bank) {
        return false;
    }
    const uint32_t offset = address - bank->base;
    value &= bank->masks[offset / 4];
    switch (bank->rows[offset / 4]->access) {
    case REGISTER_RO:
        return false;
    case REGISTER_RW:
        bank_set(bank, offset, value);
        break;
    case REGISTER_W1C:
        bank_set_bits(bank, offset, value, false);
        break;
    case REGISTER_WO:
        break;
    }
    if (bank->hooks.written) {
        bank->hooks.written(bank->hooks.context, offset, value);
    }
    return true;
}

static bool write_to_bus(void *bus, uint32_t address, uint32_t value)
{
    return register_write(bus, address, value);
}

RegisterWriter register_bus_writer(RegisterBus *bus)
{
    return (RegisterWriter){write_to_bus, bus};
}
