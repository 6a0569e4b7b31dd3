/*
 * The calls of flipsim/machine.h and flipsim/types.h that change anything. api/call.h explains the
 * rows. Each call is implemented as core_NAME().
 */
#ifndef DRIVER_HANDLES_CALLS_H
#define DRIVER_HANDLES_CALLS_H

#include "flipsim/flipsim.h"

/* clang-format off */
#define MACHINE_CALLS(C)                                                                           \
    C(machine_advance, "Lets simulated time pass",                                                 \
      (machine, machine, "The machine"),                                                           \
      (duration, duration_ns, "The time to pass, in nanoseconds"))                                 \
    C(window_create, "Creates a top-level window, which takes the focus",                          \
      (machine, machine, "The machine"),                                                           \
      (rect, rect, "The client area, on the virtual desktop"),                                     \
      (new_handle, window, "A name for the window"))                                               \
    C(window_move, "Moves a window",                                                               \
      (handle, window, "The window"),                                                              \
      (integer, x, "The new left edge, on the virtual desktop"),                                   \
      (integer, y, "The new top edge, on the virtual desktop"))                                    \
    C(window_focus, "Gives a window the focus",                                                    \
      (handle, window, "The window"))                                                              \
    C(add_ref, "Adds a reference to an object",                                                    \
      (handle, handle, "The object"))                                                              \
    C(release, "Drops a reference to an object, whose handle ends with the last one",              \
      (released_handle, handle, "The object"))
/* clang-format on */

#define DECLARE_CORE_CALL(name, ...) __typeof__(fs_##name) core_##name;

MACHINE_CALLS(DECLARE_CORE_CALL)

/* It has no row, because it is recorded as the `inject` statement. */
__typeof__(fs_machine_inject) core_machine_inject;

#endif
