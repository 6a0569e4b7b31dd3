/*
 * A block's environment: time, probes, settings and counters. Each card has one for its hardware
 * and its driver, and the machine has one for its applications.
 */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "sim/counters.h"
#include "sim/probe.h"
#include "sim/settings/settings.h"
#include "sim/timebase.h"

typedef struct Sim {
    Timebase *time;
    ProbeBus *probes;
    Settings settings;
    bool has_pixels; /* false in a timing-only run; no timing may depend on it */

    uint32_t card;
    Counters *counters; /* the card's counters; NULL in the applications' Sim */
} Sim;

static inline uint64_t sim_now_ps(const Sim *sim)
{
    return sim->time->now_ps;
}

/* calloc() for use while time runs: it fails the simulation if it returns NULL. */
void *sim_allocate(Sim *sim, size_t byte_count);

/* Counts a piece of work that ends now. `own_ps` is what it would have taken with instant memory.
 */
void count_engine_time(Sim *sim, Engine engine, uint64_t busy_ps, uint64_t own_ps);

/* Stamps the event with the time and the card. */
void sim_emit(Sim *sim, ProbeEvent event);

/* Also stamps the event with the monitor that the head drives. */
static inline void sim_emit_for_head(Sim *sim, uint32_t head, ProbeEvent event)
{
    event.monitor = sim->probes->monitors[sim->card][head];
    sim_emit(sim, event);
}

static inline bool sim_wants_detail(const Sim *sim)
{
    return sim->probes->wants_detail;
}

void timer_init(Timer *timer, Sim *sim, void (*fire)(void *context), void *context);

/*
 * The earliest time at which anything but the running timer can act. Of two cards that are both due
 * now, the running one goes first, or each would wait for the other.
 */
static inline uint64_t sim_horizon_ps(const Sim *sim)
{
    const Timebase *time = sim->time;
    const Timer *next = time->next;
    if (!next) {
        return time->until_ps + 1;
    }
    if (RARELY(next->card != sim->card && next->due_ps <= time->now_ps)) {
        const Timer *own = time->heaps[sim->card];
        return time->now_ps + !(own && own->due_ps <= time->now_ps && own->turn < LAST_TURNS);
    }
    return MIN(next->due_ps + (next->turn >= LAST_TURNS), time->until_ps + 1);
}

#endif
