/* Watches a run for what its expectations ask about, and compares its refreshes with recorded ones.
 */
#ifndef WORKLOADS_SCENARIO_WITNESS_H
#define WORKLOADS_SCENARIO_WITNESS_H

#include "board/machine.h"
#include "workloads/scenario/cursor.h"
#include "workloads/scenario/verdict.h"

typedef struct RefreshArgs {
    uint64_t number;
    uint32_t crc32, output;
} RefreshArgs;

typedef struct Witness {
    Machine *machine;
    Probe probe;
    Cursor recorded;
    const char *recorded_version;
    Verdict verdict;

    ScanoutRecord last[MAX_OUTPUTS]; /* with no width until a refresh has ended */
    uint64_t presented, displayed, dropped;
    uint64_t refreshes, torn, underruns; /* of every monitor */
    PresentMode last_mode;
} Witness;

void witness_init(Witness *witness, Machine *machine, Program *program, const Setup *setup);
void witness_fini(Witness *witness);

/* Unless the run was cut short, a recorded refresh that never came is a difference. */
void witness_finish(Witness *witness, bool is_cut_short);

#endif
