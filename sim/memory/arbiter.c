#include "sim/memory/arbiter.h"

const ClientInfo memory_clients[CLIENT_COUNT] = {
#define X(id, name, priority, meaning) {name, priority, meaning},
    MEMORY_CLIENTS(X)
#undef X
};

ChannelHolders arbiter_holders(const Arbiter *arbiter, const MemoryPort *port, uint64_t since_ps)
{
    ChannelHolders holders = {0};
    for (size_t i = 0; i < ARBITER_HISTORY; i++) {
        const PastGrant *grant = &arbiter->history[i];
        if (grant->accept_ps == port->accept_ps && grant->done_ps > since_ps) {
            holders.bytes[grant->client] += grant->bytes;
            /* Runs that met the same refresh each report it, so the times must not be added. */
            holders.refresh_ps = MAX(holders.refresh_ps, grant->refresh_ps);
            holders.wake_ps = MAX(holders.wake_ps, grant->wake_ps);
        }
    }
    return holders;
}
