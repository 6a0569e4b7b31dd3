#include "display/flip_fifo.h"

#include <string.h>

static uint64_t target_ps(const QueuedFlip *flip)
{
    return MIN(flip->request.target_ns, NEVER_PS / 2 / PS_PER_NS) * PS_PER_NS;
}

static void log_flip(FlipFifo *fifo, FlipLogEntry entry)
{
    fifo->log[fifo->logged++ % FLIP_LOG_ENTRIES] = entry;
    fifo->log_read += fifo->logged - fifo->log_read > FLIP_LOG_ENTRIES;
}

static void remove_at(FlipFifo *fifo, uint32_t index)
{
    memmove(&fifo->flips[index], &fifo->flips[index + 1],
            (--fifo->count - index) * sizeof *fifo->flips);
}

static void cancel_at(FlipFifo *fifo, uint32_t index, uint64_t now_ps)
{
    log_flip(fifo, (FlipLogEntry){.id = fifo->flips[index].request.id, .time_ps = now_ps});
    remove_at(fifo, index);
}

/*
 * From the returned index on, a newer flip supersedes the flips on its planes before they can be
 * seen.
 */
static uint32_t first_superseded_by(const FlipFifo *fifo, const QueuedFlip *newer, uint64_t now_ps)
{
    const uint32_t planes = newer->request.planes;
    for (uint32_t end = fifo->count; end > 0; end--) {
        const QueuedFlip *older = &fifo->flips[end - 1];
        const bool may_show =
            older->request.planes & ~planes || target_ps(newer) > MAX(target_ps(older), now_ps);
        if (older->request.planes & planes && may_show) {
            return end;
        }
    }
    return 0;
}

/* Whether each of the planes has room for a flip behind the `kept` oldest. */
static bool has_room(const FlipFifo *fifo, uint32_t kept, uint32_t planes)
{
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        uint32_t queued = 0;
        for (uint32_t i = 0; i < kept; i++) {
            queued += (fifo->flips[i].request.planes & planes) >> plane & 1;
        }
        if (queued >= fifo->depth) {
            return false;
        }
    }
    return planes != 0;
}

/*
 * Superseded flips are cancelled at once, so that their buffers are free sooner. If one of them
 * asked for an interrupt, the new flip raises it.
 */
void flip_fifo_push(FlipFifo *fifo, const QueuedFlip *flip, uint64_t now_ps)
{
    const uint32_t kept = first_superseded_by(fifo, flip, now_ps);
    if (!has_room(fifo, kept, flip->request.planes)) {
        log_flip(fifo, (FlipLogEntry){.id = flip->request.id, .time_ps = now_ps});
        return;
    }
    bool quiet = flip->request.quiet;
    for (uint32_t i = kept; i < fifo->count;) {
        if (fifo->flips[i].request.planes & flip->request.planes) {
            quiet &= fifo->flips[i].request.quiet;
            cancel_at(fifo, i, now_ps);
        } else {
            i++;
        }
    }
    fifo->flips[fifo->count] = *flip;
    fifo->flips[fifo->count++].request.quiet = quiet;
}

void flip_fifo_cancel(FlipFifo *fifo, uint32_t id, uint64_t now_ps)
{
    uint32_t planes = 0;
    for (uint32_t i = 0; i < fifo->count;) {
        const HeadFlip *request = &fifo->flips[i].request;
        if (request->id == id || request->planes & planes) {
            planes |= request->planes;
            cancel_at(fifo, i, now_ps);
        } else {
            i++;
        }
    }
}

/*
 * Called on each flip from the oldest, it says whether the flip can latch. One that cannot blocks
 * its planes for the flips behind it.
 */
static bool can_latch(const QueuedFlip *flip, uint32_t *open_planes, uint64_t now_ps)
{
    if (flip->request.planes & ~*open_planes || target_ps(flip) > now_ps) {
        *open_planes &= ~flip->request.planes;
        return false;
    }
    return true;
}

const QueuedFlip *flip_fifo_winner(const FlipFifo *fifo, uint32_t planes, uint32_t plane,
                                   uint64_t now_ps)
{
    const QueuedFlip *winner = NULL;
    for (const QueuedFlip *flip = fifo->flips; flip < fifo->flips + fifo->count; flip++) {
        if (can_latch(flip, &planes, now_ps) && flip->request.planes >> plane & 1) {
            winner = flip;
        }
    }
    return winner;
}

uint64_t flip_fifo_due_ps(const FlipFifo *fifo, uint32_t planes)
{
    uint64_t first_ps = NEVER_PS;
    uint64_t clear_ps[PLANE_COUNT] = {0}; /* when each plane's earlier flips are due */
    for (const QueuedFlip *flip = fifo->flips; flip < fifo->flips + fifo->count; flip++) {
        uint64_t due_ps = target_ps(flip);
        for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
            due_ps = flip->request.planes >> plane & 1 ? MAX(due_ps, clear_ps[plane]) : due_ps;
        }
        for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
            clear_ps[plane] = flip->request.planes >> plane & 1 ? due_ps : clear_ps[plane];
        }
        first_ps = flip->request.planes & planes ? MIN(first_ps, due_ps) : first_ps;
    }
    return first_ps;
}

uint64_t flip_fifo_next_immediate_ps(const FlipFifo *fifo, uint64_t now_ps)
{
    uint64_t next_ps = NEVER_PS;
    for (const QueuedFlip *flip = fifo->flips; flip < fifo->flips + fifo->count; flip++) {
        if (flip->request.immediate && target_ps(flip) > now_ps) {
            next_ps = MIN(next_ps, target_ps(flip));
        }
    }
    return next_ps;
}

static void take(FlipLatch *latch, const QueuedFlip *flip)
{
    latch->planes |= flip->request.planes;
    latch->interrupts |= !flip->request.quiet;
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        if (flip->request.planes >> plane & 1) {
            latch->setups[plane] = flip->setups[plane];
        }
    }
}

FlipLatch flip_fifo_latch(FlipFifo *fifo, uint32_t planes, uint64_t now_ps, uint64_t refresh)
{
    FlipLatch latch = {0};
    FlipLogEntry taken[FLIP_FIFO_ENTRIES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < fifo->count;) {
        const QueuedFlip *flip = &fifo->flips[i];
        if (!can_latch(flip, &planes, now_ps)) {
            i++;
            continue;
        }
        take(&latch, flip);
        for (uint32_t older = 0; older < count; older++) {
            taken[older].shown_planes &= ~flip->request.planes;
        }
        taken[count++] = (FlipLogEntry){flip->request.id, flip->request.planes, refresh, now_ps};
        remove_at(fifo, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        log_flip(fifo, taken[i]);
        latch.newest = taken[i];
        latch.flip_count += taken[i].shown_planes != 0;
    }
    return latch;
}

const FlipLogEntry *flip_log_oldest(const FlipFifo *fifo)
{
    return fifo->log_read < fifo->logged ? &fifo->log[fifo->log_read % FLIP_LOG_ENTRIES] : NULL;
}
