/*
 * Decides whose run goes next when a channel or the link comes free, and remembers its last grants
 * so that a long wait can be explained.
 *
 * Approximated: a granted run is never overtaken, so priority ends at the controller's queues.
 */
#ifndef SIM_MEMORY_ARBITER_H
#define SIM_MEMORY_ARBITER_H

#include "sim/memory/port.h"
#include "sim/settings/table.h"

enum {
    ARBITER_MAX_PORTS = 64,
    ARBITER_HISTORY = 256,
};

typedef struct PastGrant {
    const uint64_t *accept_ps; /* identifies its channel or link */
    uint64_t done_ps;
    uint64_t refresh_ps;
    uint32_t bytes;
    MemoryClient client;
} PastGrant;

typedef struct Arbiter {
    ArbiterPolicy policy;
    MemoryPort *ports[ARBITER_MAX_PORTS];
    uint32_t port_count;
    uint64_t waiting; /* a bit for each port */
    uint64_t grants;
    PastGrant history[ARBITER_HISTORY];
} Arbiter;

/* What used a port's channel while the port was waiting. */
typedef struct ChannelHolders {
    uint64_t bytes[CLIENT_COUNT];
    uint64_t refresh_ps;
} ChannelHolders;

static inline int arbiter_rank(const Arbiter *arbiter, const MemoryPort *port, uint64_t now_ps)
{
    if (arbiter->policy == ARBITER_DEADLINE) {
        return now_ps >= port->urgent_ps;
    }
    return arbiter->policy == ARBITER_PRIORITY ? memory_clients[port->client].priority : 0;
}

/*
 * Returns the port to grant next, and when. Runs that wait for one channel all become eligible at
 * the instant when it frees, and the policy breaks the tie.
 */
static inline MemoryPort *arbiter_next(const Arbiter *arbiter, uint64_t *grant_ps)
{
    uint64_t rest = arbiter->waiting;
    if (!rest) {
        return NULL;
    }
    MemoryPort *next = arbiter->ports[__builtin_ctzll(rest)];
    uint64_t next_ps = MAX(next->run.ready_ps, *next->accept_ps);
    while (rest &= rest - 1) {
        MemoryPort *port = arbiter->ports[__builtin_ctzll(rest)];
        const uint64_t chance_ps = MAX(port->run.ready_ps, *port->accept_ps);
        if (chance_ps < next_ps) {
            next = port;
            next_ps = chance_ps;
        } else if (RARELY(chance_ps == next_ps)) {
            const int lead =
                arbiter_rank(arbiter, port, next_ps) - arbiter_rank(arbiter, next, next_ps);
            next = lead > 0 || (lead == 0 && port->last_grant < next->last_grant) ? port : next;
        }
    }
    *grant_ps = next_ps;
    return next;
}

static inline void arbiter_note_grant(Arbiter *arbiter, MemoryPort *port, const RunTiming *timing)
{
    port->last_grant = ++arbiter->grants;
    arbiter->history[arbiter->grants % ARBITER_HISTORY] = (PastGrant){
        port->accept_ps, timing->done_ps, timing->refresh_ps, port->run.bytes, port->client};
}

/* Records, in other clients' waiting ports, how long a granted run keeps its channel busy. */
static inline void arbiter_note_busy(Arbiter *arbiter, MemoryClient client, uint64_t busy_ps)
{
    for (uint64_t rest = arbiter->waiting; rest; rest &= rest - 1) {
        MemoryPort *port = arbiter->ports[__builtin_ctzll(rest)];
        if (port->client != client) {
            port->longest_busy_ps = MAX(port->longest_busy_ps, busy_ps);
        }
    }
}

/* Sums the remembered runs on the port's channel that were not done by `since_ps`. */
ChannelHolders arbiter_holders(const Arbiter *arbiter, const MemoryPort *port, uint64_t since_ps);

#endif
