#define _GNU_SOURCE
#include "app/signals.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "sim/util/base.h"

enum {
    STALL_MS = 200
};

static const int stop_requests[] = {SIGTERM, SIGHUP, SIGINT};

/*
 * An ignored signal, such as SIGHUP under nohup(1), is not blocked, because it would then become
 * pending.
 */
void signals_hold(void)
{
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGPIPE);
    for (size_t i = 0; i < COUNT_OF(stop_requests); i++) {
        struct sigaction action;
        if (sigaction(stop_requests[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&held, stop_requests[i]);
        }
    }
    sigprocmask(SIG_BLOCK, &held, NULL);
}

static bool is_pending(int number)
{
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, number);
}

int signals_stop_request(void)
{
    for (size_t i = 0; i < COUNT_OF(stop_requests); i++) {
        if (is_pending(stop_requests[i])) {
            return stop_requests[i];
        }
    }
    return 0;
}

bool signals_pipe_is_broken(void)
{
    return is_pending(SIGPIPE);
}

typedef struct Pipe {
    int descriptor;
    bool is_abandoned;
} Pipe;

/* A pipe that polls as writable takes PIPE_BUF bytes without blocking. */
static ssize_t write_to_pipe(void *cookie, const char *bytes, size_t byte_count)
{
    Pipe *pipe = cookie;
    for (size_t done = 0; done < byte_count && !pipe->is_abandoned;) {
        if (poll(&(struct pollfd){pipe->descriptor, POLLOUT, 0}, 1, STALL_MS) <= 0) {
            pipe->is_abandoned = signals_stop_request() != 0;
            continue;
        }
        const ssize_t written =
            write(pipe->descriptor, bytes + done, MIN(byte_count - done, PIPE_BUF));
        if (written < 0 && errno != EINTR && errno != EAGAIN) {
            return 0;
        }
        done += (size_t)MAX(written, 0);
    }
    return (ssize_t)byte_count;
}

static int close_pipe(void *cookie)
{
    const int status = close(((Pipe *)cookie)->descriptor);
    free(cookie);
    return status;
}

FILE *signals_open_pipe(int descriptor)
{
    Pipe *pipe = malloc(sizeof *pipe);
    FILE *stream = NULL;
    if (pipe) {
        *pipe = (Pipe){.descriptor = descriptor};
        stream =
            fopencookie(pipe, "w", (cookie_io_functions_t){NULL, write_to_pipe, NULL, close_pipe});
    }
    if (!stream) {
        free(pipe);
    }
    return stream;
}
