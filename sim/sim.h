/*
 * Simulated time, and what every block shares: timers, probes and counters.
 *
 * SystemC owns the clock. It runs simultaneous events in no useful order, so timers wait in one
 * queue under one SystemC method and fire in the order in which they were armed.
 *
 * Each further card of a machine has a Sim that follows the first card's. It has its own settings
 * and counters; time, timers, probes and failure are the leader's.
 */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "sim/counters.h"
#include "sim/probe.h"
#include "sim/settings/settings.h"
#include "sim/util/error.h"

typedef struct Condition {
    bool (*holds)(void *context);
    void *context;
} Condition;

/*
 * Lets the host look in while time runs, even inside a blocking call. It may read, arm timers and
 * end the run, and returns the later time by which it wants to look again. Pauses change no result.
 */
typedef struct Pacer {
    uint64_t (*pause)(void *context);
    void *context;
} Pacer;

typedef struct Sim {
    Settings settings;
    bool has_pixels; /* false in a timing-only run; no timing may depend on it */
    uint64_t now_ps;
    Counters counters;

    uint32_t card;
    struct Sim *leader; /* itself, on the first card */
    struct Sim *next;   /* card */

    uint64_t presents; /* of every stream */
    struct Host *host; /* the C API's view of the machine, if it has one */
    struct SystemcKernel *kernel;
    List timers;
    List probes;
    bool emits_detail; /* the events that cost too much to send to nobody */
    List streams;
    uint32_t stream_count;

    uint64_t until_ps;
    Condition stop;
    Pacer pacer;
    uint64_t pause_ps;
    uint64_t end_ps;
    bool ended; /* no more timers run */
    bool failed;
    Error failure;
} Sim;

/* Embedded in its block, so that scheduling allocates nothing. */
typedef struct Timer {
    ListNode link;
    Sim *sim;
    uint64_t due_ps;
    Callback fire;
} Timer;

bool sim_init(Sim *sim, const Settings *settings, bool has_pixels, Error *error);

/* Followers finish before their leader, and time does not run after the first has. */
void sim_init_follower(Sim *sim, Sim *leader);
void sim_fini(Sim *sim);

/* A number that is this simulation's alone, and the way back: NULL once it has ended. */
uint64_t sim_serial(const Sim *sim);
Sim *sim_find(uint64_t serial);

/* Runs every timer up to and including `until_ps`. False if the simulation failed or ended. */
bool sim_run(Sim *sim, uint64_t until_ps, Error *error);

/* The same, but returns once the condition holds. Timers must be what changes it, not runs. */
bool sim_run_until(Sim *sim, Condition stop, uint64_t until_ps, Error *error);

/* Has the pacer called once the running timer has finished. */
static inline void sim_pause_soon(Sim *sim)
{
    sim->leader->pause_ps = 0;
}

/* Time will not pass `end_ps`, which is now or later. The timers up to and including it still run.
 */
void sim_end_at(Sim *sim, uint64_t end_ps);

/* Ends the simulation for good, for a cause that no model can absorb. The first cause is kept. */
void sim_fail(Sim *sim, const Error *cause);

/* calloc() for use while time runs: it fails the simulation if it returns NULL. */
void *sim_allocate(Sim *sim, size_t byte_count);

/*
 * The earliest time at which anything but the running timer can act. Of two cards that are both due
 * now, the running one goes first, or each would wait for the other.
 */
static inline uint64_t sim_horizon_ps(const Sim *sim)
{
    const Sim *leader = sim->leader;
    uint64_t horizon_ps = leader->until_ps + 1;
    LIST_FOR_EACH(Timer, next, &leader->timers, link) {
        if (next->sim == sim || next->due_ps > sim->now_ps) {
            return MIN(next->due_ps, horizon_ps);
        }
        horizon_ps = sim->now_ps + 1;
    }
    return horizon_ps;
}

/* A copy, names included, with the next index. It lasts until sim_fini(). NULL without memory. */
StreamInfo *sim_add_stream(Sim *sim, const StreamInfo *stream);

void sim_attach_probe(Sim *sim, Probe *probe);
void probe_detach(Probe *probe);
void sim_emit(Sim *sim, ProbeEvent event);

static inline bool sim_wants_detail(const Sim *sim)
{
    return sim->leader->emits_detail;
}

void timer_init(Timer *timer, Sim *sim, void (*fire)(void *context), void *context);

/* Moves an armed timer. A time in the past means now. */
void timer_arm(Timer *timer, uint64_t due_ps);
void timer_arm_after(Timer *timer, uint64_t delay_ps);

/* The same, but ahead of the timers that are due at that time already. */
void timer_arm_first(Timer *timer, uint64_t due_ps);

/* Arms the timer unless it is already due sooner. */
void timer_arm_by(Timer *timer, uint64_t due_ps);
void timer_cancel(Timer *timer);

#endif
