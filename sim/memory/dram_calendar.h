/*
 * The bookings of a data bus, or of a bank group's path to it. A booking is never moved, but a
 * later one may use the time that earlier ones left idle, which is how runs overtake and overlap.
 *
 * Bursts of one direction, too close for the bus to turn round between them, form a train. Of the
 * idle time inside a train only the sum is kept, and it is taken to be evenly spread.
 */
#ifndef SIM_MEMORY_DRAM_CALENDAR_H
#define SIM_MEMORY_DRAM_CALENDAR_H

#include "sim/memory/dram_device.h"

enum {
    /* When there are more trains than this, the gaps before the oldest can no longer be booked. */
    DRAM_CALENDAR_TRAINS = 32
};

/* Whose burst is on the bus. The turnaround time depends on its rank, bank group and direction. */
typedef struct DramBusOwner {
    uint32_t rank, group;
    bool write;
} DramBusOwner;

typedef struct DramTrain {
    uint64_t start_ps, end_ps;
    uint64_t idle_ps, idle_from_ps, idle_until_ps;
    uint64_t switched_ps; /* when the bus last switched from one rank to another */
    DramBusOwner owner;   /* the owner of its last burst */
} DramTrain;

typedef struct DramCalendar {
    uint64_t slot_ps; /* the time that one burst takes */
    DramTurnarounds turnarounds;
    uint64_t train_gap_ps; /* the least gap between two trains of one direction */
    uint64_t forget_ps;    /* this long after its end, a train can delay nothing */
    uint32_t last;         /* the index of the newest train */
    DramTrain trains[DRAM_CALENDAR_TRAINS];
} DramCalendar;

typedef struct DramDemand {
    uint64_t now_ps;             /* nothing will be booked before this any more */
    uint64_t ready_ps, limit_ps; /* bursts start at or after ready_ps, and before limit_ps */
    uint64_t pace_ps;            /* the least time from one burst to the next */
    uint32_t bursts;
    DramBusOwner owner;
} DramDemand;

/*
 * When the first and last bursts start. Fewer than were asked for, perhaps none, may fit before the
 * limit.
 */
typedef struct DramBooking {
    uint64_t first_ps, last_ps;
    uint32_t bursts;
} DramBooking;

void dram_calendar_init(DramCalendar *calendar, uint64_t slot_ps, DramTurnarounds turnarounds);

/* The general case of dram_calendar_book(). */
DramBooking dram_calendar_search(DramCalendar *calendar, DramDemand demand);

static ALWAYS_INLINE void dram_train_set(DramTrain *train, const DramCalendar *calendar,
                                         const DramDemand *demand, uint64_t first_ps,
                                         uint32_t bursts)
{
    train->start_ps = train->idle_from_ps = first_ps;
    train->idle_until_ps = first_ps + (bursts - 1) * demand->pace_ps;
    train->end_ps = train->idle_until_ps + calendar->slot_ps;
    train->idle_ps = (bursts - 1) * (demand->pace_ps - calendar->slot_ps);
    train->switched_ps = 0;
    train->owner.rank = demand->owner.rank;
    train->owner.group = demand->owner.group;
    train->owner.write = demand->owner.write;
}

static ALWAYS_INLINE DramBooking dram_calendar_book(DramCalendar *calendar, DramDemand demand)
{
    const uint64_t last_ps = demand.ready_ps + (demand.bursts - 1) * demand.pace_ps;
    if (calendar->trains[calendar->last].end_ps + calendar->forget_ps > demand.now_ps ||
        last_ps >= demand.limit_ps) {
        return dram_calendar_search(calendar, demand);
    }
    /* The first train only marks where the gaps begin, and any old one will do. */
    calendar->last = 1;
    dram_train_set(&calendar->trains[1], calendar, &demand, demand.ready_ps, demand.bursts);
    return (DramBooking){demand.ready_ps, last_ps, demand.bursts};
}

#endif
