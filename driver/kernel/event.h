/* Kernel events, after KEVENT. Operations wait for them; see operation.h. */
#ifndef DRIVER_KERNEL_EVENT_H
#define DRIVER_KERNEL_EVENT_H

#include "sim/util/list.h"

/* All zeros is an event that is not set. Once it is set, it stays so until it is reset. */
typedef struct Event {
    bool is_set;
    List wait_blocks;
} Event;

/* One operation's wait for one event, after KWAIT_BLOCK. */
typedef struct WaitBlock {
    ListNode link;
    void (*signal)(struct WaitBlock *block);
    void *context;
} WaitBlock;

/* An operation that waits for the event goes on waiting for its others. */
void event_fini(Event *event);

void event_add_wait_block(Event *event, WaitBlock *block);
void event_set(Event *event);

/* Signals the operations that wait for the event, without setting it. */
void event_pulse(Event *event);

static inline void event_reset(Event *event)
{
    event->is_set = false;
}

#endif
