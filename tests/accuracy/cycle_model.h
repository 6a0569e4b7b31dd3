/*
 * One channel of the reference controller, stepped a cycle at a time and written for plainness. It
 * shares nothing with the simulator's model but the settings, and is the oracle where DRAMsim3's
 * figures are not to hand.
 *
 * A read queue and a write buffer feed a queue for each bank, one request a cycle. One command
 * issues a cycle: the banks are polled in turn, and in a queue the first legal command wins.
 */
#ifndef TESTS_ACCURACY_CYCLE_MODEL_H
#define TESTS_ACCURACY_CYCLE_MODEL_H

#include "sim/settings/settings.h"

typedef struct CycleModel CycleModel;

/* Since cycle 0. */
typedef struct Totals {
    double bursts, row_hits, energy_pj;
} Totals;

CycleModel *cycle_model_create(const Settings *settings);
void cycle_model_destroy(CycleModel *model);

/* False if there is no room. When a read issues, `*done_cycle` gets the end of its data. */
bool cycle_model_offer(CycleModel *model, uint64_t address, bool write, uint64_t *done_cycle);
void cycle_model_step(CycleModel *model);
Totals cycle_model_totals(const CycleModel *model);

#endif
