#include "sim/sim.h"

#include <stdlib.h>
#include <string.h>

#include "sim/systemc_shim.h"

static uint64_t next_due_ps(const Sim *sim)
{
    const Timer *next = LIST_FIRST(&sim->timers, Timer, link);
    return next ? next->due_ps : NEVER_PS;
}

static bool must_stop(const Sim *sim)
{
    return sim->failed || sim->ended || (sim->stop.holds && sim->stop.holds(sim->stop.context));
}

static bool pause_was_asked(const Sim *sim)
{
    return sim->pause_ps == 0;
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
        if (must_stop(sim) || pause_was_asked(sim)) {
            systemc_pause(sim->kernel);
            return NEVER_PS;
        }
    }
    return next_due_ps(sim);
}

bool sim_init(Sim *sim, const Settings *settings, bool has_pixels, Error *error)
{
    *sim =
        (Sim){.settings = *settings, .has_pixels = has_pixels, .leader = sim, .end_ps = NEVER_PS};
    list_init(&sim->streams);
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
        while (!list_is_empty(&sim->streams)) {
            free(LIST_POP(&sim->streams, StreamInfo, link));
        }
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

/* To the next pause at most. Returns whether every timer up to `until_ps` has run. */
static bool run_slice(Sim *sim, uint64_t until_ps)
{
    if (sim->pause_ps <= sim->now_ps) {
        sim->pause_ps = sim->pacer.pause ? sim->pacer.pause(sim->pacer.context) : NEVER_PS;
    }
    sim->until_ps = MAX(MIN(until_ps, MIN(sim->pause_ps, sim->end_ps)), sim->now_ps);
    if (!systemc_run(sim->kernel, next_due_ps(sim), sim->until_ps)) {
        sim_fail(sim, &(Error){"the SystemC kernel raised an error"});
    }
    set_time(sim, systemc_now_ps(sim->kernel));
    const bool drained = next_due_ps(sim) > sim->now_ps;
    sim->ended |=
        drained && sim->now_ps >= sim->end_ps && sim->now_ps < until_ps && !must_stop(sim);
    return drained && sim->now_ps == until_ps;
}

bool sim_run_until(Sim *sim, Condition stop, uint64_t until_ps, Error *error)
{
    sim = sim->leader;
    sim->stop = stop;
    until_ps = MIN(until_ps, NEVER_PS - 1);
    for (bool reached = until_ps < sim->now_ps; !reached && !must_stop(sim);) {
        reached = run_slice(sim, until_ps);
    }
    if (sim->failed) {
        *error = sim->failure;
        return false;
    }
    return !sim->ended || FAIL(error, "the run has ended");
}

void sim_end_at(Sim *sim, uint64_t end_ps)
{
    sim = sim->leader;
    sim->end_ps = MIN(sim->end_ps, end_ps);
    sim->until_ps = MIN(sim->until_ps, end_ps);
    sim_pause_soon(sim);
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

StreamInfo *sim_add_stream(Sim *sim, const StreamInfo *stream)
{
    const size_t name_bytes = strlen(stream->application) + 1;
    const size_t runtime_bytes = strlen(stream->runtime) + 1;
    StreamInfo *copy = malloc(sizeof *copy + name_bytes + runtime_bytes);
    if (copy) {
        char *names = (char *)(copy + 1);
        *copy = *stream;
        copy->index = sim->leader->stream_count++;
        copy->application = memcpy(names, stream->application, name_bytes);
        copy->runtime = memcpy(names + name_bytes, stream->runtime, runtime_bytes);
        list_append(&sim->leader->streams, &copy->link);
    }
    return copy;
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
static void insert(Timer *timer, uint64_t due_ps, bool first)
{
    List *timers = &timer->sim->leader->timers;
    list_remove(&timer->link);
    timer->due_ps = MAX(due_ps, timer->sim->now_ps);
    LIST_FOR_EACH(Timer, other, timers, link) {
        if (other->due_ps > timer->due_ps || (first && other->due_ps == timer->due_ps)) {
            list_insert_before(&other->link, &timer->link);
            return;
        }
    }
    list_append(timers, &timer->link);
}

void timer_arm(Timer *timer, uint64_t due_ps)
{
    insert(timer, due_ps, false);
}

void timer_arm_first(Timer *timer, uint64_t due_ps)
{
    insert(timer, due_ps, true);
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
