/* A _LO register and the _HI register after it, as one value. */
#ifndef TESTS_SUPPORT_REGISTERS_H
#define TESTS_SUPPORT_REGISTERS_H

#include "sim/registers.h"

static inline uint64_t register_read64(RegisterBus *bus, uint32_t address)
{
    const uint64_t low = register_read(bus, address);
    return low | (uint64_t)register_read(bus, address + 4) << 32;
}

static inline void register_write64(RegisterBus *bus, uint32_t address, uint64_t value)
{
    register_write(bus, address, low_dword(value));
    register_write(bus, address + 4, high_dword(value));
}

#endif
