/* Simulated memory is little-endian and need not be aligned for the host. */
#ifndef SIM_UTIL_ENDIAN_H
#define SIM_UTIL_ENDIAN_H

#include "sim/util/base.h"

static inline uint32_t load_le32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
           (uint32_t)bytes[3] << 24;
}

static inline uint64_t load_le64(const uint8_t *bytes)
{
    return load_le32(bytes) | (uint64_t)load_le32(bytes + 4) << 32;
}

static inline void store_le32(uint8_t *bytes, uint32_t value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
    bytes[2] = (uint8_t)(value >> 16);
    bytes[3] = (uint8_t)(value >> 24);
}

static inline void store_le64(uint8_t *bytes, uint64_t value)
{
    store_le32(bytes, low_dword(value));
    store_le32(bytes + 4, high_dword(value));
}

/* A value of 1, 2, 4 or 8 bytes. */
static inline uint64_t load_le(const uint8_t *bytes, size_t count)
{
    if (count >= 4) {
        return count == 4 ? load_le32(bytes) : load_le64(bytes);
    }
    return count == 2 ? bytes[0] | (uint64_t)bytes[1] << 8 : bytes[0];
}

static inline void store_le(uint8_t *bytes, size_t count, uint64_t value)
{
    if (count == 8) {
        store_le64(bytes, value);
    } else if (count == 4) {
        store_le32(bytes, low_dword(value));
    } else {
        bytes[count - 1] = (uint8_t)(value >> 8);
        bytes[0] = (uint8_t)value;
    }
}

#endif
