/*
 * The lock that serialises the calls that can move the focus or change a mode, as Windows does.
 * Such a call goes step by step. When a step begins a change of mode, the call waits for that and
 * is then made again, and meanwhile no other application may alter the devices that it works on.
 */
#ifndef DRIVER_HANDLES_DISPLAY_LOCK_H
#define DRIVER_HANDLES_DISPLAY_LOCK_H

#include "driver/handles/handle_table.h"

/*
 * Waits until the call has the lock and no mode is changing; false while that is pending. The lock
 * is released when the operation is reset.
 */
bool display_lock_acquire(Host *host, Operation *operation);

/* Keeps an object alive, as `display_lock.subject`, until the lock is released. */
void display_lock_hold(Object *subject);

/*
 * Returns `result`. If that is RESULT_PENDING, it first starts the operation's wait for the mode
 * change.
 */
FsResult display_lock_result(Host *host, FsResult result, Operation *operation);

/* The machine whose lock an operation has, or NULL. */
Host *display_lock_host(const Operation *operation);

#endif
