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
    uint64_t refresh_ps, wake_ps;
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
    uint64_t refresh_ps, wake_ps;
} ChannelHolders;

static inline int arbiter_rank(const Arbiter *arbiter, const MemoryPort *port, uint64_t now_ps)
{
    if (arbiter->policy == ARBITER_DEADLINE) {
        return now_ps >= port->urgent_ps;
    }
    return arbiter->policy == ARBITER_PRIORITY ? memory_clients[port->client].priority : 0;
}

/* Ports that share a limit on their requests are one master, and share its turn. */
static inline bool waited_longer(const MemoryPort *a, const MemoryPort *b)
{
    const uint64_t a_turn = a->requester->outstanding ? a->requester->last_grant : a->last_grant;
    const uint64_t b_turn = b->requester->outstanding ? b->requester->last_grant : b->last_grant;
    return a_turn != b_turn ? a_turn < b_turn : a->last_grant < b->last_grant;
}

static inline uint64_t port_chance_ps(const MemoryPort *port)
{
    return MAX(MAX(port->run.ready_ps, port->requester->free_ps), *port->accept_ps);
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
    uint64_t next_ps = port_chance_ps(next);
    while (rest &= rest - 1) {
        MemoryPort *port = arbiter->ports[__builtin_ctzll(rest)];
        const uint64_t chance_ps = port_chance_ps(port);
        if (chance_ps < next_ps) {
            next = port;
            next_ps = chance_ps;
        } else if (RARELY(chance_ps == next_ps)) {
            const int lead =
                arbiter_rank(arbiter, port, next_ps) - arbiter_rank(arbiter, next, next_ps);
            next = lead > 0 || (lead == 0 && waited_longer(port, next)) ? port : next;
        }
    }
    *grant_ps = next_ps;
    return next;
}

static inline void arbiter_note_grant(Arbiter *arbiter, MemoryPort *port, const RunTiming *timing)
{
    port->last_grant = port->requester->last_grant = ++arbiter->grants;
    arbiter->history[arbiter->grants % ARBITER_HISTORY] =
        (PastGrant){port->accept_ps, timing->done_ps, timing->refresh_ps,
                    timing->wake_ps, port->run.bytes, port->client};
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
