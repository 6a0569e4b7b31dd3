#include "sim/timebase.h"

#include "sim/systemc_shim.h"

static uint64_t next_due_ps(const Timebase *time)
{
    const Timer *next = LIST_FIRST(&time->timers, Timer, link);
    return next ? next->due_ps : NEVER_PS;
}

static bool must_stop(const Timebase *time)
{
    return time->failed || time->ended ||
           (time->stop.holds && time->stop.holds(time->stop.context));
}

static bool pause_was_asked(const Timebase *time)
{
    return time->pause_ps == 0;
}

static uint64_t fire_due_timers(void *context, uint64_t now_ps)
{
    Timebase *time = context;
    time->now_ps = now_ps;
    while (next_due_ps(time) <= now_ps) {
        callback_invoke(LIST_POP(&time->timers, Timer, link)->fire);
        if (must_stop(time) || pause_was_asked(time)) {
            systemc_pause(time->kernel);
            return NEVER_PS;
        }
    }
    return next_due_ps(time);
}

bool timebase_init(Timebase *time, Error *error)
{
    *time = (Timebase){.end_ps = NEVER_PS};
    list_init(&time->timers);
    time->kernel = systemc_create(fire_due_timers, time);
    return time->kernel || FAIL(error, "the SystemC kernel could not be created");
}

void timebase_fini(Timebase *time)
{
    systemc_destroy(time->kernel);
    time->kernel = NULL;
}

bool timebase_run(Timebase *time, uint64_t until_ps, Error *error)
{
    return timebase_run_until(time, (Condition){0}, until_ps, error);
}

/* Runs until the next pause at most, and returns whether every timer up to `until_ps` has run. */
static bool run_slice(Timebase *time, uint64_t until_ps)
{
    if (time->pause_ps <= time->now_ps) {
        time->pause_ps = time->pacer.pause ? time->pacer.pause(time->pacer.context) : NEVER_PS;
    }
    time->until_ps = MAX(MIN(until_ps, MIN(time->pause_ps, time->end_ps)), time->now_ps);
    if (!systemc_run(time->kernel, next_due_ps(time), time->until_ps)) {
        timebase_fail(time, &(Error){"the SystemC kernel raised an error"});
    }
    time->now_ps = systemc_now_ps(time->kernel);
    const bool drained = next_due_ps(time) > time->now_ps;
    time->ended |=
        drained && time->now_ps >= time->end_ps && time->now_ps < until_ps && !must_stop(time);
    return drained && time->now_ps == until_ps;
}

bool timebase_run_until(Timebase *time, Condition stop, uint64_t until_ps, Error *error)
{
    time->stop = stop;
    until_ps = MIN(until_ps, NEVER_PS - 1);
    for (bool reached = until_ps < time->now_ps; !reached && !must_stop(time);) {
        reached = run_slice(time, until_ps);
    }
    if (time->failed) {
        *error = time->failure;
        return false;
    }
    return !time->ended || FAIL(error, "the run has ended");
}

void timebase_end_at(Timebase *time, uint64_t end_ps)
{
    time->end_ps = MIN(time->end_ps, end_ps);
    time->until_ps = MIN(time->until_ps, end_ps);
    timebase_pause_soon(time);
}

void timebase_fail(Timebase *time, const Error *cause)
{
    if (!time->failed) {
        time->failed = true;
        time->failure = *cause;
    }
}

typedef enum TimerOrder {
    ORDER_FIRST,
    ORDER_IN_TURN,
    ORDER_LAST,
} TimerOrder;

/* The busiest timers are those due soonest, so the search from the front is short. */
static void insert(Timer *timer, uint64_t due_ps, TimerOrder order)
{
    List *timers = &timer->time->timers;
    list_remove(&timer->link);
    timer->due_ps = MAX(due_ps, timer->time->now_ps);
    timer->is_last = order == ORDER_LAST;
    LIST_FOR_EACH(Timer, other, timers, link) {
        if (other->due_ps > timer->due_ps ||
            (other->due_ps == timer->due_ps &&
             (order == ORDER_FIRST || (order == ORDER_IN_TURN && other->is_last)))) {
            list_insert_before(&other->link, &timer->link);
            return;
        }
    }
    list_append(timers, &timer->link);
}

void timer_arm(Timer *timer, uint64_t due_ps)
{
    insert(timer, due_ps, ORDER_IN_TURN);
}

void timer_arm_first(Timer *timer, uint64_t due_ps)
{
    insert(timer, due_ps, ORDER_FIRST);
}

void timer_arm_last(Timer *timer, uint64_t due_ps)
{
    insert(timer, due_ps, ORDER_LAST);
}

void timer_arm_after(Timer *timer, uint64_t delay_ps)
{
    timer_arm(timer, timer->time->now_ps + delay_ps);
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

void timebase_cancel_timers(Timebase *time, uint32_t card)
{
    LIST_FOR_EACH_SAFE(Timer, timer, &time->timers, link) {
        if (timer->card == card) {
            timer_cancel(timer);
        }
    }
}
