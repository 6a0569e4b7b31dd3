/* A node's ring as the scheduler knows it: what goes in, and what comes back. */
#ifndef DRIVER_KERNEL_NODE_H
#define DRIVER_KERNEL_NODE_H

#include "driver/kernel/scheduler.h"

static inline DmaBuffer *node_front(const Node *node)
{
    return LIST_FIRST(&node->running, DmaBuffer, link);
}

/* The buffer is prepared, and first in its context's queue. */
void node_submit(Node *node, DmaBuffer *buffer);
void node_preempt(Node *node);

/* Tells the buffer at the front, if there is one, where it was preempted. */
void node_note_resume(Node *node, ResumePoint resume);

/* Retires what the node's fence says is done, and returns whether there was any. */
bool node_retire_completed(Node *node);

/* Once the hardware has dropped the ring: gives each context its buffers back. */
void node_requeue(Node *node);

/* Counts the time since the last call against the slice of whoever was at the front. */
void node_charge(Node *node);

#endif
