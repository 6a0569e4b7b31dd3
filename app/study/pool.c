#include "app/study/pool.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/progress.h"
#include "app/report/json.h"
#include "app/signals.h"

#define MESSAGE_PREFIX "flipsim: "

enum {
    POLL_US = 2000
};

typedef struct Job {
    pid_t id; /* 0 while it is free */
    size_t index;
    json_t *row, *command;
    FILE *out, *messages;
} Job;

typedef struct Pool {
    const PoolWork *work;
    json_t *rows;
    Job *jobs;
    size_t job_count, started, finished;
} Pool;

static void free_job(Job *job)
{
    if (job->id > 0) {
        kill(job->id, SIGKILL);
        waitpid(job->id, NULL, 0);
    }
    if (job->out) {
        fclose(job->out);
    }
    if (job->messages) {
        fclose(job->messages);
    }
    json_decref(job->row);
    json_decref(job->command);
    *job = (Job){0};
}

/* It leaves by _exit(), since the buffers of the parent's outputs are not its to flush. */
static _Noreturn void be_child(const Job *job, const StudyPoint *point)
{
    Error error;
    dup2(fileno(job->out), STDOUT_FILENO);
    dup2(fileno(job->messages), STDERR_FILENO);
    ExitStatus status = point_run(point, &error);
    if (signals_ask_to_stop()) {
        status = exit_status(FAIL(&error, "its process was told to stop"));
    }
    if (status != EXIT_DONE) {
        fprintf(stderr, MESSAGE_PREFIX "%s\n", error.text);
    }
    fflush(stdout);
    _exit((int)status);
}

static bool start_job(Pool *pool, Job *job, Error *error)
{
    StudyPoint point = {0};
    *job = (Job){.index = pool->started++, .out = tmpfile(), .messages = tmpfile()};
    bool started =
        (job->out && job->messages) ||
        FAIL(error, "cannot make a temporary file: %s; try fewer --jobs", strerror(errno));
    job->row = pool->work->describe(pool->work->context, job->index, &point);
    job->command = json_from_command(&point);
    started = started && ((job->row && job->command) || FAIL_NO_MEMORY(error));
    fflush(stdout);
    job->id = started ? fork() : -1;
    if (job->id == 0) {
        be_child(job, &point);
    }
    text_buffer_free(&point.words);
    return started && (job->id > 0 || FAIL(error, "cannot start a process: %s; try fewer --jobs",
                                           strerror(errno)));
}

/* The last that it printed, but for the driver's running commentary. */
static Error last_message(FILE *messages)
{
    Error last = {""};
    rewind(messages);
    for (char line[sizeof last.text + sizeof MESSAGE_PREFIX]; fgets(line, sizeof line, messages);) {
        if (strncmp(line, MESSAGE_PREFIX, strlen(MESSAGE_PREFIX)) == 0 &&
            !strstr(line, MESSAGE_PREFIX "driver, at ")) {
            error_set(&last, "%.*s", (int)(strcspn(line, "\n") - strlen(MESSAGE_PREFIX)),
                      line + strlen(MESSAGE_PREFIX));
        }
    }
    return last;
}

static bool finish_job(Pool *pool, Job *job, int wait_status, Error *error)
{
    const bool has_result = WIFEXITED(wait_status) && WEXITSTATUS(wait_status) <= EXIT_MISMATCH;
    Error message = last_message(job->messages);
    if (WIFSIGNALED(wait_status)) {
        error_set(&message, "its process ended by a signal: %s", strsignal(WTERMSIG(wait_status)));
    }
    rewind(job->out);
    json_t *result = has_result ? json_loadf(job->out, 0, NULL) : NULL;
    json_t *row = row_with_result(json_incref(job->row),
                                  result ? (ExitStatus)WEXITSTATUS(wait_status) : EXIT_BAD_INPUT,
                                  result, message.text);
    const bool stored =
        json_array_set_new(pool->rows, job->index,
                           json_with_member(row, "command", json_incref(job->command))) == 0;
    json_decref(result);
    job->id = 0;
    free_job(job);
    pool->finished++;
    return stored || FAIL_NO_MEMORY(error);
}

static bool tend(Pool *pool, Job *job, Error *error)
{
    int wait_status = 0;
    if (job->id > 0 && waitpid(job->id, &wait_status, WNOHANG) == job->id) {
        /* Ctrl-C reaches the children too, and what they then report is only part of a run. */
        if (signals_ask_to_stop()) {
            job->id = 0;
            return true;
        }
        if (!finish_job(pool, job, wait_status, error)) {
            return false;
        }
    }
    if (job->id > 0 || pool->started == pool->work->count) {
        return true;
    }
    return (json_array_append_new(pool->rows, json_null()) == 0 || FAIL_NO_MEMORY(error)) &&
           start_job(pool, job, error);
}

static void drop_unfinished(json_t *rows)
{
    size_t whole = 0;
    while (json_is_object(json_array_get(rows, whole))) {
        whole++;
    }
    while (json_array_size(rows) > whole) {
        json_array_remove(rows, json_array_size(rows) - 1);
    }
}

json_t *pool_run(const PoolWork *work, Error *error)
{
    const long processors = sysconf(_SC_NPROCESSORS_ONLN);
    const size_t job_count =
        MIN(work->jobs ? work->jobs : (size_t)MAX(processors, 1), MAX(work->count, 1));
    Pool pool = {work, json_array(), calloc(job_count, sizeof(Job)), .job_count = job_count};
    Progress progress = progress_start();
    bool running = (pool.rows && pool.jobs) || FAIL_NO_MEMORY(error);
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no status to wait for */
    while (running && pool.finished < work->count && !signals_ask_to_stop()) {
        for (size_t i = 0; running && i < job_count && !signals_ask_to_stop(); i++) {
            running = tend(&pool, &pool.jobs[i], error);
        }
        progress_show(&progress, "%zu of %zu points done", pool.finished, work->count);
        usleep(POLL_US);
    }
    progress_erase(&progress);
    for (size_t i = 0; pool.jobs && i < job_count; i++) {
        free_job(&pool.jobs[i]);
    }
    free(pool.jobs);
    if (!running) {
        json_decref(pool.rows);
        return NULL;
    }
    drop_unfinished(pool.rows);
    return pool.rows;
}
