/*
 * One run of a case. It has a process to itself, so a verdict simply ends that process, and nothing
 * is ever freed.
 */
#ifndef ANALYSIS_CONFORM_TRIAL_H
#define ANALYSIS_CONFORM_TRIAL_H

#include "analysis/conform/conform.h"
#include "flipsim/flipsim.h"

/* What the probe has seen since the case last cleared it. */
typedef struct Tally {
    uint32_t displayed, dropped;
    uint32_t refreshes, torn, underruns;
    uint32_t system_buffers; /* DMA buffers of the compositor and the kernel that did any work */
    uint64_t last_number, last_refresh, last_displayed_ns; /* of the last frame to be displayed */
    uint64_t shortest_hold, longest_hold;                  /* in refreshes, between frames */
    uint32_t out_of_order;
} Tally;

struct Trial {
    const ConformWork *work;
    CaseResult *result;
    double started_s;
    FsMachine machine;
    FsKmtDevice device;
    FsKmtAdapterInfo adapter;
    Size screen;
    Tally tally;
    uint32_t watched_stream; /* whose frames the tally counts */
    /* Called for each refresh of the first monitor; may be NULL. */
    void (*watch)(Trial *trial, const FsScreen *screen);
    uint32_t watch_state[2];
    uint64_t random;
};

/* Call it in a new process. */
_Noreturn void trial_run(const ConformWork *work, const Case *chosen, CaseResult *result);

/* Ends the trial with a failure of its last call. The format is of what was got. */
_Noreturn void trial_fail(Trial *trial, const char *expected, const char *format, ...)
    PRINTF_LIKE(3, 4);
_Noreturn void trial_skip(Trial *trial, const char *reason);

/* Names the call that a failure is blamed on, until the next. */
void trial_note_call(Trial *trial, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fails the trial unless a call gave that result, and the verifier has found nothing. */
void trial_check(Trial *trial, FsResult expected, FsResult result);

/* These need a variable `trial`. */
#define CALL_GIVES(expected, call) \
    (trial_note_call(trial, "%s", #call), trial_check(trial, expected, call))
#define CALL(call) (trial_note_call(trial, "%s", #call), trial_check(trial, FS_OK, call))
#define EXPECT_THAT(holds, expected, ...) \
    ((holds) ? (void)0 : trial_fail(trial, expected, __VA_ARGS__))

void *trial_allocate(Trial *trial, size_t byte_count); /* zeroed */
uint64_t trial_counter(Trial *trial, const char *name);

/* The same numbers in every run. */
uint32_t trial_random(Trial *trial);

static inline uint32_t trial_below(Trial *trial, uint32_t limit)
{
    return trial_random(trial) % MAX(limit, 1);
}

/* Has a crash or a hang end the trial as a failure, with the miniport's functions at the time. */
void trial_catch_signals(Trial *trial);

#endif
