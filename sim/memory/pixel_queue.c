#include "sim/memory/pixel_queue.h"

#include <stdlib.h>
#include <string.h>

#include "sim/address_map.h"
#include "sim/memory/pixel_hazards.h"

static const AddressRange everything = {0, UINT64_MAX};

void pixel_queue_init(PixelQueue *queue, Sim *sim)
{
    *queue = (PixelQueue){sim, .serial = 1};
    queue->exposed = sim->settings.host_lazy_pixels ? (AddressRange){0} : everything;
    list_init(&queue->watches);
}

void pixel_queue_fini(PixelQueue *queue)
{
    while (queue->job_count > 0) {
        free(queue->jobs[--queue->job_count]);
    }
}

static bool processor_can_reach(const PixelQueue *queue, AddressRange range)
{
    return range.end > SYSTEM_MEMORY_BASE || ranges_overlap(range, queue->exposed);
}

static void note_change(PixelQueue *queue, AddressRange range)
{
    LIST_FOR_EACH(PixelWatch, watch, &queue->watches, link) {
        if (ranges_overlap(range, watch->range)) {
            watch->changed = range_union(watch->changed, range);
        }
    }
}

/* The rest of a row that was begun, then whole rows, then the start of one. */
static void paint_to_reached(const PixelPainter *painter, PixelJob *job)
{
    PixelPlace from = job->painted;
    const PixelPlace to = job->reached;
    if (from.offset_bytes > 0 && from.row < to.row) {
        painter->paint(painter->context, job->plan,
                       (PixelSpan){{from.row, from.row + 1}, {from.offset_bytes, UINT32_MAX}});
        from = (PixelPlace){from.row + 1, 0};
    }
    if (from.row < to.row) {
        painter->paint(painter->context, job->plan,
                       (PixelSpan){{from.row, to.row}, {0, UINT32_MAX}});
    }
    if (from.offset_bytes < to.offset_bytes) {
        painter->paint(painter->context, job->plan,
                       (PixelSpan){{to.row, to.row + 1}, {from.offset_bytes, to.offset_bytes}});
    }
    job->painted = to;
}

static void paint(PixelQueue *queue, PixelJob *job)
{
    PixelPainter *painter = job->work.painter;
    if (job->painted.row == job->reached.row &&
        job->painted.offset_bytes == job->reached.offset_bytes) {
        return;
    }
    if (painter->prepare && painter->prepared_serial != job->serial) {
        painter->prepared_serial = job->serial;
        painter->prepare(painter->context, job->plan);
    }
    paint_to_reached(painter, job);
    note_change(queue, extent_range(&job->work.target));
}

/* Returns how many jobs are left alive. */
static uint32_t mark_overwritten_jobs(PixelQueue *queue)
{
    Overwrites overwrites = {0};
    uint32_t live_count = 0;
    for (uint32_t i = queue->job_count; i-- > 0;) {
        PixelJob *job = queue->jobs[i];
        job->is_dead = !job->is_open && overwrites_cover(&overwrites, &job->work.target);
        if (!job->is_dead) {
            overwrites_step_back(&overwrites, &job->work, !job->is_open);
            live_count++;
        }
    }
    return live_count;
}

static void paint_needed_jobs(PixelQueue *queue)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queue->job_count; i++) {
        PixelJob *job = queue->jobs[i];
        if (job->is_needed) {
            paint(queue, job);
        }
        if (job->is_dead || (job->is_needed && !job->is_open)) {
            free(job);
        } else {
            queue->jobs[kept++] = job;
        }
    }
    queue->job_count = kept;
}

static bool any_job_precedes(const PixelQueue *queue, const Accesses *accesses)
{
    for (uint32_t i = 0; i < queue->job_count; i++) {
        if (accesses_must_follow(accesses, &queue->jobs[i]->work)) {
            return true;
        }
    }
    return false;
}

/* Paints the jobs that must come before the accesses, and those that must come before these. */
static void make_way_for(PixelQueue *queue, const Accesses *first)
{
    if (!any_job_precedes(queue, first)) {
        return;
    }
    Accesses accesses = *first;
    mark_overwritten_jobs(queue);
    for (uint32_t i = queue->job_count; i-- > 0;) {
        PixelJob *job = queue->jobs[i];
        job->is_needed = !job->is_dead && accesses_must_follow(&accesses, &job->work);
        if (job->is_needed) {
            accesses_add_work(&accesses, &job->work);
        }
    }
    paint_needed_jobs(queue);
}

static void make_room(PixelQueue *queue)
{
    uint64_t excess = earlier_by(mark_overwritten_jobs(queue), MOST_PIXEL_JOBS / 2);
    for (uint32_t i = 0; i < queue->job_count; i++) {
        PixelJob *job = queue->jobs[i];
        job->is_needed = !job->is_dead && excess > 0;
        excess -= job->is_needed;
    }
    paint_needed_jobs(queue);
}

/* An open job that must come before the accesses races with them. Returns whether there is one. */
static bool make_rivals_eager(PixelQueue *queue, const Accesses *accesses)
{
    bool has_rival = false;
    for (uint32_t i = 0; i < queue->job_count; i++) {
        PixelJob *job = queue->jobs[i];
        if (job->is_open && accesses_must_follow(accesses, &job->work)) {
            job->is_eager = has_rival = true;
        }
    }
    return has_rival;
}

/* Returns whether the work is to be painted run by run, and if so clears the way for it. */
static bool admit_work(PixelQueue *queue, const PixelWork *work)
{
    const AddressRange target = extent_range(&work->target);
    bool is_eager = processor_can_reach(queue, target);
    Accesses accesses = {0};
    accesses_add_work(&accesses, work);
    is_eager |= make_rivals_eager(queue, &accesses);
    for (size_t i = 0; i < COUNT_OF(work->sources); i++) {
        is_eager |= processor_can_reach(queue, work->sources[i]);
        /* Its painter holds a row between two runs, so no older job may interrupt it. */
        if (ranges_overlap(work->sources[i], target)) {
            accesses_add(&accesses, everything, true);
            is_eager = true;
        }
    }
    if (is_eager) {
        make_way_for(queue, &accesses);
    }
    return is_eager;
}

PixelJob *pixel_job_open(PixelQueue *queue, const PixelWork *work, uint32_t first_row)
{
    PixelJob *job =
        queue->sim->has_pixels ? sim_allocate(queue->sim, sizeof *job + work->plan_bytes) : NULL;
    if (!job) {
        return NULL;
    }
    if (queue->job_count >= MOST_PIXEL_JOBS) {
        make_room(queue);
    }
    job->work = *work;
    job->work.plan = memcpy(job->plan, work->plan, work->plan_bytes);
    job->serial = ++queue->serial;
    job->painted = job->reached = (PixelPlace){first_row, 0};
    job->is_open = true;
    job->is_eager = admit_work(queue, work);
    queue->jobs[queue->job_count++] = job;
    return job;
}

void pixel_job_reach(PixelQueue *queue, PixelJob *job, PixelPlace place)
{
    job->reached = place;
    if (job->is_eager) {
        paint(queue, job);
    }
}

void pixel_job_close(PixelQueue *queue, PixelJob *job, bool is_whole)
{
    job->is_open = false;
    job->work.replaces_target &= is_whole;
    if (job->is_eager) {
        uint32_t at = queue->job_count - 1;
        while (queue->jobs[at] != job) {
            at--;
        }
        for (queue->job_count--; at < queue->job_count; at++) {
            queue->jobs[at] = queue->jobs[at + 1];
        }
        free(job);
    }
}

void pixel_queue_admit(PixelQueue *queue, AddressRange range, bool writes)
{
    if (range.begin >= SYSTEM_MEMORY_BASE) {
        return;
    }
    Accesses accesses = {0};
    accesses_add(&accesses, range, writes);
    make_way_for(queue, &accesses);
    if (writes) {
        note_change(queue, range);
    }
}

void pixel_queue_expose(PixelQueue *queue, AddressRange range)
{
    if (range.begin >= SYSTEM_MEMORY_BASE) {
        return;
    }
    queue->exposed = range_union(queue->exposed, range);
    queue->serial++;
    Accesses accesses = {0};
    accesses_add(&accesses, queue->exposed, true);
    make_rivals_eager(queue, &accesses);
    make_way_for(queue, &accesses);
    note_change(queue, queue->exposed);
}

void pixel_watch_set(PixelQueue *queue, PixelWatch *watch, AddressRange range)
{
    if (!list_is_linked(&watch->link)) {
        list_append(&queue->watches, &watch->link);
    }
    if (range.begin != watch->range.begin || range.end != watch->range.end) {
        watch->range = watch->changed = range;
        watch->settled_serial = 0;
    }
}

void pixel_watch_settle(PixelQueue *queue, PixelWatch *watch)
{
    if (watch->settled_serial == queue->serial) {
        return;
    }
    Accesses accesses = {0};
    accesses_add(&accesses, watch->range, false);
    make_way_for(queue, &accesses);
    /* What is left of those jobs is still being written. */
    make_rivals_eager(queue, &accesses);
    watch->is_blind = processor_can_reach(queue, watch->range);
    watch->settled_serial = queue->serial;
}
