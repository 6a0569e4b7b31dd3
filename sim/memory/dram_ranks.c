#include "sim/memory/dram_ranks.h"

enum {
    /*
     * Polling starves some banks of a rank whose activates are backlogged, and their requests clog
     * the queue, so another rank gets only this many activates ahead. The figure is fitted.
     */
    RANK_LEAD_ACTIVATES = 5
};

/* Takes the next activate that the rank allows, whether or not the bank is ready for it. */
static uint64_t activate_turn_ps(const DramActivateRequest *request)
{
    const DramDevice *device = request->device;
    DramRanks *ranks = request->ranks;
    DramRank *rank = request->rank;
    uint64_t turn_ps = request->from_ps;
    if (device->ranks > 1) {
        const uint64_t floor_ps =
            earlier_by(ranks->backlog_ps, RANK_LEAD_ACTIVATES * device->activate_pace_ps);
        rank->backlog_ps =
            MAX(MAX(rank->backlog_ps, request->now_ps), floor_ps) + device->activate_pace_ps;
        ranks->backlog_ps = MAX(ranks->backlog_ps, rank->backlog_ps);
        turn_ps = MAX(turn_ps, floor_ps);
    }
    for (size_t i = 0; i < DRAM_WINDOW_COUNT; i++) {
        turn_ps = MAX(turn_ps, earlier_by(rank->windows_ps[i], device->windows[i].lead_ps));
    }
    const uint64_t resumed_ps =
        dram_refreshed_ps(device, dram_next_refresh_ps(request, turn_ps), 0);
    turn_ps = MAX(turn_ps, resumed_ps);
    uint64_t *group_ps = &rank->group_activate_ps[request->owner.group];
    const uint64_t group_turn_ps = MAX(*group_ps, request->now_ps);
    *group_ps = group_turn_ps + device->group_activate_ps;
    uint64_t free_ps = MAX(ranks->free_ps, MAX(ranks->backlog_ps, *group_ps));
    for (size_t i = 0; i < DRAM_WINDOW_COUNT; i++) {
        rank->windows_ps[i] = MAX(rank->windows_ps[i], turn_ps) + device->windows[i].interval_ps;
        free_ps = MAX(free_ps, rank->windows_ps[i]);
    }
    ranks->free_ps = free_ps;
    return MAX(turn_ps, group_turn_ps);
}

uint64_t dram_wait_to_activate(const DramActivateRequest *request, uint64_t close_ps,
                               uint64_t closed_ps, uint64_t bank_refresh_ps)
{
    const DramDevice *device = request->device;
    const uint64_t turn_ps = activate_turn_ps(request);
    const uint64_t activate_ps = MAX(closed_ps, turn_ps);
    const uint64_t next_ps = dram_next_refresh_ps(
        request, activate_ps + device->directions[request->owner.write].activate_ps);
    const uint64_t resumed_ps =
        next_ps == bank_refresh_ps ? 0 : dram_refreshed_ps(device, next_ps, close_ps);
    if (resumed_ps > closed_ps) {
        request->rank->stall_from_ps = next_ps - device->refresh_interval_ps;
        request->rank->stall_until_ps = resumed_ps;
    }
    return MAX(activate_ps, resumed_ps);
}
