/* The power of the whole device, by part. */
#ifndef SIM_POWER_H
#define SIM_POWER_H

#include "sim/settings/table.h"

/* X(id, name). Only the first follows from a data sheet's currents; the others' rates are assumed.
 */
#define POWER_PARTS(X)          \
    X(DRAM, "dram")             \
    X(DRAM_IO, "dram_io")       \
    X(CONTROLLER, "controller") \
    X(ENGINES, "engines")       \
    X(DISPLAY, "display")       \
    X(LINK, "link")             \
    X(PANEL, "panel")           \
    X(PLATFORM, "platform")

typedef enum PowerPart {
#define X(id, name) POWER_##id,
    POWER_PARTS(X)
#undef X
    POWER_PART_COUNT
} PowerPart;

/* From time 0 until a moment. */
typedef struct Energy {
    double time_s;
    double mj[POWER_PART_COUNT];
    double dram_state_s[DRAM_STATE_COUNT]; /* the mean over all ranks */
} Energy;

typedef struct Power {
    double total_mw, mw[POWER_PART_COUNT];
    double battery_minutes; /* NAN without a battery */
    double dram_state_pct[DRAM_STATE_COUNT];
} Power;

extern const char *const power_part_names[POWER_PART_COUNT];

/* The mean between two moments. */
Power power_between(const Energy *from, const Energy *until, double battery_wh);

#endif
