#include "sim/memory/fast_forward.h"

#include <math.h>
#include <stdlib.h>

#include "sim/memory/memory.h"

enum {
    GRANTS_TO_SETTLE = 2,
    GRANTS_TO_MEASURE = 48,
    MOST_TRIES = 24, /* to find every job at the start of a row */
    ROWS_TO_LEARN = 512,
    REFRESHES_TO_LEARN = 16,
};

bool fast_forward_init(FastForward *forward, const Settings *settings)
{
    const bool is_used = settings->memory_detail == DETAIL_AUTO;
    *forward = (FastForward){is_used ? calloc(MIXES_KEPT, sizeof(Mix)) : NULL,
                             .grants_left = GRANTS_TO_SETTLE, .patience = GRANTS_TO_SETTLE};
    return forward->mixes || !is_used;
}

void fast_forward_fini(FastForward *forward)
{
    free(forward->mixes);
    forward->mixes = NULL;
}

/* A port that is served run by run has to meet the others' runs, so then nothing is advanced. */
static JobState find_jobs(Memory *memory, uint64_t *key)
{
    FastForward *forward = &memory->forward;
    forward->job_count = 0;
    forward->ports = 0;
    forward->until_ps = NEVER_PS;
    for (uint64_t rest = memory->arbiter.waiting; rest; rest &= rest - 1) {
        MemoryPort *port = memory->arbiter.ports[__builtin_ctzll(rest)];
        MixJob *job = &forward->jobs[forward->job_count % MIX_MAX_JOBS];
        const JobState state = port->job && forward->job_count < MIX_MAX_JOBS
                                   ? port->job->inspect(port, &job->progress)
                                   : JOB_UNSTEADY;
        if (state == JOB_MID_ROW || state == JOB_UNSTEADY) {
            return state;
        }
        if (state == JOB_NOT_BEGUN) {
            forward->until_ps = MIN(forward->until_ps, port->run.ready_ps);
            continue;
        }
        job->port = port;
        forward->job_count++;
        forward->ports |= port->bit;
        *key = shape_with(*key, job->progress.shape);
    }
    *key = shape_with(*key, forward->ports);
    return forward->job_count > 0 ? JOB_STEADY : JOB_UNSTEADY;
}

static MixTally tally_now(const Memory *memory)
{
    const FastForward *forward = &memory->forward;
    MixTally tally = {(double)memory->last_grant_ps,
                      .dram = dram_tally(&memory->dram, memory->last_grant_ps)};
    for (size_t client = 0; client < CLIENT_COUNT; client++) {
        tally.bytes[false] += (double)memory->traffic[client].read_bytes;
        tally.bytes[true] += (double)memory->traffic[client].write_bytes;
    }
    for (uint32_t i = 0; i < forward->job_count; i++) {
        const ClientTraffic *traffic = &memory->traffic[forward->jobs[i].port->client];
        tally.jobs[i].rows = forward->jobs[i].progress.row;
        tally.jobs[i].lost_ps = (double)forward->jobs[i].progress.lost_ps;
        tally.jobs[i].bytes = (double)traffic_bytes(traffic);
        tally.jobs[i].runs = (double)traffic->runs;
        tally.jobs[i].wait_ps = (double)traffic->wait_ps;
    }
    return tally;
}

static void add_difference(MixTally *sum, const MixTally *after, const MixTally *before)
{
    sum->time_ps += after->time_ps - before->time_ps;
    for (size_t write = 0; write < 2; write++) {
        sum->bytes[write] += after->bytes[write] - before->bytes[write];
    }
    for (size_t i = 0; i < DRAM_TALLY_COUNT; i++) {
        sum->dram.counts[i] += after->dram.counts[i] - before->dram.counts[i];
    }
    for (size_t i = 0; i < MIX_MAX_JOBS; i++) {
        sum->jobs[i].rows += after->jobs[i].rows - before->jobs[i].rows;
        sum->jobs[i].lost_ps += after->jobs[i].lost_ps - before->jobs[i].lost_ps;
        sum->jobs[i].bytes += after->jobs[i].bytes - before->jobs[i].bytes;
        sum->jobs[i].runs += after->jobs[i].runs - before->jobs[i].runs;
        sum->jobs[i].wait_ps += after->jobs[i].wait_ps - before->jobs[i].wait_ps;
    }
}

/* A span counts only if the same jobs, and no others, were served throughout. */
static void measure(Memory *memory, Mix *mix)
{
    FastForward *forward = &memory->forward;
    const MixTally now = tally_now(memory);
    const bool was_whole = forward->measuring == mix && !(forward->served_ports & ~forward->ports);
    if (was_whole) {
        add_difference(&mix->measured, &now, &forward->before);
    }
    for (uint32_t i = 0; i < forward->job_count; i++) {
        mix->is_strained |= was_whole && forward->jobs[i].port->is_strained;
        forward->jobs[i].port->is_strained = false;
    }
    forward->measuring = mix;
    forward->before = now;
    forward->served_ports = 0;
}

/* It takes many rows to even out how they fall on the banks, and DRAM's long sleeps. */
static bool is_learnt(const Memory *memory, const Mix *mix)
{
    const FastForward *forward = &memory->forward;
    bool has_rows = true;
    double most_rows = 0;
    for (uint32_t i = 0; i < forward->job_count; i++) {
        has_rows &= mix->measured.jobs[i].rows >= forward->jobs[i].progress.rows_to_learn;
        most_rows = MAX(most_rows, mix->measured.jobs[i].rows);
    }
    return has_rows && most_rows >= ROWS_TO_LEARN &&
           mix->measured.time_ps >=
               (double)(REFRESHES_TO_LEARN * memory->dram.device.refresh_interval_ps);
}

static void begin_advance(Memory *memory, const Mix *mix)
{
    FastForward *forward = &memory->forward;
    const uint64_t now_ps = memory->last_grant_ps;
    for (uint32_t i = 0; i < forward->job_count; i++) {
        MixJob *job = &forward->jobs[i];
        job->from_ps = MAX(job->port->run.ready_ps, now_ps);
        job->pace_ps = MAX(
            job->progress.row_ps + mix->measured.jobs[i].lost_ps / mix->measured.jobs[i].rows, 1);
        job->rows_done = 0;
        job->bytes = (JobBytes){0};
        forward->until_ps = MIN(forward->until_ps,
                                job->from_ps + (uint64_t)(job->pace_ps * job->progress.rows_left));
    }
    forward->measuring = NULL;
    if (forward->until_ps > now_ps) {
        forward->advancing = mix;
        forward->from_ps = forward->reached_ps = now_ps;
        forward->skipped_before = memory->dram.skipped;
    }
}

void fast_forward_inspect(Memory *memory)
{
    FastForward *forward = &memory->forward;
    uint64_t key = 0;
    const JobState state = forward->mixes && memory->last_grant_ps >= memory->stall_until_ps
                               ? find_jobs(memory, &key)
                               : JOB_UNSTEADY;
    const bool tries_again = state == JOB_MID_ROW && ++forward->tries < MOST_TRIES;
    forward->tries = tries_again ? forward->tries : 0;
    if (state != JOB_STEADY) {
        /* Doubling the wait keeps the cost low where nothing is ever steady. */
        forward->patience = MIN(forward->patience << !tries_again, 4 * GRANTS_TO_MEASURE);
        forward->grants_left = tries_again ? 1 : forward->patience;
        return;
    }
    Mix *mix = &forward->mixes[key % MIXES_KEPT];
    if (mix->key != key) {
        *mix = (Mix){.key = key};
        forward->measuring = NULL;
    }
    forward->patience = GRANTS_TO_SETTLE;
    if (mix->is_strained) {
        forward->grants_left = 16 * GRANTS_TO_MEASURE;
    } else if (is_learnt(memory, mix)) {
        forward->grants_left = GRANTS_TO_SETTLE;
        begin_advance(memory, mix);
    } else {
        forward->grants_left = GRANTS_TO_MEASURE;
        measure(memory, mix);
    }
}

uint64_t fast_forward_due_ps(const Memory *memory)
{
    const FastForward *forward = &memory->forward;
    uint64_t due_ps = forward->until_ps;
    for (uint32_t i = 0; sim_wants_detail(memory->sim) && i < forward->job_count; i++) {
        const MixJob *job = &forward->jobs[i];
        if (job->port->client == CLIENT_SCANOUT) {
            due_ps = MIN(due_ps, MAX(job->from_ps + (uint64_t)(job->pace_ps * job->rows_done),
                                     forward->reached_ps) +
                                     1);
        }
    }
    return due_ps;
}

/* Bursts and activates follow the bytes, and DRAM's states the time. */
static void skip_in_dram(Memory *memory, const double bytes[2], uint64_t now_ps)
{
    FastForward *forward = &memory->forward;
    const MixTally *measured = &forward->advancing->measured;
    const double shares[] = {bytes[false] / MAX(measured->bytes[false], 1),
                             bytes[true] / MAX(measured->bytes[true], 1)};
    const double byte_share =
        (bytes[false] + bytes[true]) / (measured->bytes[false] + measured->bytes[true]);
    const double time_share = (double)(now_ps - forward->from_ps) / measured->time_ps;
    for (DramCount i = 0; i < DRAM_TALLY_COUNT; i++) {
        const double share = i <= DRAM_WRITE_BURSTS ? shares[i]
                             : i <= DRAM_ROW_HITS   ? byte_share
                                                    : time_share;
        memory->dram.skipped.counts[i] =
            forward->skipped_before.counts[i] + share * MAX(measured->dram.counts[i], 0);
    }
    dram_cut_out_time(&memory->dram, now_ps - forward->reached_ps);
    forward->reached_ps = now_ps;
}

/* A row is advanced as soon as its first run would have been asked for. */
void fast_forward_catch_up(Memory *memory, uint64_t now_ps)
{
    FastForward *forward = &memory->forward;
    if (!forward->advancing || now_ps <= forward->reached_ps) {
        return;
    }
    double bytes[2] = {0};
    for (MixJob *job = forward->jobs; job < forward->jobs + forward->job_count; job++) {
        const double rows = ceil((double)earlier_by(now_ps, job->from_ps) / job->pace_ps);
        const uint32_t more_rows = (uint32_t)MIN(rows, job->progress.rows_left) - job->rows_done;
        const JobBytes moved =
            more_rows > 0 ? job->port->job->advance(job->port, more_rows, now_ps) : (JobBytes){0};
        job->rows_done += more_rows;
        job->bytes = (JobBytes){job->bytes.read + moved.read, job->bytes.written + moved.written};
        memory->traffic[job->port->client].read_bytes += moved.read;
        memory->traffic[job->port->client].write_bytes += moved.written;
        bytes[false] += (double)job->bytes.read;
        bytes[true] += (double)job->bytes.written;
    }
    skip_in_dram(memory, bytes, now_ps);
}

void fast_forward_stop(Memory *memory, uint64_t now_ps)
{
    FastForward *forward = &memory->forward;
    forward->measuring = NULL;
    forward->grants_left = forward->patience = GRANTS_TO_SETTLE;
    if (!forward->advancing) {
        return;
    }
    fast_forward_catch_up(memory, now_ps);
    const MixTally *measured = &forward->advancing->measured;
    forward->advancing = NULL;
    memory->last_grant_ps = forward->reached_ps;
    for (uint32_t i = 0; i < forward->job_count; i++) {
        const MixJob *job = &forward->jobs[i];
        const double share =
            (double)(job->bytes.read + job->bytes.written) / measured->jobs[i].bytes;
        memory->traffic[job->port->client].runs += (uint64_t)(share * measured->jobs[i].runs);
        memory->traffic[job->port->client].wait_ps += (uint64_t)(share * measured->jobs[i].wait_ps);
        if (job->rows_done > 0) {
            job->port->job->resume(job->port, (uint64_t)(job->pace_ps * job->rows_done));
        }
    }
}
