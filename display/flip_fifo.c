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

/* Flips that could never be seen make room at once, so that their buffers are free sooner. */
static void cancel_hidden_by(FlipFifo *fifo, const QueuedFlip *newer, uint64_t now_ps)
{
    const uint32_t planes = newer->request.planes;
    for (uint32_t i = fifo->count; i-- > 0;) {
        const QueuedFlip *older = &fifo->flips[i];
        if (!(older->request.planes & planes)) {
            continue;
        }
        if (older->request.planes & ~planes || target_ps(newer) > MAX(target_ps(older), now_ps)) {
            break;
        }
        cancel_at(fifo, i, now_ps);
    }
}

static bool has_room(const FlipFifo *fifo, uint32_t planes)
{
    for (uint32_t plane = 0; plane < PLANE_COUNT; plane++) {
        uint32_t queued = 0;
        for (uint32_t i = 0; i < fifo->count; i++) {
            queued += (fifo->flips[i].request.planes & planes) >> plane & 1;
        }
        if (queued >= fifo->depth) {
            return false;
        }
    }
    return planes != 0;
}

void flip_fifo_push(FlipFifo *fifo, const QueuedFlip *flip, uint64_t now_ps)
{
    cancel_hidden_by(fifo, flip, now_ps);
    if (has_room(fifo, flip->request.planes)) {
        fifo->flips[fifo->count++] = *flip;
    } else {
        log_flip(fifo, (FlipLogEntry){.id = flip->request.id, .time_ps = now_ps});
    }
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

const QueuedFlip *flip_fifo_front(const FlipFifo *fifo, uint32_t plane)
{
    for (uint32_t i = 0; i < fifo->count; i++) {
        if (fifo->flips[i].request.planes >> plane & 1) {
            return &fifo->flips[i];
        }
    }
    return NULL;
}

uint64_t flip_fifo_due_ps(const FlipFifo *fifo, uint32_t planes)
{
    uint64_t due_ps = NEVER_PS;
    uint32_t behind = 0;
    for (const QueuedFlip *flip = fifo->flips; flip < fifo->flips + fifo->count; flip++) {
        if (flip->request.planes & planes && !(flip->request.planes & behind)) {
            due_ps = MIN(due_ps, target_ps(flip));
        }
        behind |= flip->request.planes;
    }
    return due_ps;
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
        if (flip->request.planes & ~planes || target_ps(flip) > now_ps) {
            planes &= ~flip->request.planes;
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
