#include "sim/memory/dram_calendar.h"

#include <string.h>

void dram_calendar_init(DramCalendar *calendar, uint64_t slot_ps, DramTurnarounds turnarounds)
{
    *calendar = (DramCalendar){
        .slot_ps = slot_ps,
        .turnarounds = turnarounds,
        .train_gap_ps = slot_ps + turnarounds.switch_ps + turnarounds.write_to_rank_ps,
        .forget_ps = slot_ps + turnarounds.switch_ps + turnarounds.write_to_group_ps,
    };
}

static uint64_t turnaround_ps(const DramCalendar *calendar, DramBusOwner from, DramBusOwner to)
{
    const DramTurnarounds *times = &calendar->turnarounds;
    if (from.write == to.write) {
        return 0;
    }
    if (to.write || from.rank != to.rank) {
        return times->switch_ps;
    }
    return from.group == to.group ? times->write_to_group_ps : times->write_to_rank_ps;
}

static uint64_t rank_switch_ps(const DramCalendar *calendar, DramBusOwner from, DramBusOwner to)
{
    return !to.write && from.rank != to.rank ? calendar->turnarounds.switch_ps : 0;
}

/* How many of `bursts`, a pace apart, start before the limit. */
static uint32_t starting_before(uint64_t first_ps, uint64_t pace_ps, uint32_t bursts,
                                uint64_t limit_ps)
{
    if (first_ps + (bursts - 1) * pace_ps < limit_ps) {
        return bursts;
    }
    return first_ps < limit_ps ? (uint32_t)divide_round_up(limit_ps - first_ps, pace_ps) : 0;
}

static uint64_t share_of(uint64_t amount, uint64_t part, uint64_t whole)
{
    return (uint64_t)(int64_t)((double)(int64_t)amount * (double)(int64_t)part /
                               (double)(int64_t)whole);
}

static void forget_past_idle(DramTrain *train, uint64_t now_ps)
{
    if (train->idle_until_ps <= now_ps) {
        train->idle_ps = 0;
    } else if (train->idle_ps > 0 && train->idle_from_ps < now_ps) {
        train->idle_ps = share_of(train->idle_ps, train->idle_until_ps - now_ps,
                                  train->idle_until_ps - train->idle_from_ps);
        train->idle_from_ps = now_ps;
    }
}

/* Makes one train of two, unless their directions differ or the bus could turn round between. */
static inline bool merge_trains(const DramCalendar *calendar, DramTrain *front,
                                const DramTrain *back, uint64_t now_ps)
{
    const uint64_t gap_ps = back->start_ps - front->end_ps;
    if (front->owner.write != back->owner.write || gap_ps >= calendar->train_gap_ps) {
        return false;
    }
    const uint64_t idle_ps =
        earlier_by(gap_ps, rank_switch_ps(calendar, front->owner, back->owner)) + back->idle_ps;
    if (idle_ps > 0) {
        forget_past_idle(front, now_ps);
        front->idle_from_ps = front->idle_ps > 0 ? front->idle_from_ps : front->end_ps;
        front->idle_until_ps = back->idle_ps > 0 ? back->idle_until_ps : back->start_ps;
        front->idle_ps += idle_ps;
    }
    front->switched_ps = front->owner.rank != back->owner.rank
                             ? back->start_ps
                             : MAX(front->switched_ps, back->switched_ps);
    front->end_ps = back->end_ps;
    front->owner.rank = back->owner.rank;
    front->owner.group = back->owner.group;
    return true;
}

static void remove_train(DramCalendar *calendar, uint32_t index)
{
    DramTrain *trains = calendar->trains;
    if (index < calendar->last--) {
        memmove(&trains[index], &trains[index + 1], (calendar->last + 1 - index) * sizeof *trains);
    }
}

/*
 * Inserts a train after the one at `index`, merging it with its neighbours if it can, and returns
 * its index.
 */
static uint32_t insert(DramCalendar *calendar, uint32_t index, const DramDemand *demand,
                       uint64_t first_ps, uint32_t bursts)
{
    DramTrain *trains = calendar->trains;
    DramTrain train;
    dram_train_set(&train, calendar, demand, first_ps, bursts);
    if (!merge_trains(calendar, &trains[index], &train, demand->now_ps)) {
        if (++index <= calendar->last++) {
            memmove(&trains[index + 1], &trains[index], (calendar->last - index) * sizeof *trains);
        }
        dram_train_set(&trains[index], calendar, demand, first_ps, bursts);
    }
    if (index < calendar->last &&
        merge_trains(calendar, &trains[index], &trains[index + 1], demand->now_ps)) {
        remove_train(calendar, index + 1);
    }
    if (calendar->last == DRAM_CALENDAR_TRAINS - 1) {
        remove_train(calendar, 0);
        return index > 0 ? index - 1 : 0;
    }
    return index;
}

/* Moves bursts from what is still asked for to what is booked. */
static void take(DramDemand *rest, DramBooking *booking, uint64_t first_ps, uint64_t pace_ps,
                 uint32_t bursts)
{
    booking->first_ps = booking->bursts > 0 ? booking->first_ps : first_ps;
    booking->last_ps = first_ps + (bursts - 1) * pace_ps;
    booking->bursts += bursts;
    rest->bursts -= bursts;
    rest->ready_ps = booking->last_ps + rest->pace_ps;
}

static void book_within(const DramCalendar *calendar, DramTrain *train, DramDemand *rest,
                        DramBooking *booking)
{
    forget_past_idle(train, rest->now_ps);
    /*
     * A read among another rank's reads costs two rank switches, and among both ranks' reads it
     * costs one.
     */
    const uint64_t switches =
        train->owner.rank != rest->owner.rank ? 2 : train->switched_ps > train->idle_from_ps;
    const uint64_t cost_ps =
        calendar->slot_ps + (rest->owner.write ? 0 : switches * calendar->turnarounds.switch_ps);
    if (train->idle_ps < cost_ps) {
        return;
    }
    const uint64_t stride_ps =
        share_of(train->idle_until_ps - train->idle_from_ps, cost_ps, train->idle_ps);
    const uint64_t first_ps = MAX(rest->ready_ps, train->idle_from_ps);
    const uint64_t pace_ps = MAX(rest->pace_ps, stride_ps);
    uint32_t bursts =
        starting_before(first_ps, pace_ps, rest->bursts, MIN(rest->limit_ps, train->idle_until_ps));
    if (bursts * cost_ps > train->idle_ps) {
        bursts = (uint32_t)(train->idle_ps / cost_ps);
    }
    if (bursts > 0) {
        take(rest, booking, first_ps, pace_ps, bursts);
        train->idle_ps -= bursts * cost_ps;
        train->idle_from_ps += bursts * stride_ps;
    }
}

/* Returns the index of the train to look at next. */
static uint32_t book_after(DramCalendar *calendar, uint32_t index, DramDemand *rest,
                           DramBooking *booking)
{
    const DramTrain *before = &calendar->trains[index];
    uint64_t gap_ps = turnaround_ps(calendar, before->owner, rest->owner);
    /* With a backlog the controller can choose, and it stays with one rank. */
    if (gap_ps == 0 && rest->ready_ps + calendar->slot_ps > before->end_ps) {
        gap_ps = rank_switch_ps(calendar, before->owner, rest->owner);
    }
    const uint64_t first_ps = MAX(rest->ready_ps, before->end_ps + gap_ps);
    uint64_t limit_ps = rest->limit_ps;
    if (index < calendar->last) {
        const uint64_t clear_ps =
            calendar->slot_ps + turnaround_ps(calendar, rest->owner, before[1].owner);
        limit_ps = MIN(limit_ps, earlier_by(before[1].start_ps + 1, clear_ps));
    }
    const uint32_t bursts = starting_before(first_ps, rest->pace_ps, rest->bursts, limit_ps);
    if (bursts == 0) {
        return index + 1;
    }
    take(rest, booking, first_ps, rest->pace_ps, bursts);
    return insert(calendar, index, rest, first_ps, bursts);
}

/* Books within a train and in the gap after it. Returns the index of the train to look at next. */
static uint32_t book_at(DramCalendar *calendar, uint32_t index, DramDemand *rest,
                        DramBooking *booking)
{
    DramTrain *train = &calendar->trains[index];
    if (train->idle_ps > 0 && train->idle_until_ps > rest->ready_ps &&
        train->owner.write == rest->owner.write) {
        book_within(calendar, train, rest, booking);
    }
    return rest->bursts > 0 ? book_after(calendar, index, rest, booking) : index;
}

static NEVER_INLINE FLATTEN DramBooking book_from(DramCalendar *calendar, uint32_t index,
                                                  DramDemand rest, DramBooking booking)
{
    while (rest.bursts > 0 && index <= calendar->last) {
        index = book_at(calendar, index, &rest, &booking);
    }
    /*
     * The members are copied one by one, because a wide load straight after narrow stores stalls
     * the host.
     */
    return (DramBooking){booking.first_ps, booking.last_ps, booking.bursts};
}

DramBooking dram_calendar_search(DramCalendar *calendar, DramDemand demand)
{
    DramTrain *trains = calendar->trains;
    if (calendar->last > 1 && trains[calendar->last].start_ps <= demand.now_ps) {
        trains[0] = trains[calendar->last];
        calendar->last = 0;
    }
    uint32_t index = calendar->last;
    while (index > 0 && trains[index].start_ps > demand.ready_ps) {
        index--;
    }
    /* Most demands start at the last train, and end there. */
    DramBooking booking = {0};
    if (index == calendar->last) {
        index = book_at(calendar, index, &demand, &booking);
    }
    return RARELY(demand.bursts > 0) ? book_from(calendar, index, demand, booking) : booking;
}
