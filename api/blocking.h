/*
 * The one place where a call blocks. The driver's calls are restartable, as
 * driver/kernel/operation.h describes; this runs time until such a call has finished. It is for a
 * caller on the host's side, and never for a timer.
 */
#ifndef API_BLOCKING_H
#define API_BLOCKING_H

#include "driver/kernel/operation.h"

static inline bool operation_has_completed(void *context)
{
    return !((const Operation *)context)->is_pending;
}

/*
 * Says whether to make the call again. Time stops right after the timer that completes the
 * operation. If the simulation fails or ends first, the call is aborted, and so gives a failure.
 */
static inline bool block_while_pending(Operation *operation, int32_t result)
{
    Error unused; /* a failed simulation keeps its cause for the next run */
    if (result != STATUS_PENDING) {
        operation_reset(operation);
        return false;
    }
    timebase_run_until(operation->timeout.time, (Condition){operation_has_completed, operation},
                       NEVER_PS, &unused);
    operation->is_aborted = operation->is_pending;
    return true;
}

/* Gives the result of `call(..., operation)`. The arguments are evaluated for each restart. */
#define BLOCKING(call, ...)                                               \
    __extension__({                                                       \
        Operation blocked = {0};                                          \
        __typeof__(call(__VA_ARGS__, &blocked)) blocked_result;           \
        do {                                                              \
            blocked_result = call(__VA_ARGS__, &blocked);                 \
        } while (block_while_pending(&blocked, (int32_t)blocked_result)); \
        blocked_result;                                                   \
    })

#endif
