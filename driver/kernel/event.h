/* Kernel events, and waiting for the first of several. */
#ifndef DRIVER_KERNEL_EVENT_H
#define DRIVER_KERNEL_EVENT_H

#include "sim/sim.h"

enum {
    WAIT_MAX_EVENTS = 9
};

/* It stays set until it is reset. */
typedef struct Event {
    bool is_set;
    List links;
} Event;

typedef struct WaitLink {
    ListNode link;
    struct Wait *wait;
} WaitLink;

typedef struct Wait {
    Timer wake;
    WaitLink links[WAIT_MAX_EVENTS];
    bool waiting;
    uint32_t index; /* of the event that ended it */
} Wait;

void event_init(Event *event);
void event_fini(Event *event); /* whoever waits for it goes on waiting for the others */
void event_set(Event *event);

/* Ends the waits for it without setting it. */
void event_pulse(Event *event);

static inline void event_reset(Event *event)
{
    event->is_set = false;
}

/* `woken` runs from a timer of its own, after each wait that ends. */
void wait_init(Wait *wait, Sim *sim, Callback woken);

/* In place of any earlier wait. Of the events that are set already, the first wins. */
void wait_start(Wait *wait, Event *const *events, uint32_t count);
void wait_cancel(Wait *wait);

/* Advances time until the wait ends or a time comes, and says which. Not for use from a timer. */
bool wait_block(Wait *wait, uint64_t until_ps);

#endif
