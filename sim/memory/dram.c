/* The controller's front end: the read queue, the write buffer, and when each feeds the banks. */
#include "sim/memory/dram.h"

#include <stdlib.h>

static uint32_t channel_count(const Dram *dram)
{
    return dram->channels ? dram->device.channels : 0;
}

static bool channel_init(DramChannel *channel, const DramDevice *device, const Settings *settings)
{
    channel->posted.accesses = calloc(settings->dram_write_buffer, sizeof(DramAccess));
    return channel->posted.accesses &&
           dram_queue_init(&channel->reads, settings->dram_read_queue) &&
           dram_queue_init(&channel->writes, settings->dram_write_buffer) &&
           dram_banks_init(&channel->banks, device);
}

bool dram_init(Dram *dram, const Settings *settings, Error *error)
{
    *dram = (Dram){dram_device(settings),
                   .channels = calloc(settings->dram_channels, sizeof(DramChannel))};
    bool allocated = dram->channels != NULL;
    for (uint32_t i = 0; allocated && i < settings->dram_channels; i++) {
        allocated = channel_init(&dram->channels[i], &dram->device, settings);
    }
    if (!allocated) {
        dram_fini(dram);
        return FAIL_NO_MEMORY(error);
    }
    return true;
}

void dram_fini(Dram *dram)
{
    for (uint32_t i = 0; i < channel_count(dram); i++) {
        DramChannel *channel = &dram->channels[i];
        dram_banks_fini(&channel->banks);
        dram_queue_fini(&channel->writes);
        dram_queue_fini(&channel->reads);
        free(channel->posted.accesses);
    }
    free(dram->channels);
    dram->channels = NULL;
}

/* Schedules writes as part of the latest drain, and returns when they leave the buffer. */
static ALWAYS_INLINE DramDepartures move_writes(DramChannel *channel, const DramAccess *access,
                                                uint64_t now_ps, uint64_t from_ps)
{
    DramDrain *drain = &channel->drain;
    const DramGate gate = {.now_ps = now_ps, .from_ps = from_ps, .skips_reads = drain->skips_reads};
    DramService service;
    dram_banks_serve(&channel->banks, access, &gate, &service);
    drain->until_ps = MAX(drain->until_ps, service.moves.last_ps + channel->banks.device.cycle_ps);
    return (DramDepartures){service.moves.first_ps, service.moves.last_ps, service.moves.pace_ps,
                            service.moves.bursts};
}

/*
 * Returns when the first write may move. That is after the queued reads, whose times are already
 * fixed.
 */
static ALWAYS_INLINE uint64_t begin_drain(DramChannel *channel, uint64_t now_ps)
{
    DramDrain *drain = &channel->drain;
    uint64_t from_ps = MAX(now_ps, channel->reads.empty_ps);
    if (drain->reads_followed) {
        /* While the buffer refills as fast as it drains, reads get a turn only in bulk. */
        drain->skips_reads =
            now_ps <= drain->until_ps && 2 * drain->read_bursts < channel->reads.capacity;
        drain->read_bursts = drain->skips_reads ? drain->read_bursts : 0;
        from_ps = drain->skips_reads ? MAX(now_ps, drain->from_ps) : MAX(from_ps, drain->until_ps);
    } else if (now_ps > drain->until_ps) {
        drain->skips_reads = false;
    }
    drain->open = !drain->reads_followed || from_ps == now_ps;
    drain->reads_followed = false;
    if (from_ps > drain->until_ps) {
        drain->from_ps = drain->until_ps = from_ps;
    }
    return from_ps;
}

/*
 * A real controller would drain ahead of the queued reads, but their times are already fixed. So
 * the writes are scheduled after them, and to make up for that their buffer entries are freed
 * earlier by the same time, though not before the last drain has ended.
 */
static NEVER_INLINE FLATTEN void drain_posted(DramChannel *channel, uint64_t now_ps)
{
    DramPosted *posted = &channel->posted;
    const uint64_t last_drain_ps = MAX(now_ps, channel->drain.until_ps);
    uint64_t from_ps = begin_drain(channel, now_ps);
    const uint64_t lead_ps = from_ps - now_ps;
    for (uint32_t i = 0; i < posted->access_count; i++) {
        /* Its rank may have slept since the write was posted. */
        const DramDevice *device = &channel->banks.device;
        dram_rank_wake(&channel->banks.ranks.each[posted->accesses[i].bank >> device->rank_shift],
                       device, now_ps);
        DramDepartures moves = move_writes(channel, &posted->accesses[i], now_ps, from_ps);
        if (lead_ps > 0) {
            moves.first_ps = MAX(moves.first_ps - lead_ps, last_drain_ps);
            moves.last_ps = MAX(moves.last_ps - lead_ps, last_drain_ps);
        }
        dram_queue_add(&channel->writes, moves, now_ps);
        from_ps += moves.bursts * channel->banks.device.cycle_ps;
    }
    posted->access_count = posted->bursts = 0;
}

/* The model runs only on a request, so a drain that began in idle time is scheduled afterwards. */
static inline void drain_if_idle(DramChannel *channel, uint64_t before_ps)
{
    const DramPosted *posted = &channel->posted;
    if (posted->bursts > channel->banks.device.idle_writes && channel->banks.idle_ps < before_ps) {
        drain_posted(channel, MAX(posted->enough_ps, channel->banks.idle_ps));
    }
}

static inline uint64_t room_for_write_ps(DramChannel *channel, uint64_t now_ps)
{
    DramQueue *writes = &channel->writes;
    return dram_queue_wait(writes, writes->capacity - channel->posted.bursts - 1, now_ps);
}

/* Puts what fits of an access into the write buffer, and returns when its last burst entered. */
static uint64_t post(DramChannel *channel, DramAccess *access, uint64_t now_ps)
{
    const DramDevice *device = &channel->banks.device;
    DramPosted *posted = &channel->posted;
    const uint32_t bursts = MIN(access->bursts, channel->writes.capacity - posted->bursts);
    if (posted->bursts <= device->idle_writes) {
        posted->enough_ps = now_ps + (device->idle_writes - posted->bursts) * device->cycle_ps;
    }
    posted->accesses[posted->access_count++] =
        (DramAccess){access->bank, access->row, bursts, true};
    posted->bursts += bursts;
    access->bursts -= bursts;
    access->bank = dram_bank_after(device, access->bank, bursts);

    const uint32_t free_bursts = channel->writes.capacity - posted->bursts;
    now_ps =
        dram_queue_wait(&channel->writes, free_bursts, now_ps + (bursts - 1) * device->cycle_ps);
    drain_if_idle(channel, now_ps + 1);
    if (posted->bursts == channel->writes.capacity) {
        drain_posted(channel, now_ps);
    }
    return now_ps;
}

/* Whether writes from now on need not wait in the buffer for a drain of their own. */
static inline bool joins_drain(DramChannel *channel, uint32_t bursts, uint64_t now_ps)
{
    if (channel->posted.bursts > 0) {
        return false;
    }
    if (channel->drain.open && now_ps <= channel->drain.until_ps) {
        return true;
    }
    /* A long run on an idle channel is sure to start a drain, so it skips the buffer. */
    const DramDevice *device = &channel->banks.device;
    if (bursts > device->idle_writes && channel->banks.idle_ps < now_ps) {
        const uint32_t waiting = MIN(device->idle_writes, channel->writes.capacity - 1);
        begin_drain(channel, now_ps + waiting * device->cycle_ps);
        return true;
    }
    return false;
}

/*
 * serve_write() and serve_read() return when the last burst entered its queue. A write takes at
 * most three turns of the loop.
 */
static inline uint64_t serve_write(DramChannel *channel, DramAccess *access, RunTiming *timing)
{
    const uint64_t cycle_ps = channel->banks.device.cycle_ps;
    uint64_t now_ps = room_for_write_ps(channel, timing->grant_ps);
    timing->first_data_ps = now_ps + cycle_ps;
    while (!joins_drain(channel, access->bursts, now_ps)) {
        now_ps = post(channel, access, now_ps);
        if (access->bursts == 0) {
            return now_ps;
        }
        now_ps = room_for_write_ps(channel, now_ps + cycle_ps);
    }
    const DramDepartures moves =
        move_writes(channel, access, now_ps, MAX(now_ps, channel->drain.from_ps));
    return dram_queue_add(&channel->writes, moves, now_ps + (access->bursts - 1) * cycle_ps);
}

static inline uint64_t serve_read(DramChannel *channel, const DramAccess *access, RunTiming *timing)
{
    const DramDevice *device = &channel->banks.device;
    DramDrain *drain = &channel->drain;
    const uint64_t now_ps =
        dram_queue_wait(&channel->reads, channel->reads.capacity - 1, timing->grant_ps);
    const DramGate gate = {now_ps, now_ps, drain->from_ps, drain->until_ps, false};
    DramService service;
    dram_banks_serve(&channel->banks, access, &gate, &service);
    const uint64_t data_ps = device->directions[false].data_ps + device->burst_ps;
    timing->first_data_ps = service.first_ps + data_ps;
    timing->done_ps = service.last_ps + data_ps;
    drain->open = false;
    drain->reads_followed = true;
    drain->read_bursts += access->bursts;
    return dram_queue_add(&channel->reads, service.moves,
                          now_ps + (access->bursts - 1) * device->cycle_ps);
}

static inline DramAccess decode(const DramDevice *device, uint64_t address, uint32_t bytes,
                                bool write)
{
    const uint64_t bank_row = dram_page_in_channel(device, address) << device->lane_bits;
    const uint32_t first_burst = low_dword(address) >> device->burst_bits;
    const uint32_t offset_bytes = low_dword(address) - (first_burst << device->burst_bits);
    const uint32_t bank = low_dword(bank_row) & device->bank_mask;
    return (DramAccess){
        .bank = dram_bank_after(device, bank, first_burst),
        .row = low_dword(bank_row >> device->bank_bits) & device->row_mask,
        .bursts = ((offset_bytes + bytes - 1) >> device->burst_bits) + 1,
        .write = write,
    };
}

FLATTEN RunTiming dram_channel_serve(DramChannel *channel, uint64_t address, uint32_t bytes,
                                     bool write, uint64_t grant_ps)
{
    const DramDevice *device = &channel->banks.device;
    DramAccess access = decode(device, address, bytes, write);
    DramRank *rank = &channel->banks.ranks.each[access.bank >> device->rank_shift];
    drain_if_idle(channel, grant_ps);
    const uint64_t wake_ps = dram_rank_wake(rank, device, grant_ps);
    RunTiming timing = {.grant_ps = grant_ps + wake_ps, .wake_ps = wake_ps};
    rank->sleep.idle_from_ps = MAX(rank->sleep.idle_from_ps, timing.grant_ps);
    channel->bursts[write] += access.bursts;
    channel->carried_ps =
        MAX(channel->carried_ps, timing.grant_ps) + access.bursts * device->burst_ps;

    const uint64_t entered_ps =
        write ? serve_write(channel, &access, &timing) : serve_read(channel, &access, &timing);
    /* No approximation above may let in more than the bus has carried and the queues hold. */
    channel->accept_ps =
        MAX(entered_ps + device->cycle_ps, earlier_by(channel->carried_ps, device->queues_ps));
    timing.done_ps = MAX(timing.done_ps, channel->accept_ps);
    timing.grant_ps = grant_ps;
    if (rank->stall_until_ps > grant_ps) {
        timing.refresh_ps = earlier_by(MIN(rank->stall_until_ps, timing.done_ps),
                                       MAX(rank->stall_from_ps, grant_ps));
    }
    return timing;
}

uint64_t dram_flush(Dram *dram, uint64_t now_ps)
{
    uint64_t done_ps = 0;
    for (uint32_t i = 0; i < channel_count(dram); i++) {
        DramChannel *channel = &dram->channels[i];
        drain_if_idle(channel, now_ps);
        if (channel->posted.bursts > 0) {
            channel->accept_ps = MAX(channel->accept_ps, now_ps);
            drain_posted(channel, channel->accept_ps);
        }
        const DramCalendar *bus = &channel->banks.bus;
        done_ps = MAX(done_ps, bus->trains[bus->last].end_ps);
    }
    return done_ps;
}
