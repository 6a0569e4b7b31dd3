/* Traffic patterns: those of the reference figures, and others. */
#ifndef TESTS_ACCURACY_PATTERNS_H
#define TESTS_ACCURACY_PATTERNS_H

#include "sim/util/base.h"

enum {
    MAX_STREAMS = 8
};

typedef struct Stream {
    uint64_t base;
    uint32_t run_bytes; /* 0 after the last stream */
    uint32_t write_pct;
    /* Runs follow each other, or go down `rows` and then across `columns`, or fall at random. */
    uint32_t pitch_bytes, rows, columns;
    uint32_t random_bits;
    uint32_t lag_runs; /* turns that it sits out at first */
    bool after_read;   /* a write waits until the read of its address has returned */
} Stream;

/* The streams take turns, a run each. */
typedef struct Pattern {
    const char *name;
    Stream streams[MAX_STREAMS];
    uint32_t reads_in_flight; /* 0 for no limit */
    double scan_bytes_per_s;  /* a paced stream beside them */
} Pattern;

#define SCAN_BASE UINT64_C(0x30000000)

const Pattern *pattern_named(const char *name);
const Pattern *other_patterns(size_t *count);

/* Limited by the memory, and not by its own pace or latency. */
bool pattern_saturates(const Pattern *pattern);

typedef struct PatternRun {
    uint64_t address;
    uint32_t bytes;
    bool write, after_read;
} PatternRun;

typedef struct Generator {
    const Pattern *pattern;
    uint64_t turn;
    uint32_t stream;
    uint64_t random;
} Generator;

Generator generator_start(const Pattern *pattern);

/* The next run; of no bytes if the pattern has no streams. */
PatternRun generator_next(Generator *generator);

#endif
