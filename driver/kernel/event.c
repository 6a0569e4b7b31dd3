#include "driver/kernel/event.h"

void event_init(Event *event)
{
    event->is_set = false;
    list_init(&event->links);
}

void event_fini(Event *event)
{
    while (LIST_POP(&event->links, WaitLink, link)) {
    }
}

static void end_wait(Wait *wait, uint32_t index)
{
    wait_cancel(wait);
    wait->index = index;
    if (wait->wake.fire.function) {
        timer_arm_after(&wait->wake, 0);
    }
}

void event_pulse(Event *event)
{
    for (WaitLink *link; (link = LIST_FIRST(&event->links, WaitLink, link));) {
        end_wait(link->wait, (uint32_t)(link - link->wait->links));
    }
}

void event_set(Event *event)
{
    event->is_set = true;
    event_pulse(event);
}

void wait_init(Wait *wait, Sim *sim, Callback woken)
{
    *wait = (Wait){0};
    timer_init(&wait->wake, sim, woken.function, woken.context);
}

void wait_start(Wait *wait, Event *const *events, uint32_t count)
{
    wait_cancel(wait);
    wait->waiting = true;
    for (uint32_t i = 0; i < count && wait->waiting; i++) {
        wait->links[i].wait = wait;
        list_append(&events[i]->links, &wait->links[i].link);
        if (events[i]->is_set) {
            end_wait(wait, i);
        }
    }
}

void wait_cancel(Wait *wait)
{
    for (size_t i = 0; i < WAIT_MAX_EVENTS; i++) {
        list_remove(&wait->links[i].link);
    }
    timer_cancel(&wait->wake);
    wait->waiting = false;
}

static bool has_ended(void *context)
{
    return !((const Wait *)context)->waiting;
}

bool wait_block(Wait *wait, uint64_t until_ps)
{
    Error unused; /* a failed simulation keeps its cause for the next run */
    if (wait->waiting) {
        timebase_run_until(wait->wake.time, (Condition){has_ended, wait}, until_ps, &unused);
    }
    return !wait->waiting;
}
