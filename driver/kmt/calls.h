/*
 * The kernel calls that change anything. api/call.h explains the rows. Each call is implemented as
 * core_NAME().
 */
#ifndef DRIVER_KMT_CALLS_H
#define DRIVER_KMT_CALLS_H

#include "driver/handles/calls.h"

/* clang-format off */
#define KMT_CALLS(C, W)                                                                            \
    C(kmt_create_device, "Creates a kernel device with one context",                               \
      (machine, machine, "The machine"),                                                           \
      (count, adapter, "The adapter, which is one monitor's output"),                              \
      (integer, priority, "The scheduling priority: -1, 0 or 1"),                                  \
      (new_handle, device, "A name for the device"))                                               \
    C(kmt_flush, "Submits a kernel device's command buffer",                                       \
      (handle, device, "The device"))                                                              \
    W(kmt_finish, "Flushes a kernel device, and waits until the GPU has done its work",            \
      (handle, device, "The device"))                                                              \
    C(kmt_create_allocation, "Creates an allocation",                                              \
      (handle, device, "The device"),                                                              \
      (allocation_desc, desc, "The allocation's description"),                                     \
      (new_handle, allocation, "A name for the allocation"))                                       \
    W(kmt_lock, "Locks a CPU-visible allocation, so that `write` can fill it",                     \
      (handle, allocation, "The allocation"),                                                      \
      (lock_flags, flags, "The D3DDDICB_LOCKFLAGS"),                                               \
      (locked, locked, "The address and the pitch"))                                               \
    C(kmt_unlock, "Unlocks an allocation",                                                         \
      (unlocked_handle, allocation, "The allocation"))                                             \
    C(kmt_color_fill, "Fills a rectangle of an allocation with a colour",                          \
      (handle, device, "The device"),                                                              \
      (handle, target, "The allocation to fill"),                                                  \
      (rect, rect, "The rectangle to fill; all of the allocation by default"),                     \
      (color, color, "The colour to fill with"))                                                   \
    C(kmt_draw_work, "Takes GPU time and draws a test card, in place of 3D work",                  \
      (handle, device, "The device"),                                                              \
      (handle, target, "The allocation to draw on; `none` only takes the time"),                   \
      (count, duration_ns, "The least GPU time that the work takes, in nanoseconds"),              \
      (count, frame, "The number to draw on the test card"))                                       \
    C(kmt_blt, "Copies colour, depth or stencil between allocations, and converts it",             \
      (handle, device, "The device"),                                                              \
      (handle, source, "The allocation to read"),                                                  \
      (rect, source_rect, "The rectangle to read; all of the source by default"),                  \
      (handle, target, "The allocation to write"),                                                 \
      (rect, target_rect, "The rectangle to write; all of the target by default"),                 \
      (blt_flags, flags, "The D3DDDI_BLTFLAGS"),                                                   \
      (rotation, rotation, "The counter-clockwise rotation"))                                      \
    C(kmt_clear_depth_stencil, "Clears the depth or the stencil of an allocation",                 \
      (handle, device, "The device"),                                                              \
      (handle, target, "The allocation to clear"),                                                 \
      (rect, rect, "The rectangle to clear; all of the allocation by default"),                    \
      (clear, flags, "The channels to clear"),                                                     \
      (real, depth, "The depth to write, from 0 to 1"),                                            \
      (byte, stencil, "The stencil value to write"))                                               \
    C(kmt_render_km, "Translates a buffer of GDI commands with RenderKm, and submits the result",  \
      (handle, device, "The device"),                                                              \
      (command_buffer, buffer, "The commands and their allocation list"))                          \
    C(kmt_render_km_pass, "Runs one pass of RenderKm, and submits nothing",                        \
      (handle, device, "The device"),                                                              \
      (command_buffer, buffer, "The commands and their allocation list"),                          \
      (pass, pass, "The room for the output, and where to resume"))                                \
    C(kmt_check_direct_flip_support, "Tells whether one allocation can be scanned for another",    \
      (handle, device, "The device"),                                                              \
      (handle, application, "The application's allocation"),                                       \
      (handle, compositor, "The compositor's allocation"),                                         \
      (count, flags, "The D3D11_1DDI_CHECK_DIRECT_FLIP_FLAGS; 1 asks for an immediate flip"))      \
    W(kmt_wait_for_vertical_blank, "Waits for the next vertical blank, or for one of some events", \
      (machine, machine, "The machine"),                                                           \
      (count, adapter, "The adapter, which is one monitor's output"),                              \
      (length, event_count, "The number of events"),                                               \
      (handles, events, "Up to eight events that end the wait", .length = "event_count"))          \
    C(kmt_set_pointer_shape, "Gives a monitor's pointer a shape",                                  \
      (machine, machine, "The machine"),                                                           \
      (count, adapter, "The adapter, which is one monitor's output"),                              \
      (pointer_shape, shape, "The shape"))                                                         \
    C(kmt_set_pointer_position, "Moves, shows or hides a monitor's pointer",                       \
      (machine, machine, "The machine"),                                                           \
      (count, adapter, "The adapter, which is one monitor's output"),                              \
      (integer, x, "The column of the shape's left edge"),                                         \
      (integer, y, "The row of the shape's top edge"),                                             \
      (flag, visible, "Whether the pointer is shown"))                                             \
    C(event_create, "Creates an event, which stays set until it is reset",                         \
      (machine, machine, "The machine"),                                                           \
      (flag, is_set, "Whether the event starts as set"),                                           \
      (new_handle, event, "A name for the event"))                                                 \
    C(event_set, "Sets an event",                                                                  \
      (handle, event, "The event"))                                                                \
    C(event_reset, "Resets an event",                                                              \
      (handle, event, "The event"))                                                                \
    W(event_wait, "Waits until an event is set",                                                   \
      (handle, event, "The event"),                                                                \
      (wide, timeout_ns, "The longest time to wait, in nanoseconds; at most 100 s"))
/* clang-format on */

KMT_CALLS(DECLARE_CORE_CALL, DECLARED_BELOW)

FsResult core_kmt_finish(FsKmtDevice device, Operation *operation);
FsResult core_kmt_lock(FsAllocation allocation, uint32_t flags, FsLocked *locked,
                       Operation *operation);
FsResult core_kmt_wait_for_vertical_blank(FsMachine machine, uint32_t adapter, uint32_t event_count,
                                          const FsEvent *events, Operation *operation);
FsResult core_event_wait(FsEvent event, uint64_t timeout_ns, Operation *operation);

#endif
