/*
 * Simulated time, and the timers that run in it. A machine has one, which it gives to each card.
 *
 * SystemC owns the clock. It runs simultaneous events in no useful order, so timers wait in one
 * queue under one SystemC method and fire in the order in which they were armed.
 */
#ifndef SIM_TIMEBASE_H
#define SIM_TIMEBASE_H

#include "sim/monitor_info.h"
#include "sim/util/error.h"
#include "sim/util/list.h"

typedef struct Condition {
    bool (*holds)(void *context);
    void *context;
} Condition;

/*
 * Lets the host program look in while time runs, even inside a blocking call. `pause` may read
 * state, arm timers and end the run, and returns the simulated time by which it must be called
 * again. Pauses change no result.
 */
typedef struct Pacer {
    uint64_t (*pause)(void *context);
    void *context;
} Pacer;

typedef struct Timebase {
    uint64_t now_ps;
    struct SystemcKernel *kernel;
    struct Timer *heaps[MAX_CARDS]; /* each card's armed timers, the next to fire on top */
    struct Timer *next;             /* the first of all those, or NULL */
    int64_t armed_count;

    uint64_t until_ps;
    Condition stop;
    Pacer pacer;
    uint64_t pause_ps;
    uint64_t end_ps;
    bool ended; /* no more timers run */
    bool failed;
    Error failure;
} Timebase;

/* Embedded in its block, so that scheduling allocates nothing. */
typedef struct Timer {
    struct Timer **link; /* what points at it in its heap; NULL unless it is armed */
    struct Timer *left, *right;
    Timebase *time;
    uint32_t card; /* the card whose memory must not run past it; see sim_horizon_ps() */
    uint64_t due_ps;
    int64_t turn; /* among the timers of its instant */
    Callback fire;
} Timer;

/* The turns from here on are those of timer_arm_last(). */
#define LAST_TURNS (INT64_C(1) << 62)

static inline bool timer_is_armed(const Timer *timer)
{
    return timer->link != NULL;
}

/* The timebase must not be moved afterwards. After a failure it needs no timebase_fini(). */
bool timebase_init(Timebase *time, Error *error);
void timebase_fini(Timebase *time);

/* Runs every timer up to and including `until_ps`. False if the simulation failed or ended. */
bool timebase_run(Timebase *time, uint64_t until_ps, Error *error);

/*
 * Runs as timebase_run() does, but returns once the condition holds. The condition is tested only
 * after timers, so a memory callback must not be what changes it.
 */
bool timebase_run_until(Timebase *time, Condition stop, uint64_t until_ps, Error *error);

/* Has the pacer called once the running timer has finished. */
static inline void timebase_pause_soon(Timebase *time)
{
    time->pause_ps = 0;
}

/* Time will not pass `end_ps`, which is now or later. The timers that are due by then still run. */
void timebase_end_at(Timebase *time, uint64_t end_ps);

/*
 * Ends the simulation for good, after an error that the model cannot represent. The first cause is
 * kept.
 */
void timebase_fail(Timebase *time, const Error *cause);

/*
 * A hosted timebase has no kernel of its own. A process of the user's simulation fires its timers
 * one by one, and memory does not run ahead of them.
 */
void timebase_init_hosted(Timebase *time);
void timebase_fire_next(Timebase *time); /* a timer must be armed */

static inline uint64_t timebase_next_due_ps(const Timebase *time)
{
    return time->next ? time->next->due_ps : NEVER_PS;
}

/* Moves a hosted timebase's clock towards a time, but never back, and never past a timer. */
void timebase_follow(Timebase *time, uint64_t now_ps);

/* Arms the timer, or moves it if it is armed. A time in the past means now. */
void timer_arm(Timer *timer, uint64_t due_ps);
void timer_arm_after(Timer *timer, uint64_t delay_ps);

/* The timer fires ahead of those that are due at that time already. */
void timer_arm_first(Timer *timer, uint64_t due_ps);

/* The timer fires once all the others of that instant have, even those that are armed later. */
void timer_arm_last(Timer *timer, uint64_t due_ps);

/* Arms the timer unless it is already due sooner. */
void timer_arm_by(Timer *timer, uint64_t due_ps);
void timer_cancel(Timer *timer);

/* Cancels all of a card's timers, before the card is freed. */
void timebase_cancel_timers(Timebase *time, uint32_t card);

#endif
