/* Drives a pattern through a model as the reference's driver did: in order, a request a cycle. */
#ifndef TESTS_ACCURACY_MEASURE_H
#define TESTS_ACCURACY_MEASURE_H

#include "sim/settings/settings.h"
#include "tests/accuracy/patterns.h"

typedef enum Model {
    MODEL_CYCLES, /* the oracle */
    MODEL_BURSTS, /* the simulator's, given 64 bytes at a time as `flipsim mem` does */
    MODEL_RUNS,   /* the simulator's, given whole runs as its engines do */
} Model;

typedef struct Figures {
    double gb_s, row_hit_pct, pj_per_byte;
    double read_mean_ns; /* from acceptance to data */
    double scan_max_ns;  /* from falling due to data */
} Figures;

/* `assignments` are "key=value" in the dram section, separated by spaces. */
Settings device_settings(const char *assignments);

/* Measures over `cycles`, after a tenth as many to warm up. */
Figures measure(Model model, const Settings *settings, const Pattern *pattern, uint64_t cycles);

#endif
