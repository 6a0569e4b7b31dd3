/*
 * The public calls that change anything. This list gives their recording wrappers and their
 * scenario statements. The runtime implements each as core_NAME().
 */
#ifndef DRIVER_D3D9_CALLS_H
#define DRIVER_D3D9_CALLS_H

#include "flipsim/flipsim.h"

/* C(name, (kind, parameter)...) */
/* clang-format off */
#define API_CALLS(C)                                                                               \
    C(machine_advance, (MACHINE, machine), (DURATION, duration_ns))                                \
    C(window_create, (MACHINE, machine), (RECT, rect), (NEW, window))                              \
    C(window_move, (HANDLE, window), (INTEGER, x), (INTEGER, y))                                   \
    C(window_focus, (HANDLE, window))                                                              \
    C(add_ref, (HANDLE, handle))                                                                   \
    C(release, (RELEASED, handle))                                                                 \
    C(direct3d_create, (MACHINE, machine), (COUNT, sdk_version), (NEW, direct3d))                  \
    C(direct3d_create_ex, (MACHINE, machine), (COUNT, sdk_version), (NEW, direct3d))               \
    C(create_device, (HANDLE, direct3d), (ADAPTER, adapter), (DEVICE_TYPE, device_type),           \
      (HANDLE, focus_window), (BEHAVIOR, behavior_flags), (HEADS, parameters), (NEW, device))      \
    C(test_cooperative_level, (HANDLE, device))                                                    \
    C(reset, (HANDLE, device), (HEADS, parameters))                                                \
    C(present, (HANDLE, device))                                                                   \
    C(create_additional_swap_chain, (HANDLE, device), (PARAMETERS, parameters), (NEW, chain))      \
    C(get_swap_chain, (HANDLE, device), (COUNT, head), (NEW, chain))                               \
    C(get_back_buffer, (HANDLE, device), (COUNT, head), (COUNT, index), (NEW, surface))            \
    C(swap_chain_get_back_buffer, (HANDLE, chain), (COUNT, index), (NEW, surface))                 \
    C(swap_chain_present, (HANDLE, chain), (COUNT, flags))                                         \
    C(set_render_target, (HANDLE, device), (COUNT, index), (HANDLE, surface))                      \
    C(get_render_target, (HANDLE, device), (COUNT, index), (NEW, surface))                         \
    C(set_depth_stencil_surface, (HANDLE, device), (HANDLE, surface))                              \
    C(get_depth_stencil_surface, (HANDLE, device), (NEW, surface))                                 \
    C(begin_scene, (HANDLE, device))                                                               \
    C(end_scene, (HANDLE, device))                                                                 \
    C(clear, (HANDLE, device), (RECT_COUNT, rect_count), (RECTS, rects), (CLEAR, flags),           \
      (COLOR, color), (FLOAT, depth), (COUNT, stencil))                                            \
    C(draw_work, (HANDLE, device), (COUNT, duration_ns))                                           \
    C(draw_texture, (HANDLE, device), (HANDLE, texture), (RECT, rect), (FILTER, filter))           \
    C(finish, (HANDLE, device))                                                                    \
    C(create_texture, (HANDLE, device), (COUNT, width), (COUNT, height), (COUNT, levels),          \
      (USAGE, usage), (FORMAT, format), (POOL, pool), (NEW, texture))                              \
    C(create_cube_texture, (HANDLE, device), (COUNT, edge), (COUNT, levels), (USAGE, usage),       \
      (FORMAT, format), (POOL, pool), (NEW, texture))                                              \
    C(create_volume_texture, (HANDLE, device), (COUNT, width), (COUNT, height), (COUNT, depth),    \
      (COUNT, levels), (USAGE, usage), (FORMAT, format), (POOL, pool), (NEW, texture))             \
    C(create_vertex_buffer, (HANDLE, device), (COUNT, size_bytes), (USAGE, usage), (POOL, pool),   \
      (NEW, buffer))                                                                               \
    C(create_index_buffer, (HANDLE, device), (COUNT, size_bytes), (USAGE, usage),                  \
      (FORMAT, format), (POOL, pool), (NEW, buffer))                                               \
    C(create_offscreen_plain_surface, (HANDLE, device), (COUNT, width), (COUNT, height),           \
      (FORMAT, format), (POOL, pool), (NEW, surface))                                              \
    C(create_render_target, (HANDLE, device), (COUNT, width), (COUNT, height), (FORMAT, format),   \
      (COUNT, multi_sample_type), (COUNT, multi_sample_quality), (FLAG, lockable),                 \
      (NEW, surface))                                                                              \
    C(create_depth_stencil_surface, (HANDLE, device), (COUNT, width), (COUNT, height),             \
      (FORMAT, format), (COUNT, multi_sample_type), (COUNT, multi_sample_quality),                 \
      (FLAG, discard), (NEW, surface))                                                             \
    C(get_level, (HANDLE, texture), (COUNT, face), (COUNT, level), (NEW, part))                    \
    C(lock_rect, (HANDLE, surface), (RECT, rect), (LOCK, flags), (LOCKED, locked))                 \
    C(lock_box, (HANDLE, volume), (BOX, box), (LOCK, flags), (LOCKED, locked))                     \
    C(lock_buffer, (HANDLE, buffer), (COUNT, offset_bytes), (COUNT, size_bytes), (LOCK, flags),    \
      (BITS, bits))                                                                                \
    C(unlock, (UNLOCKED, resource))                                                                \
    C(add_dirty_rect, (HANDLE, texture), (COUNT, face), (RECT, rect))                              \
    C(update_surface, (HANDLE, device), (HANDLE, source), (RECT, source_rect), (HANDLE, target),   \
      (POINT, target_point))                                                                       \
    C(update_texture, (HANDLE, device), (HANDLE, source), (HANDLE, target))                        \
    C(get_render_target_data, (HANDLE, device), (HANDLE, source), (HANDLE, target))                \
    C(stretch_rect, (HANDLE, device), (HANDLE, source), (RECT, source_rect), (HANDLE, target),     \
      (RECT, target_rect), (FILTER, filter))                                                       \
    C(color_fill, (HANDLE, device), (HANDLE, surface), (RECT, rect), (COLOR, color))               \
    C(get_front_buffer_data, (HANDLE, device), (COUNT, head), (HANDLE, target))                    \
    C(pre_load, (HANDLE, resource))                                                                \
    C(set_priority, (HANDLE, resource), (COUNT, priority))                                         \
    C(evict_managed_resources, (HANDLE, device))                                                   \
    C(get_dc, (HANDLE, surface), (NEW, dc))                                                        \
    C(dc_fill, (HANDLE, dc), (RECT, rect), (COLOR, color), (BYTE, rop3))                           \
    C(dc_draw_text, (HANDLE, dc), (RECT, rect), (COVERAGE, coverage), (COLOR, color))
/* clang-format on */

#define C(name, ...) __typeof__(fs_##name) core_##name;
API_CALLS(C)
#undef C

/* These two are recorded in other ways. */
__typeof__(fs_machine_inject) core_machine_inject;
__typeof__(fs_register_software_device) core_register_software_device;

#endif
