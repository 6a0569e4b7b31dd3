/*
 * Advances steady jobs in closed form.
 *
 * The jobs that are under way together make a mix. A new mix is served run by run, which is the
 * definition, and its rates are measured: each job's pace, and DRAM's activates, bursts and sleep.
 * From then on that mix advances at those rates, until a job nears its end or anything else asks
 * for memory. Bytes stay exact. A mix in which a FIFO ever ran low is always served run by run.
 *
 * Nothing is done ahead of the clock, since a flip or a preemption may come at any time. Catching
 * up is a function of the time alone, so it changes no result how often anybody looks.
 *
 * Approximated: what DRAM does meanwhile is spread evenly over its channels, and the worst waits
 * are those of the runs that were served.
 */
#ifndef SIM_MEMORY_FAST_FORWARD_H
#define SIM_MEMORY_FAST_FORWARD_H

#include "sim/memory/dram.h"
#include "sim/memory/port.h"

enum {
    MIX_MAX_JOBS = 8,
    MIXES_KEPT = 1024,
};

/* What memory has done since time 0, or in some span. */
typedef struct MixTally {
    double time_ps, bytes[2]; /* indexed by `write` */
    DramTally dram;
    struct {
        double rows, lost_ps, bytes, runs, wait_ps;
    } jobs[MIX_MAX_JOBS];
} MixTally;

typedef struct Mix {
    uint64_t key;
    bool is_strained;
    MixTally measured;
} Mix;

typedef struct MixJob {
    MemoryPort *port;
    JobProgress progress;
    uint64_t from_ps; /* when its waiting run was ready, as the advance began */
    double pace_ps;
    uint32_t rows_done;
    JobBytes bytes;
} MixJob;

typedef struct FastForward {
    Mix *mixes;           /* NULL with memory.detail=runs */
    uint32_t grants_left; /* until the jobs are inspected again */
    uint32_t tries, patience;

    /* The jobs as they were last inspected. */
    MixJob jobs[MIX_MAX_JOBS];
    uint32_t job_count;
    uint64_t ports;

    /* The mix that is being measured, or NULL; the tally at its last inspection; who was served. */
    Mix *measuring;
    MixTally before;
    uint64_t served_ports;

    /* The mix that is being advanced, or NULL. */
    const Mix *advancing;
    uint64_t from_ps, reached_ps, until_ps;
    DramTally skipped_before;
} FastForward;

struct Memory;

bool fast_forward_init(FastForward *forward, const Settings *settings);
void fast_forward_fini(FastForward *forward);

/* From memory's loop, when `grants_left` has run out. It measures the mix, or begins to advance it.
 */
void fast_forward_inspect(struct Memory *memory);

/* When an advance next has to be caught up with: its end, or sooner for a listener to detail. */
uint64_t fast_forward_due_ps(const struct Memory *memory);

void fast_forward_catch_up(struct Memory *memory, uint64_t now_ps);

/* Ends any advance or measurement. The jobs ask for their runs again. */
void fast_forward_stop(struct Memory *memory, uint64_t now_ps);

#endif
