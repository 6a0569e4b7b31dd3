/* Small definitions that every layer uses. */
#ifndef SIM_UTIL_BASE_H
#define SIM_UTIL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define PRINTF_LIKE(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

/*
 * For the path that every run takes. A FLATTEN function takes in all that it calls, except the rare
 * cases that are NEVER_INLINE, so that its values stay in registers.
 */
#ifdef __SANITIZE_ADDRESS__
#define FLATTEN /* under ASan it gains nothing, and takes nine times as long to compile */
#else
#define FLATTEN __attribute__((flatten))
#endif
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

/* These evaluate their arguments twice. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define KIB UINT64_C(1024)
#define MIB (1024 * KIB)

#define PS_PER_NS UINT64_C(1000)
#define PS_PER_US (1000 * PS_PER_NS)
#define PS_PER_MS (1000 * PS_PER_US)
#define PS_PER_S (1000 * PS_PER_MS)
#define NEVER_PS UINT64_MAX

typedef struct Callback {
    void (*function)(void *context);
    void *context;
} Callback;

static inline void callback_invoke(Callback callback)
{
    if (callback.function) {
        callback.function(callback.context);
    }
}

static inline uint64_t divide_round_up(uint64_t value, uint64_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return divide_round_up(value, alignment) * alignment;
}

/* A subtraction that stops at time 0. */
static inline uint64_t earlier_by(uint64_t time_ps, uint64_t span_ps)
{
    return MAX(time_ps, span_ps) - span_ps;
}

static inline bool is_power_of_two(uint64_t value)
{
    return value != 0 && (value & (value - 1)) == 0;
}

static inline uint32_t low_dword(uint64_t value)
{
    return (uint32_t)value;
}

static inline uint32_t high_dword(uint64_t value)
{
    return (uint32_t)(value >> 32);
}

/* A non-negative amount of some unit, such as PS_PER_MS, to the nearest picosecond. */
static inline uint64_t to_ps(double amount, uint64_t unit_ps)
{
    return (uint64_t)(amount * (double)unit_ps * 2 + 1) / 2;
}

static inline double from_ps(uint64_t time_ps, uint64_t unit_ps)
{
    return (double)time_ps / (double)unit_ps;
}

#endif
