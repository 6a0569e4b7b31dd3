/* The scheduler's view of a node's ring: submission, preemption and retirement. */
#ifndef DRIVER_KERNEL_NODE_H
#define DRIVER_KERNEL_NODE_H

#include "driver/kernel/scheduler.h"

static inline DmaBuffer *node_front(const Node *node)
{
    return LIST_FIRST(&node->running, DmaBuffer, link);
}

/* The buffer must be prepared, and first in its context's queue. */
void node_submit(Node *node, DmaBuffer *buffer);
void node_preempt(Node *node);

/* Records the resume point in the buffer at the front of the ring, if there is one. */
void node_note_resume(Node *node, ResumePoint resume);

/* Dates the buffers that have ended or begun. The interrupt routine calls it, ahead of the DPC. */
void node_note_interrupt(Node *node);

/* Reports a buffer that has completed or been dropped, and returns it to the pool. */
void node_release_buffer(DmaBuffer *buffer);

/* Retires what the node's fence says is done, and returns whether there was any. */
bool node_retire_completed(Node *node);

/* Returns every buffer in the ring to its context's queue, once the hardware has dropped them. */
void node_requeue(Node *node);

/* Charges the time since the last call to the time slice of the context that was running. */
void node_charge(Node *node);

#endif
