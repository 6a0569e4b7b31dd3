#include "sim/sim.h"

#include <stdlib.h>

#include "sim/systemc_shim.h"

static uint64_t next_due_ps(const Sim *sim)
{
    const Timer *next = LIST_FIRST(&sim->timers, Timer, link);
    return next ? next->due_ps : NEVER_PS;
}

static bool must_stop(const Sim *sim)
{
    return sim->failed || (sim->stop.holds && sim->stop.holds(sim->stop.context));
}

static void set_time(Sim *leader, uint64_t now_ps)
{
    for (Sim *sim = leader; sim; sim = sim->next) {
        sim->now_ps = now_ps;
    }
}

static uint64_t fire_due_timers(void *context, uint64_t now_ps)
{
    Sim *sim = context;
    set_time(sim, now_ps);
    while (next_due_ps(sim) <= now_ps) {
        callback_invoke(LIST_POP(&sim->timers, Timer, link)->fire);
        if (must_stop(sim)) {
            systemc_pause(sim->kernel);
            return NEVER_PS;
        }
    }
    return next_due_ps(sim);
}

bool sim_init(Sim *sim, const Settings *settings, bool has_pixels, Error *error)
{
    *sim = (Sim){.settings = *settings, .has_pixels = has_pixels, .leader = sim};
    list_init(&sim->timers);
    list_init(&sim->probes);
    sim->kernel = systemc_create(fire_due_timers, sim);
    return sim->kernel || FAIL(error, "the SystemC kernel could not be created");
}

void sim_init_follower(Sim *sim, Sim *leader)
{
    Sim *last = leader;
    while (last->next) {
        last = last->next;
    }
    *sim = (Sim){leader->settings, leader->has_pixels, leader->now_ps, .card = last->card + 1,
                 .leader = leader};
    last->next = sim;
}

void sim_fini(Sim *sim)
{
    if (sim->kernel) {
        systemc_destroy(sim->kernel);
    }
    sim->kernel = NULL;
}

uint64_t sim_serial(const Sim *sim)
{
    return systemc_serial(sim->kernel);
}

Sim *sim_find(uint64_t serial)
{
    return systemc_find(serial);
}

bool sim_run(Sim *sim, uint64_t until_ps, Error *error)
{
    return sim_run_until(sim, (Condition){0}, until_ps, error);
}

bool sim_run_until(Sim *sim, Condition stop, uint64_t until_ps, Error *error)
{
    sim = sim->leader;
    sim->stop = stop;
    sim->until_ps = MIN(until_ps, NEVER_PS - 1);
    if (until_ps >= sim->now_ps && !must_stop(sim)) {
        if (!systemc_run(sim->kernel, next_due_ps(sim), sim->until_ps)) {
            sim_fail(sim, &(Error){"the SystemC kernel raised an error"});
        }
        set_time(sim, systemc_now_ps(sim->kernel));
    }
    if (sim->failed) {
        *error = sim->failure;
    }
    return !sim->failed;
}

void sim_fail(Sim *sim, const Error *cause)
{
    sim = sim->leader;
    if (!sim->failed) {
        sim->failed = true;
        sim->failure = *cause;
    }
}

void *sim_allocate(Sim *sim, size_t byte_count)
{
    void *block = calloc(1, byte_count);
    if (!block) {
        sim_fail(sim, &(Error){NO_MEMORY_TEXT});
    }
    return block;
}

void sim_attach_probe(Sim *sim, Probe *probe)
{
    list_append(&sim->leader->probes, &probe->link);
}

void probe_detach(Probe *probe)
{
    list_remove(&probe->link);
}

void sim_emit(Sim *sim, ProbeEvent event)
{
    event.time_ps = sim->now_ps;
    event.card = sim->card;
    LIST_FOR_EACH(Probe, probe, &sim->leader->probes, link) {
        probe->receive(probe->context, &event);
    }
}

void timer_init(Timer *timer, Sim *sim, void (*fire)(void *context), void *context)
{
    *timer = (Timer){.sim = sim, .fire = {fire, context}};
}

/* The busiest timers are those due soonest, so the search from the front is short. */
void timer_arm(Timer *timer, uint64_t due_ps)
{
    List *timers = &timer->sim->leader->timers;
    list_remove(&timer->link);
    timer->due_ps = MAX(due_ps, timer->sim->now_ps);
    LIST_FOR_EACH(Timer, other, timers, link) {
        if (other->due_ps > timer->due_ps) {
            list_insert_before(&other->link, &timer->link);
            return;
        }
    }
    list_append(timers, &timer->link);
}

void timer_arm_after(Timer *timer, uint64_t delay_ps)
{
    timer_arm(timer, timer->sim->now_ps + delay_ps);
}

void timer_arm_by(Timer *timer, uint64_t due_ps)
{
    if (!list_is_linked(&timer->link) || timer->due_ps > due_ps) {
        timer_arm(timer, due_ps);
    }
}

void timer_cancel(Timer *timer)
{
    list_remove(&timer->link);
}
