/*
 * The link to system memory: a pipeline with a bandwidth and a latency.
 * Both directions share the bandwidth, and the DRAM at the far end is taken to keep up.
 */
#ifndef SIM_MEMORY_LINK_H
#define SIM_MEMORY_LINK_H

#include "sim/clock.h"
#include "sim/memory/run.h"
#include "sim/settings/settings.h"

typedef struct Link {
    Clock byte_clock;
    uint64_t latency_ps;
    uint64_t accept_ps;
} Link;

static inline Link link_from_settings(const Settings *settings)
{
    return (Link){
        .byte_clock = clock_at_mhz(settings->link_gb_s * 1000),
        .latency_ps = to_ps(settings->link_latency_ns, PS_PER_NS),
    };
}

static inline RunTiming link_serve(Link *link, uint32_t bytes, uint64_t grant_ps)
{
    link->accept_ps = grant_ps + clock_span_ps(link->byte_clock, bytes);
    return (RunTiming){grant_ps, grant_ps + link->latency_ps,
                       .done_ps = link->accept_ps + link->latency_ps};
}

#endif
