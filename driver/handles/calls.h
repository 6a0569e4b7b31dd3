/*
 * The calls of flipsim/machine.h and flipsim/types.h that change anything. api/call.h explains the
 * rows. Each call is implemented as core_NAME().
 */
#ifndef DRIVER_HANDLES_CALLS_H
#define DRIVER_HANDLES_CALLS_H

#include "driver/kernel/operation.h"
#include "flipsim/flipsim.h"

/* clang-format off */
#define MACHINE_CALLS(C, W)                                                                        \
    W(machine_advance, "Lets simulated time pass",                                                 \
      (machine, machine, "The machine"),                                                           \
      (duration, duration_ns, "The time to pass, in nanoseconds"))                                 \
    W(window_create, "Creates a top-level window, which takes the focus",                          \
      (machine, machine, "The machine"),                                                           \
      (rect, rect, "The client area, on the virtual desktop"),                                     \
      (new_handle, window, "A name for the window"))                                               \
    C(window_move, "Moves a window",                                                               \
      (handle, window, "The window"),                                                              \
      (integer, x, "The new left edge, on the virtual desktop"),                                   \
      (integer, y, "The new top edge, on the virtual desktop"))                                    \
    C(window_resize, "Changes the size of a window's client area",                                 \
      (handle, window, "The window"),                                                              \
      (count, width, "The new width in pixels"),                                                   \
      (count, height, "The new height in pixels"))                                                 \
    W(window_focus, "Gives a window the focus",                                                    \
      (handle, window, "The window"))                                                              \
    C(add_ref, "Adds a reference to an object",                                                    \
      (handle, handle, "The object"))                                                              \
    W(release, "Drops a reference to an object, whose handle ends with the last one",              \
      (released_handle, handle, "The object"))
/* clang-format on */

#define DECLARE_CORE_CALL(name, ...) __typeof__(fs_##name) core_##name;
#define DECLARED_BELOW(...)

/* What a call gives, in place of a result, while its operation is pending. */
#define RESULT_PENDING ((FsResult)STATUS_PENDING)

MACHINE_CALLS(DECLARE_CORE_CALL, DECLARED_BELOW)

FsResult core_window_create(FsMachine machine, const FsRect *rect, FsWindow *window,
                            Operation *operation);
FsResult core_window_focus(FsWindow window, Operation *operation);
FsResult core_release(FsHandle handle, Operation *operation);
FsResult core_machine_advance(FsMachine machine, uint64_t duration_ns, Operation *operation);

/* It has no row, because it is recorded as the `inject` statement. */
__typeof__(fs_machine_inject) core_machine_inject;

#endif
