/* Watches a run for what its expectations ask about, and compares its refreshes with recorded ones.
 */
#ifndef WORKLOADS_SCENARIO_WITNESS_H
#define WORKLOADS_SCENARIO_WITNESS_H

#include "board/machine.h"
#include "workloads/scenario/cursor.h"

typedef struct Verdict {
    /* False once a recording is run in another way, when differences are the point. */
    bool is_binding;
    bool scenario_failed; /* what a scenario's own text expects is binding even then */
    uint64_t held, failed;
    uint64_t unreached; /* because the user ended the run */
    uint64_t unseen;    /* for want of pixels */
    Error failures[8];  /* the first */

    uint64_t refreshes_same, refreshes_different;
} Verdict;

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

void verdict_add(Verdict *verdict, bool holds, const Error *failure);

static inline bool verdict_is_failure(const Verdict *verdict)
{
    return verdict->scenario_failed || (verdict->is_binding && verdict->failed > 0);
}

#endif
