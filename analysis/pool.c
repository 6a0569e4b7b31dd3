#define _GNU_SOURCE
#include "analysis/pool.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analysis/runner.h"

enum {
    POLL_US = 2000
};

/* Jobs lie in memory that the processes share. A child writes only its own job's summary. */
typedef struct Job {
    pid_t id; /* 0 while the job is free */
    size_t index;
    StudyPoint point;
    RunSummary summary;
} Job;

typedef struct Pool {
    const PoolWork *work;
    Job *jobs;
    size_t job_count, started, finished;
} Pool;

static void run_input(void *context, size_t index, const StudyPoint *point, RunSummary *summary)
{
    Error *error = &summary->message;
    (void)context;
    (void)index;
    Run *run = input_fit(point->input, &point->desc, error)
                   ? run_create(point->input, &point->desc, (RunControl){0}, error)
                   : NULL;
    if (run && run_execute(run, (Pacer){0}, error)) {
        run_summarize(run_result(run), summary);
    }
}

/* The child leaves by _exit(), so that it does not flush the parent's output buffers. */
static _Noreturn void run_in_child(const PoolWork *work, Job *job)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    (work->execute ? work->execute : run_input)(work->context, job->index, &job->point,
                                                &job->summary);
    _exit(EXIT_SUCCESS);
}

static bool collect(Pool *pool, Job *job, Error *error)
{
    job->id = 0;
    pool->finished++;
    return pool->work->collect(pool->work->context, job->index, &job->point, &job->summary) ||
           FAIL_NO_MEMORY(error);
}

static bool start(Pool *pool, Job *job, Error *error)
{
    memset(job, 0, sizeof *job);
    job->index = pool->started++;
    if (!pool->work->describe(pool->work->context, job->index, &job->point,
                              &job->summary.message)) {
        return collect(pool, job, error);
    }
    const pid_t id = fork();
    if (id == 0) {
        run_in_child(pool->work, job);
    }
    job->id = MAX(id, 0);
    return id > 0 || FAIL(error, "cannot start a process: %s; try fewer --jobs", strerror(errno));
}

static bool poll_job(Pool *pool, Job *job, Error *error)
{
    int status = 0;
    if (job->id > 0 && waitpid(job->id, &status, WNOHANG) == job->id) {
        if (status != 0) {
            job->summary.outcome = RUN_FAILED;
            error_set(&job->summary.message, "its process ended early: %s",
                      WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it crashed");
        }
        if (!collect(pool, job, error)) {
            return false;
        }
    }
    return job->id > 0 || pool->started == pool->work->count || start(pool, job, error);
}

/* taskset, a container or a batch scheduler may allow fewer processors than the host has. */
static size_t usable_processors(void)
{
    cpu_set_t allowed;
    const long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)MAX(count, 1);
}

bool pool_run(const PoolWork *work, Error *error)
{
    const size_t most_jobs = work->jobs ? work->jobs : usable_processors();
    const size_t job_count = MIN(most_jobs, MAX(work->count, 1));
    Job *jobs = mmap(NULL, job_count * sizeof *jobs, PROT_READ | PROT_WRITE,
                     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (jobs == MAP_FAILED) {
        return FAIL_NO_MEMORY(error);
    }
    Pool pool = {work, jobs, .job_count = job_count};
    bool running = true;
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no status to wait for */
    while (running && pool.finished < work->count && !work->should_stop(work->context)) {
        for (size_t i = 0; running && i < job_count; i++) {
            running = poll_job(&pool, &jobs[i], error);
        }
        usleep(POLL_US);
    }
    for (size_t i = 0; i < job_count; i++) {
        if (jobs[i].id > 0) {
            kill(jobs[i].id, SIGKILL);
            waitpid(jobs[i].id, NULL, 0);
        }
    }
    munmap(jobs, job_count * sizeof *jobs);
    return running;
}
