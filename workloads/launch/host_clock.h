/*
 * Ties simulated time to the host's, and measures the program's own share of it. The time that the
 * layer and the simulator take is nobody's: it leaves simulated time behind, until the program next
 * waits or sleeps.
 */
#ifndef WORKLOADS_LAUNCH_HOST_CLOCK_H
#define WORKLOADS_LAUNCH_HOST_CLOCK_H

#include "sim/util/base.h"

typedef struct HostClock {
    uint64_t origin_ns; /* the host's time at simulated time 0 */
    uint64_t lost_ns;   /* how far that has had to slip */

    /* These describe the program's turn, which runs from a reply to the next request. */
    uint64_t turn_ps;    /* when it began */
    uint64_t resumed_ns; /* the same on the host; 0 once the program has paused */
    uint64_t ran_ns, asleep_ns, paused_ns;
} HostClock;

/* Makes a simulated time the host's present. */
void host_clock_start(HostClock *clock, uint64_t now_ps, uint64_t now_ns);

/* Returns how long the host has still to wait for a simulated time. If it is far past, that slips.
 */
uint64_t host_clock_lead_ns(HostClock *clock, uint64_t now_ps, uint64_t now_ns);

void host_clock_resume(HostClock *clock, uint64_t now_ps, uint64_t now_ns);

/* The simulated time that a running program has certainly reached. */
uint64_t host_clock_reach_ps(HostClock *clock, uint64_t now_ns);

/* Ends the turn, if it has not ended. The program's figures are trusted only within reason. */
void host_clock_pause(HostClock *clock, uint64_t sent_ns, uint64_t asleep_ns, uint64_t now_ns);

typedef struct Turn {
    uint64_t cpu_ps;
    uint64_t until_ps; /* 0 unless it slept to keep a pace of its own */
} Turn;

/*
 * A program that the display holds back sleeps only to wait for its own threads, so all of its turn
 * counts as CPU time. One that `sets_its_pace` sleeps until a time, which no what-if will move.
 */
Turn host_clock_turn(const HostClock *clock, bool sets_its_pace);

enum {
    PACE_FRAMES = 5
};

/* The frame time of a program that sleeps between frames, which it does not state. */
typedef struct OwnPace {
    uint64_t presented_ps, intervals_ps[PACE_FRAMES];
    uint64_t count;
    bool has_slept; /* since its last Present */
} OwnPace;

/* Notes a Present. Returns the median of the last intervals, or 0 unless the program has slept. */
uint64_t own_pace_add(OwnPace *pace, uint64_t presented_ps);

/* Simulated times as the program's clock has them, and back. The second is never negative. */
uint64_t host_clock_to_ns(const HostClock *clock, uint64_t time_ps);
uint64_t host_clock_to_ps(const HostClock *clock, uint64_t time_ns);

#endif
