/* Turns a crash or a hang in a trial's process into that trial's failure. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "analysis/conform/trial.h"
#include "sim/util/text.h"

enum {
    MOST_FRAMES = 64,
    NAMED_FRAMES = 3,
};

/* The handler finds its trial before its stack, since a signal brings no context. */
typedef struct SignalStack {
    Trial *trial;
    char bytes[256 * 1024];
} SignalStack;

/* Each is given with its offset in the library, which addr2line takes. */
static void name_miniport_frames(char *text, size_t text_bytes)
{
    void *frames[MOST_FRAMES];
    const int count = backtrace(frames, MOST_FRAMES);
    for (int i = 0, named = 0; i < count && named < NAMED_FRAMES; i++) {
        Dl_info place;
        void *library =
            dladdr(frames[i], &place) ? dlopen(place.dli_fname, RTLD_NOW | RTLD_NOLOAD) : NULL;
        if (library && dlsym(library, "DriverEntry")) {
            text_append(text, text_bytes, "%s %s (%s+%#tx)", named++ ? ", called from" : " in",
                        place.dli_sname ? place.dli_sname : "a static function",
                        text_file_name(place.dli_fname),
                        (char *)frames[i] - (char *)place.dli_fbase);
        }
    }
}

/* Nothing here is safe in a handler. If it fails, the process still ends, as one failure. */
static void fail_by_signal(int number)
{
    stack_t stack;
    char frames[512] = "";
    sigaltstack(NULL, &stack);
    signal(SIGALRM, SIG_DFL);
    alarm(1);
    Trial *trial = CONTAINER_OF(stack.ss_sp, SignalStack, bytes)->trial;
    name_miniport_frames(frames, sizeof frames);
    if (number == SIGALRM) {
        trial_fail(trial, "that the call returns", "it hung for %u s on the host%s",
                   trial->work->timeout_s, frames);
    }
    trial_fail(trial, "that the call returns", "it crashed with %s%s", strsignal(number), frames);
}

void trial_catch_signals(Trial *trial)
{
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGALRM};
    SignalStack *stack = trial_allocate(trial, sizeof *stack);
    void *frame = NULL;
    stack->trial = trial;
    backtrace(&frame, 1); /* its first call loads a library */
    sigaltstack(&(stack_t){.ss_sp = stack->bytes, .ss_size = sizeof stack->bytes}, NULL);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaction(numbers[i],
                  &(struct sigaction){.sa_handler = fail_by_signal,
                                      .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND | SA_NODEFER)},
                  NULL);
    }
    alarm(trial->work->timeout_s);
}
