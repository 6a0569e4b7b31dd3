#include "sim/memory/dram_banks.h"

#include <stdlib.h>

/* An access on its way through a bank. Rare cases take a copy, so that it can stay in registers. */
typedef struct BankJob {
    DramBanks *banks;
    DramBank *bank;
    DramActivateRequest request;
    uint32_t row;
    uint32_t bursts; /* still to be served */
} BankJob;

bool dram_banks_init(DramBanks *banks, const DramDevice *device)
{
    const size_t bank_count = (size_t)1 << device->bank_bits;
    const size_t group_count = (size_t)device->ranks * (device->group_mask + 1);
    const bool groups_limit = device->group_slot_ps > device->slot_ps;
    uint32_t ring = 2;
    while (ring <= device->bank_queue) {
        ring *= 2;
    }
    *banks = (DramBanks){
        .device = *device,
        .banks = calloc(bank_count, sizeof(DramBank)),
        .visits = calloc(bank_count * ring, sizeof(DramVisit)),
        .visit_mask = ring - 1,
        .groups = groups_limit ? calloc(group_count, sizeof(DramCalendar)) : NULL,
    };
    if (!banks->banks || !banks->visits || (groups_limit && !banks->groups)) {
        return false;
    }
    for (size_t i = 0; i < bank_count; i++) {
        banks->banks[i].earlier = &banks->visits[i * ring];
        banks->banks[i].latest.row = UINT32_MAX; /* no row is open */
    }
    for (size_t i = 0; groups_limit && i < group_count; i++) {
        dram_calendar_init(&banks->groups[i], device->group_slot_ps, (DramTurnarounds){0});
    }
    dram_calendar_init(&banks->bus, device->slot_ps, device->turnarounds);
    return true;
}

void dram_banks_fini(DramBanks *banks)
{
    free(banks->groups);
    free(banks->visits);
    free(banks->banks);
}

/* Age 0 is the latest. */
static DramVisit *visit_at(const DramBanks *banks, DramBank *bank, uint32_t age)
{
    return age == 0 ? &bank->latest : &bank->earlier[(bank->ring_end - age) & banks->visit_mask];
}

/* When, from now_ps on, no more than `bursts` are left in a bank's queue. */
static inline uint64_t drained_to_ps(const DramBanks *banks, DramBank *bank, uint32_t bursts,
                                     uint64_t now_ps)
{
    for (uint32_t age = 0; age < bank->visit_count; age++) {
        const DramVisit *visit = visit_at(banks, bank, age);
        if (visit->bursts > bursts || visit->last_ps <= now_ps) {
            return MAX(now_ps, earlier_by(visit->last_ps, bursts * banks->device.group_slot_ps));
        }
        bursts -= visit->bursts;
    }
    return now_ps;
}

/* While two ranks' short reads alternate, a group's turn comes only after a switch there and back.
 */
static ALWAYS_INLINE uint64_t group_pace_ps(const BankJob *job)
{
    const DramDevice *device = job->request.device;
    const DramCalendar *bus = &job->banks->bus;
    const bool alternating = !job->request.owner.write && job->bursts <= device->bank_queue &&
                             bus->trains[bus->last].switched_ps > job->request.now_ps;
    const uint64_t round_ps = 2 * (device->slot_ps + device->turnarounds.switch_ps);
    return alternating ? MAX(device->group_slot_ps, round_ps) : device->group_slot_ps;
}

/* Books commands from ready_ps on, and before limit_ps, with the bank group and the bus. */
static ALWAYS_INLINE DramBooking book(const BankJob *job, uint64_t ready_ps, uint64_t limit_ps)
{
    const DramDevice *device = job->request.device;
    const DramBusOwner *owner = &job->request.owner;
    DramDemand demand = {.now_ps = job->request.now_ps,
                         .ready_ps = ready_ps,
                         .limit_ps = limit_ps,
                         .pace_ps = device->group_slot_ps,
                         .bursts = job->bursts,
                         .owner = {owner->rank, owner->group, owner->write}};
    DramBooking group = {0};
    if (job->banks->groups) {
        DramCalendar *calendar =
            &job->banks->groups[owner->rank * (device->group_mask + 1) + owner->group];
        demand.pace_ps = calendar->slot_ps = group_pace_ps(job);
        group = dram_calendar_book(calendar, demand);
        if (group.bursts == 0) {
            return group;
        }
        demand.ready_ps = group.first_ps;
        demand.bursts = group.bursts;
    }
    const uint64_t data_ps = device->directions[job->request.owner.write].data_ps;
    demand.ready_ps += data_ps;
    demand.limit_ps += data_ps;
    const DramBooking bus = dram_calendar_book(&job->banks->bus, demand);
    return (DramBooking){bus.first_ps - data_ps, MAX(bus.last_ps - data_ps, group.last_ps),
                         bus.bursts};
}

static inline void extend(const DramDevice *device, DramVisit *visit, uint32_t bursts,
                          uint64_t last_ps)
{
    visit->last_ps = last_ps;
    visit->close_ps = MAX(visit->close_ps, last_ps + device->directions[visit->write].precharge_ps);
    visit->bursts += bursts;
    visit->row_bursts = MIN(visit->row_bursts + bursts, device->row_hit_cap);
}

/* The age of an earlier visit whose row the job reaches before it closes, or 0. */
static inline uint32_t visit_to_join(const BankJob *job, uint64_t queued_ps)
{
    const DramDevice *device = job->request.device;
    DramBank *bank = job->bank;
    if (bank->latest.row == job->row || bank->latest.close_ps < queued_ps) {
        return 0;
    }
    for (uint32_t age = 1; age < bank->visit_count; age++) {
        const DramVisit *visit = visit_at(job->banks, bank, age);
        if (visit->close_ps < queued_ps) {
            return 0;
        }
        if (visit->row == job->row) {
            const bool holds_row = visit->row_bursts < device->row_hit_cap ||
                                   visit->last_ps + device->group_slot_ps < visit->close_ps;
            const uint64_t end_ps = bank->latest.last_ps + job->bursts * device->group_slot_ps;
            const bool meets_refresh =
                end_ps >= bank->refresh_ps ||
                visit->last_ps + device->refresh_interval_ps < bank->refresh_ps;
            return holds_row && !meets_refresh ? age : 0;
        }
    }
    return 0;
}

/* Delays the latest `count` visits. */
static void delay_visits(const BankJob *job, uint32_t count, uint64_t delay_ps)
{
    for (uint32_t age = 0; age < count; age++) {
        DramVisit *visit = visit_at(job->banks, job->bank, age);
        visit->last_ps += delay_ps;
        visit->close_ps += delay_ps;
    }
}

/*
 * Lets row hits overtake the visits after the one that they join. Those visits already have their
 * times and their place on the bus, so the hits book the bus time that the delay adds at the end.
 */
static NEVER_INLINE DramBooking overtake(BankJob job, uint32_t age, uint64_t queued_ps)
{
    DramVisit *visit = visit_at(job.banks, job.bank, age);
    DramVisit *latest = &job.bank->latest;
    const uint64_t pace_ps = job.request.device->group_slot_ps;
    const uint64_t span_ps = (job.bursts - 1) * pace_ps;
    const uint64_t close_ps = visit->close_ps;
    const uint64_t first_ps = MAX(queued_ps, visit->last_ps + pace_ps);
    visit->write = job.request.owner.write;
    extend(job.request.device, visit, job.bursts, first_ps + span_ps);
    delay_visits(&job, age, visit->close_ps - close_ps);

    const uint64_t ready_ps = (visit->close_ps > close_ps ? latest : visit)->last_ps - span_ps;
    const uint64_t booked_ps = book(&job, ready_ps, NEVER_PS / 2).last_ps;
    extend(job.request.device, latest, 0, MAX(latest->last_ps, booked_ps));
    job.banks->row_hit_bursts += job.bursts;
    return (DramBooking){first_ps, visit->last_ps, job.bursts};
}

/* Serves as many of the job's bursts as fit before the next refresh. */
static ALWAYS_INLINE DramBooking visit_row(const BankJob *job, uint64_t queued_ps)
{
    const DramDevice *device = job->request.device;
    DramBank *bank = job->bank;
    const DramVisit *latest = &bank->latest;
    DramVisit visit = {.close_ps = latest->close_ps,
                       .row = job->row,
                       .row_bursts = latest->row_bursts,
                       .write = job->request.owner.write};
    uint64_t ready_ps = MAX(queued_ps, latest->last_ps + device->group_slot_ps);
    const bool hit = latest->row == job->row && ready_ps < bank->refresh_ps;
    if (!hit) {
        const uint64_t activate_ps =
            dram_activate(&job->request, latest->close_ps,
                          latest->row == job->row ? ready_ps : queued_ps, &bank->refresh_ps);
        ready_ps = activate_ps + device->directions[job->request.owner.write].activate_ps;
        visit.close_ps = activate_ps + device->row_active_ps;
        visit.row_bursts = 0;
    }
    const DramBooking booking = book(job, ready_ps, bank->refresh_ps);
    if (booking.bursts > 0) {
        extend(device, &visit, booking.bursts, booking.last_ps);
        job->banks->row_hit_bursts += booking.bursts - !hit;
        if (latest->close_ps <= job->request.now_ps) {
            bank->visit_count = 1;
        } else {
            bank->earlier[bank->ring_end++ & job->banks->visit_mask] = *latest;
            bank->visit_count = MIN(bank->visit_count, job->banks->visit_mask) + 1;
        }
        bank->latest = visit;
        if (RARELY(device->closes_pages)) {
            bank->latest.row = UINT32_MAX;
        }
    }
    return booking;
}

/*
 * Writes that skip the reads before them pay neither for turning the bus round nor for opening
 * their row again, so they are timed as more of those reads.
 */
static ALWAYS_INLINE void note_write(BankJob *job, bool skips_reads)
{
    const uint32_t row = job->row;
    if (skips_reads) {
        job->request.owner.write = false;
        job->row = row == job->bank->written_row && !job->request.device->closes_pages
                       ? job->bank->latest.row
                       : row;
    }
    job->bank->written_row = row;
}

static ALWAYS_INLINE uint64_t pass_gate_ps(const DramGate *gate, uint64_t time_ps)
{
    return time_ps < gate->shut_from_ps ? time_ps : MAX(time_ps, gate->shut_until_ps);
}

static BankJob job_for(DramBanks *banks, const DramAccess *access, const DramGate *gate)
{
    const DramDevice *device = &banks->device;
    const uint32_t rank = access->bank >> device->rank_shift;
    return (BankJob){
        .banks = banks,
        .bank = &banks->banks[access->bank],
        .request = {device,
                    &banks->ranks,
                    &banks->ranks.each[rank],
                    {rank, access->bank & device->group_mask, access->write},
                    gate->now_ps,
                    gate->from_ps},
        .row = access->row,
        .bursts = access->bursts,
    };
}

/* Serves the rest of a job that a refresh cut short, in as many visits as it takes. */
static NEVER_INLINE FLATTEN DramBooking visit_after_refresh(BankJob job, DramBooking booked)
{
    for (job.bursts -= booked.bursts; job.bursts > 0;) {
        const DramBooking booking = visit_row(&job, job.bank->refresh_ps);
        booked.first_ps = booked.bursts > 0 ? booked.first_ps : booking.first_ps;
        booked.last_ps = booking.last_ps;
        booked.bursts += booking.bursts;
        job.bursts -= booking.bursts;
    }
    return booked;
}

void dram_bank_serve(DramBanks *banks, const DramAccess *access, const DramGate *gate,
                     DramService *service)
{
    const DramDevice *device = &banks->device;
    BankJob job = job_for(banks, access, gate);
    if (job.bank->latest.last_ps < job.request.rank->sleep.slept_ps) {
        job.bank->refresh_ps = 0; /* sleep has closed its row, as a refresh does */
    }
    if (access->write) {
        note_write(&job, gate->skips_reads);
    }
    /* Usually the bank's queue is empty, so there is nothing to wait for or to overtake. */
    const bool busy = job.bank->latest.close_ps > gate->now_ps;
    const uint64_t move_ps = pass_gate_ps(
        gate, busy ? drained_to_ps(banks, job.bank, device->bank_queue - 1, gate->from_ps)
                   : gate->from_ps);
    const uint64_t queued_ps = move_ps + device->cycle_ps;
    const uint32_t age = busy ? visit_to_join(&job, queued_ps) : 0;
    DramBooking booking =
        RARELY(age > 0) ? overtake(job, age, queued_ps) : visit_row(&job, queued_ps);
    const bool cut_short = booking.bursts < job.bursts;
    if (RARELY(cut_short)) {
        booking = visit_after_refresh(job, booking);
    }

    /*
     * The last burst moves once the bank's queue has room. With no other job there, that time has a
     * closed form.
     */
    uint64_t moved_ps = move_ps + (job.bursts - 1) * device->cycle_ps;
    if (busy || cut_short) {
        moved_ps = drained_to_ps(banks, job.bank, device->bank_queue, moved_ps);
    } else if (job.bursts > device->bank_queue) {
        moved_ps = MAX(moved_ps, booking.last_ps - device->bank_queue * device->group_slot_ps);
    }
    DramSleep *sleep = &job.request.rank->sleep;
    sleep->idle_from_ps =
        MAX(sleep->idle_from_ps, job.bank->latest.last_ps + device->sleep.tail_ps[access->write]);
    banks->idle_ps = MAX(banks->idle_ps, job.bank->latest.last_ps);
    *service = (DramService){
        {move_ps, moved_ps, device->group_slot_ps, job.bursts}, booking.first_ps, booking.last_ps};
}

void dram_lanes_serve(DramBanks *banks, const DramAccess *access, const DramGate *gate,
                      DramService *service)
{
    const DramDevice *device = &banks->device;
    const uint32_t lanes = device->lane_mask + 1;
    *service = (DramService){{NEVER_PS, 0, device->slot_ps, access->bursts}, NEVER_PS, 0};
    for (uint32_t lane = 0; lane < MIN(lanes, access->bursts); lane++) {
        DramAccess part = *access;
        part.bank = dram_bank_after(device, access->bank, lane);
        part.bursts = (access->bursts - lane + lanes - 1) >> device->lane_bits;
        DramService served = {0};
        dram_bank_serve(banks, &part, gate, &served);
        service->moves.first_ps = MIN(service->moves.first_ps, served.moves.first_ps);
        service->moves.last_ps = MAX(service->moves.last_ps, served.moves.last_ps);
        service->first_ps = MIN(service->first_ps, served.first_ps);
        service->last_ps = MAX(service->last_ps, served.last_ps);
    }
}
