/* A frame limiter: it spaces the starts of frames, by a count so that fractions do not drift. */
#ifndef WORKLOADS_SCENARIO_LIMITER_H
#define WORKLOADS_SCENARIO_LIMITER_H

#include "sim/util/base.h"

typedef struct Limiter {
    double fps;      /* 0 for none */
    bool catches_up; /* else a frame that starts late starts a new schedule */
    uint64_t origin_ps, frames;
} Limiter;

static inline uint64_t limiter_interval_ps(const Limiter *limiter)
{
    return limiter->fps > 0 ? to_ps(1 / limiter->fps, PS_PER_S) : 0;
}

/* The earliest that the next frame may start. */
static inline uint64_t limiter_slot_ps(const Limiter *limiter)
{
    return limiter->origin_ps +
           (limiter->fps > 0 ? to_ps((double)limiter->frames / limiter->fps, PS_PER_S) : 0);
}

static inline void limiter_start_frame(Limiter *limiter, uint64_t now_ps)
{
    if (now_ps > limiter_slot_ps(limiter) && !limiter->catches_up) {
        limiter->origin_ps = now_ps;
        limiter->frames = 0;
    }
    limiter->frames++;
}

#endif
