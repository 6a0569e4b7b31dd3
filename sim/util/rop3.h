/* Ternary raster operations: each result bit is bit 4*pattern + 2*source + target of the code. */
#ifndef SIM_UTIL_ROP3_H
#define SIM_UTIL_ROP3_H

#include "sim/util/base.h"

/* The codes that give one operand unchanged. C's bit operators combine them into the others. */
enum {
    ROP3_PATTERN = 0xf0,
    ROP3_SOURCE = 0xcc,
    ROP3_TARGET = 0xaa,
};

static inline bool rop3_uses_pattern(uint32_t code)
{
    return (code >> 4 ^ code) & 0x0f;
}

static inline bool rop3_uses_source(uint32_t code)
{
    return (code >> 2 ^ code) & 0x33;
}

static inline bool rop3_uses_target(uint32_t code)
{
    return (code >> 1 ^ code) & 0x55;
}

#endif
