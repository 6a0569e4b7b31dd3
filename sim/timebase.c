#include "sim/timebase.h"

#include "sim/systemc_shim.h"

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
    while (timebase_next_due_ps(time) <= now_ps) {
        Timer *timer = time->next;
        timer_cancel(timer);
        callback_invoke(timer->fire);
        if (must_stop(time) || pause_was_asked(time)) {
            systemc_pause(time->kernel);
            return NEVER_PS;
        }
    }
    return timebase_next_due_ps(time);
}

bool timebase_init(Timebase *time, Error *error)
{
    *time = (Timebase){.end_ps = NEVER_PS};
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
    if (!systemc_run(time->kernel, timebase_next_due_ps(time), time->until_ps)) {
        timebase_fail(time, &(Error){"the SystemC kernel raised an error"});
    }
    time->now_ps = systemc_now_ps(time->kernel);
    const bool drained = timebase_next_due_ps(time) > time->now_ps;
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

void timebase_init_hosted(Timebase *time)
{
    *time = (Timebase){.end_ps = NEVER_PS};
}

void timebase_follow(Timebase *time, uint64_t now_ps)
{
    time->now_ps = time->until_ps = MAX(time->now_ps, MIN(now_ps, timebase_next_due_ps(time)));
}

void timebase_fire_next(Timebase *time)
{
    Timer *timer = time->next;
    timebase_follow(time, timer->due_ps);
    timer_cancel(timer);
    callback_invoke(timer->fire);
}

static bool fires_before(const Timer *a, const Timer *b)
{
    return a->due_ps != b->due_ps ? a->due_ps < b->due_ps : a->turn < b->turn;
}

static void hang(Timer **link, Timer *timer)
{
    *link = timer;
    if (timer) {
        timer->link = link;
    }
}

/* These are skew heaps: swapping the children on the way down keeps the way short on average. */
static void merge(Timer **link, Timer *a, Timer *b)
{
    while (a && b) {
        Timer *top = fires_before(a, b) ? a : b;
        b = top == a ? b : a;
        a = top->right;
        hang(link, top);
        hang(&top->right, top->left);
        link = &top->left;
    }
    hang(link, a ? a : b);
}

static void insert(Timer *timer, uint64_t due_ps, int64_t turn)
{
    Timebase *time = timer->time;
    Timer **heap = &time->heaps[timer->card];
    timer_cancel(timer);
    timer->due_ps = MAX(due_ps, time->now_ps);
    timer->turn = turn;
    merge(heap, *heap, timer);
    time->next = !time->next || fires_before(timer, time->next) ? timer : time->next;
}

void timer_arm(Timer *timer, uint64_t due_ps)
{
    insert(timer, due_ps, ++timer->time->armed_count);
}

void timer_arm_first(Timer *timer, uint64_t due_ps)
{
    insert(timer, due_ps, -++timer->time->armed_count);
}

void timer_arm_last(Timer *timer, uint64_t due_ps)
{
    insert(timer, due_ps, LAST_TURNS + ++timer->time->armed_count);
}

void timer_arm_after(Timer *timer, uint64_t delay_ps)
{
    timer_arm(timer, timer->time->now_ps + delay_ps);
}

void timer_arm_by(Timer *timer, uint64_t due_ps)
{
    if (!timer_is_armed(timer) || timer->due_ps > due_ps) {
        timer_arm(timer, due_ps);
    }
}

void timer_cancel(Timer *timer)
{
    Timebase *time = timer->time;
    if (!timer_is_armed(timer)) {
        return;
    }
    merge(timer->link, timer->left, timer->right);
    timer->link = NULL;
    timer->left = timer->right = NULL;
    time->next = NULL;
    for (Timer **top = time->heaps; top < time->heaps + MAX_CARDS; top++) {
        time->next = *top && (!time->next || fires_before(*top, time->next)) ? *top : time->next;
    }
}

void timebase_cancel_timers(Timebase *time, uint32_t card)
{
    while (time->heaps[card]) {
        timer_cancel(time->heaps[card]);
    }
}
