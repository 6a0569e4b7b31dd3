#include "app/signals.h"

#include <signal.h>
#include <stddef.h>

void signals_hold(void)
{
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    sigaddset(&held, SIGHUP);
    sigaddset(&held, SIGPIPE);
    sigprocmask(SIG_BLOCK, &held, NULL);
}

int signals_stop_request(void)
{
    static const int requests[] = {SIGTERM, SIGHUP, SIGINT};
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        if (sigismember(&pending, requests[i])) {
            return requests[i];
        }
    }
    return 0;
}

bool signals_pipe_is_broken(void)
{
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGPIPE);
}
