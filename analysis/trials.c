#include "analysis/trials.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "analysis/pool.h"
#include "analysis/run_state.h"
#include "sim/util/text.h"

/* What a trial's process tells its parent, in memory that they share. */
typedef struct Mailbox {
    _Atomic uint64_t simulated_ps;
    Pacing predicted[];
} Mailbox;

typedef struct Batch {
    Trial *trials;
    size_t count, finished;
    Run *base;
    const char *noun;
    char *mailboxes;
    size_t predicted_bytes;
    size_t first_failed; /* `count` while none has failed */
    Error failure;
} Batch;

static Mailbox *mailbox_of(const Batch *batch, size_t index)
{
    return (void *)(batch->mailboxes + index * (sizeof(Mailbox) + batch->predicted_bytes));
}

static bool describe(void *context, size_t index, StudyPoint *point, Error *error)
{
    const Batch *batch = context;
    (void)error;
    point->desc = batch->trials[index].desc;
    return true;
}

/* A trial never stops itself, because the pool ends its process. */
static bool post_progress(void *context, const char *activity, uint64_t simulated_ps)
{
    Mailbox *mailbox = context;
    (void)activity;
    atomic_store_explicit(&mailbox->simulated_ps, simulated_ps, memory_order_relaxed);
    return false;
}

static void execute(void *context, size_t index, const StudyPoint *point, RunSummary *summary)
{
    const Batch *batch = context;
    Mailbox *mailbox = mailbox_of(batch, index);
    const RunControl control = {post_progress, .context = mailbox};
    Run *run = run_create_beside(batch->base, &point->desc, control, &summary->message);
    if (run && run_execute(run, (Pacer){0}, &summary->message)) {
        memcpy(mailbox->predicted, run->result.replay.predicted, batch->predicted_bytes);
        summary->outcome = RUN_OK;
    }
}

static bool collect(void *context, size_t index, const StudyPoint *point, RunSummary *summary)
{
    Batch *batch = context;
    Trial *trial = &batch->trials[index];
    (void)point;
    batch->finished++;
    if (summary->outcome == RUN_OK) {
        trial->predicted = malloc(batch->predicted_bytes);
        if (trial->predicted) {
            memcpy(trial->predicted, mailbox_of(batch, index)->predicted, batch->predicted_bytes);
        }
        return trial->predicted != NULL;
    }
    if (index < batch->first_failed) {
        batch->first_failed = index;
        batch->failure = summary->message;
    }
    return true;
}

static bool should_stop(void *context)
{
    const Batch *batch = context;
    char activity[64] = "";
    uint64_t simulated_ps = 0;
    for (size_t i = 0; i < batch->count; i++) {
        simulated_ps += mailbox_of(batch, i)->simulated_ps;
    }
    text_append(activity, sizeof activity, "%zu of %zu %s done", batch->finished, batch->count,
                batch->noun);
    batch->base->result.is_interrupted |=
        run_control_stops(batch->base->control, activity, simulated_ps);
    return batch->base->result.is_interrupted;
}

bool trials_run(Trial *trials, size_t count, Run *base, const char *noun, Error *error)
{
    Batch batch = {trials,
                   count,
                   .base = base,
                   .noun = noun,
                   .predicted_bytes = base->input->fitted.played_count * sizeof(Pacing),
                   .first_failed = count};
    const size_t shared_bytes = MAX(count, 1) * (sizeof(Mailbox) + batch.predicted_bytes);
    batch.mailboxes =
        mmap(NULL, shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (batch.mailboxes == MAP_FAILED) {
        return FAIL_NO_MEMORY(error);
    }
    const PoolWork work = {count,  base->control.jobs, describe, collect, should_stop, &batch,
                           execute};
    const bool ran = pool_run(&work, error);
    munmap(batch.mailboxes, shared_bytes);
    return ran && (batch.first_failed == count || FAIL(error, "%s", batch.failure.text));
}

void trials_free(Trial *trials, size_t count)
{
    for (size_t i = 0; trials && i < count; i++) {
        free(trials[i].predicted);
    }
    free(trials);
}

RunDesc trial_describe(const Run *base)
{
    RunDesc desc = base->desc;
    desc.timing_only = true;
    desc.start_ps = 0;
    desc.measures_steady_state = false;
    return desc;
}
