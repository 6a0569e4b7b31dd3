/* Watches a run for what its expectations ask about, and compares its refreshes with recorded ones.
 */
#ifndef WORKLOADS_SCENARIO_EXPECTATIONS_H
#define WORKLOADS_SCENARIO_EXPECTATIONS_H

#include "board/machine.h"
#include "workloads/scenario/cursor.h"
#include "workloads/scenario/verdict.h"

typedef struct Script Script;

typedef struct RefreshArgs {
    uint64_t number;
    uint32_t crc32, output;
} RefreshArgs;

typedef struct Expectations {
    Machine *machine;
    Probe probe;
    Cursor recorded;
    const char *recorded_version;
    Verdict verdict;

    ScanoutRecord last[MAX_OUTPUTS]; /* with no width until a refresh has ended */
    uint64_t presented, displayed, dropped;
    uint64_t refreshes, torn, underruns; /* of every monitor */
    PresentMode last_mode;
} Expectations;

void expectations_init(Expectations *expectations, Machine *machine, Program *program,
                       const Setup *setup);
void expectations_fini(Expectations *expectations);

/* Counts an expectation in the verdict. The message says why it does not hold. */
void script_expect(Script *script, const Listing *listing, const Line *line, bool holds,
                   const char *format, ...) PRINTF_LIKE(5, 6);

/* Once the run has ended, counts the expectations and the recorded refreshes that it missed. */
void script_settle_expectations(Script *script);

#endif
