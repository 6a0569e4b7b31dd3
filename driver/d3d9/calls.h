/*
 * The Direct3D 9 calls that change anything. api/call.h explains the rows. Each call is implemented
 * as core_NAME().
 */
#ifndef DRIVER_D3D9_CALLS_H
#define DRIVER_D3D9_CALLS_H

#include "driver/handles/calls.h"

/* clang-format off */
#define D3D9_CALLS(C, W)                                                                           \
    C(direct3d_create, "Creates a Direct3D 9 object",                                              \
      (machine, machine, "The machine"),                                                           \
      (count, sdk_version, "The D3D_SDK_VERSION; 32 by default",                                   \
       API_DEFAULT(uint32_t, FS_SDK_VERSION)),                                                     \
      (new_handle, direct3d, "A name for the Direct3D object"))                                    \
    C(direct3d_create_ex, "Creates a Direct3D 9Ex object",                                         \
      (machine, machine, "The machine"),                                                           \
      (count, sdk_version, "The D3D_SDK_VERSION; 32 by default",                                   \
       API_DEFAULT(uint32_t, FS_SDK_VERSION)),                                                     \
      (new_handle, direct3d, "A name for the Direct3D object"))                                    \
    W(create_device, "Creates a device and its swap chains from the present parameters",           \
      (handle, direct3d, "The Direct3D object"),                                                   \
      (count, adapter, "The adapter, which is one monitor's output"),                              \
      (device_type, device_type, "The D3DDEVTYPE"),                                                \
      (handle, focus_window, "The window whose focus the device follows"),                         \
      (behavior, behavior_flags, "The D3DCREATE flags"),                                           \
      (group_parameters, parameters, "The present parameters of each head"),                       \
      (new_handle, device, "A name for the device"))                                               \
    C(test_cooperative_level, "Tells whether a device works, is lost or can be reset",             \
      (handle, device, "The device"))                                                              \
    W(reset, "Resets a device to the present parameters",                                          \
      (handle, device, "The device"),                                                              \
      (device_parameters, parameters, "The present parameters of each head"))                      \
    W(present, "Presents the back buffer of each of a device's heads",                             \
      (handle, device, "The device"))                                                              \
    C(create_additional_swap_chain, "Creates a further swap chain from the present parameters",    \
      (handle, device, "The device"),                                                              \
      (chain_parameters, parameters, "The present parameters"),                                    \
      (new_handle, chain, "A name for the swap chain"))                                            \
    C(get_swap_chain, "Gets one of a device's own swap chains",                                    \
      (handle, device, "The device"),                                                              \
      (count, head, "The head of an adapter group; otherwise 0"),                                  \
      (new_handle, chain, "A name for the swap chain"))                                            \
    C(get_back_buffer, "Gets a back buffer of one of a device's own swap chains",                  \
      (handle, device, "The device"),                                                              \
      (count, head, "The head of an adapter group; otherwise 0"),                                  \
      (count, index, "The back buffer, counted from 0"),                                           \
      (new_handle, surface, "A name for the back buffer"))                                         \
    C(swap_chain_get_back_buffer, "Gets a back buffer of a swap chain",                            \
      (handle, chain, "The swap chain"),                                                           \
      (count, index, "The back buffer, counted from 0"),                                           \
      (new_handle, surface, "A name for the back buffer"))                                         \
    W(swap_chain_present, "Presents a swap chain's back buffer",                                   \
      (handle, chain, "The swap chain"),                                                           \
      (count, flags, "The D3DPRESENT flags; 1 is DONOTWAIT"))                                      \
    W(present_rects, "Presents part of a device's back buffer to part of a window",                \
      (handle, device, "The device"),                                                              \
      (rect, source_rect, "The part of the back buffer; all by default"),                          \
      (rect, target_rect, "The part of the client area; all by default"),                          \
      (handle, window, "The window to present to, or `none` for the swap chain's own"),            \
      (count, flags, "The D3DPRESENT flags; 1 is DONOTWAIT"))                                      \
    W(swap_chain_present_rects, "Presents part of a swap chain's back buffer to part of a window", \
      (handle, chain, "The swap chain"),                                                           \
      (rect, source_rect, "The part of the back buffer; all by default"),                          \
      (rect, target_rect, "The part of the client area; all by default"),                          \
      (handle, window, "The window to present to, or `none` for the swap chain's own"),            \
      (count, flags, "The D3DPRESENT flags; 1 is DONOTWAIT"))                                      \
    C(set_maximum_frame_latency, "Sets how many frames a 9Ex device may have on their way",        \
      (handle, device, "The device"),                                                              \
      (count, frames, "From 1 to 30; 0 for the default of 3"))                                     \
    W(wait_for_vblank, "Waits for the next vertical blank of one of a device's heads",             \
      (handle, device, "The device"),                                                              \
      (count, head, "The head of an adapter group; otherwise 0"))                                  \
    W(set_cursor_properties, "Gives a device's cursor its shape",                                  \
      (handle, device, "The device"),                                                              \
      (count, x_hot, "The hot spot's column"),                                                     \
      (count, y_hot, "The hot spot's row"),                                                        \
      (handle, surface, "A lockable A8R8G8B8 surface whose sides are powers of two"))              \
    C(set_cursor_position, "Moves a device's cursor",                                              \
      (handle, device, "The device"),                                                              \
      (integer, x, "The hot spot's column on the virtual desktop"),                                \
      (integer, y, "The hot spot's row on the virtual desktop"))                                   \
    C(show_cursor, "Shows or hides a device's cursor",                                             \
      (handle, device, "The device"),                                                              \
      (flag, show, "Whether to show it"))                                                          \
    C(set_viewport, "Sets the rectangle to which Clear is clipped",                                \
      (handle, device, "The device"),                                                              \
      (rect, rect, "The viewport, in the pixels of render target 0"),                              \
      (real, min_z, "The nearest depth"),                                                          \
      (real, max_z, "The farthest depth; 1 by default", API_DEFAULT(float, 1)))                    \
    C(set_render_target, "Sets a render target",                                                   \
      (handle, device, "The device"),                                                              \
      (count, index, "The render target slot, counted from 0"),                                    \
      (handle, surface, "The render target; `none` empties any slot but 0"))                       \
    C(get_render_target, "Gets a render target",                                                   \
      (handle, device, "The device"),                                                              \
      (count, index, "The render target slot, counted from 0"),                                    \
      (new_handle, surface, "A name for the render target"))                                       \
    C(set_depth_stencil_surface, "Sets the depth/stencil surface",                                 \
      (handle, device, "The device"),                                                              \
      (handle, surface, "The depth/stencil surface, or `none`"))                                   \
    C(get_depth_stencil_surface, "Gets the depth/stencil surface",                                 \
      (handle, device, "The device"),                                                              \
      (new_handle, surface, "A name for the depth/stencil surface"))                               \
    C(begin_scene, "Begins a scene",                                                               \
      (handle, device, "The device"))                                                              \
    C(end_scene, "Ends a scene",                                                                   \
      (handle, device, "The device"))                                                              \
    W(clear, "Clears the render targets, depth or stencil",                                        \
      (handle, device, "The device"),                                                              \
      (length, rect_count, "The number of rectangles"),                                            \
      (rects, rects, "The rectangles to clear; everything by default", .length = "rect_count"),    \
      (clear, flags, "The buffers to clear"),                                                      \
      (color, color, "The colour for the render targets"),                                         \
      (real, depth, "The depth value; 1 by default", API_DEFAULT(float, 1)),                       \
      (count, stencil, "The stencil value"))                                                       \
    C(draw_work, "Stands for draw calls that take GPU time",                                       \
      (handle, device, "The device"),                                                              \
      (count, duration_ns, "The GPU time in nanoseconds, up to 4 s"))                              \
    W(draw_texture, "Stretches a texture over part of render target 0",                          \
      (handle, device, "The device"),                                                              \
      (handle, texture, "The texture"),                                                            \
      (rect, rect, "The part of the render target to cover"),                                      \
      (filter, filter, "The filter that stretches the source"))                                    \
    W(finish, "Waits until the GPU has done all that a device gave it",                            \
      (handle, device, "The device"))                                                              \
    C(create_texture, "Creates a texture",                                                         \
      (handle, device, "The device"),                                                              \
      (count, width, "The width in pixels"),                                                       \
      (count, height, "The height in pixels"),                                                     \
      (count, levels, "The number of levels; 0 for all, down to one pixel"),                       \
      (usage, usage, "The D3DUSAGE flags"),                                                        \
      (format, format, "The pixel format"),                                                        \
      (pool, pool, "The memory pool"),                                                             \
      (new_handle, texture, "A name for the texture"))                                             \
    C(create_cube_texture, "Creates a cube texture",                                               \
      (handle, device, "The device"),                                                              \
      (count, edge, "The width and height of a face, in pixels"),                                  \
      (count, levels, "The number of levels; 0 for all, down to one pixel"),                       \
      (usage, usage, "The D3DUSAGE flags"),                                                        \
      (format, format, "The pixel format"),                                                        \
      (pool, pool, "The memory pool"),                                                             \
      (new_handle, texture, "A name for the texture"))                                             \
    C(create_volume_texture, "Creates a volume texture",                                           \
      (handle, device, "The device"),                                                              \
      (count, width, "The width in pixels"),                                                       \
      (count, height, "The height in pixels"),                                                     \
      (count, depth, "The number of slices"),                                                      \
      (count, levels, "The number of levels; 0 for all, down to one pixel"),                       \
      (usage, usage, "The D3DUSAGE flags"),                                                        \
      (format, format, "The pixel format"),                                                        \
      (pool, pool, "The memory pool"),                                                             \
      (new_handle, texture, "A name for the texture"))                                             \
    C(create_vertex_buffer, "Creates a vertex buffer",                                             \
      (handle, device, "The device"),                                                              \
      (count, size_bytes, "The size of the buffer"),                                               \
      (usage, usage, "The D3DUSAGE flags"),                                                        \
      (pool, pool, "The memory pool"),                                                             \
      (new_handle, buffer, "A name for the buffer"))                                               \
    C(create_index_buffer, "Creates an index buffer",                                              \
      (handle, device, "The device"),                                                              \
      (count, size_bytes, "The size of the buffer"),                                               \
      (usage, usage, "The D3DUSAGE flags"),                                                        \
      (format, format, "INDEX16 or INDEX32"),                                                      \
      (pool, pool, "The memory pool"),                                                             \
      (new_handle, buffer, "A name for the buffer"))                                               \
    C(create_offscreen_plain_surface, "Creates an off-screen plain surface",                       \
      (handle, device, "The device"),                                                              \
      (count, width, "The width in pixels"),                                                       \
      (count, height, "The height in pixels"),                                                     \
      (format, format, "The pixel format"),                                                        \
      (pool, pool, "The memory pool"),                                                             \
      (new_handle, surface, "A name for the surface"))                                             \
    C(create_render_target, "Creates a render target",                                             \
      (handle, device, "The device"),                                                              \
      (count, width, "The width in pixels"),                                                       \
      (count, height, "The height in pixels"),                                                     \
      (format, format, "The pixel format"),                                                        \
      (count, multi_sample_type, "The samples in a pixel; 0 for no multisampling"),                \
      (count, multi_sample_quality, "The quality level of the multisampling"),                     \
      (flag, lockable, "Whether the surface can be locked"),                                       \
      (new_handle, surface, "A name for the surface"))                                             \
    C(create_depth_stencil_surface, "Creates a depth/stencil surface",                             \
      (handle, device, "The device"),                                                              \
      (count, width, "The width in pixels"),                                                       \
      (count, height, "The height in pixels"),                                                     \
      (format, format, "The pixel format"),                                                        \
      (count, multi_sample_type, "The samples in a pixel; 0 for no multisampling"),                \
      (count, multi_sample_quality, "The quality level of the multisampling"),                     \
      (flag, discard, "Whether the surface's contents may be discarded"),                          \
      (new_handle, surface, "A name for the surface"))                                             \
    C(get_level, "Gets one level of a texture, as a surface or a volume",                          \
      (handle, texture, "The texture"),                                                            \
      (count, face, "The face of a cube texture; otherwise 0"),                                    \
      (count, level, "The level; 0 is the largest"),                                               \
      (new_handle, part, "A name for the level"))                                                  \
    W(lock_rect, "Locks a surface for the processor",                                              \
      (handle, surface, "The surface"),                                                            \
      (rect, rect, "The part to lock; all by default"),                                            \
      (lock, flags, "The D3DLOCK flags"),                                                          \
      (locked, locked, "The address and the pitch"))                                               \
    W(lock_box, "Locks a volume for the processor",                                                \
      (handle, volume, "The volume"),                                                              \
      (box, box, "The part to lock; all by default"),                                              \
      (lock, flags, "The D3DLOCK flags"),                                                          \
      (locked, locked, "The address and the pitches"))                                             \
    W(lock_buffer, "Locks a vertex or index buffer for the processor",                             \
      (handle, buffer, "The buffer"),                                                              \
      (count, offset_bytes, "The first byte to lock"),                                             \
      (count, size_bytes, "The number of bytes to lock; 0 reaches to the end"),                    \
      (lock, flags, "The D3DLOCK flags"),                                                          \
      (address, bits, "The address"))                                                              \
    C(unlock, "Ends a lock",                                                                       \
      (unlocked_handle, resource, "The locked surface, volume or buffer"))                         \
    C(add_dirty_rect, "Marks part of a texture as needing to be copied or uploaded",               \
      (handle, texture, "The texture"),                                                            \
      (count, face, "The face of a cube texture; otherwise 0"),                                    \
      (rect, rect, "The part of the top level; all by default"))                                   \
    W(update_surface, "Copies from a SYSTEMMEM surface to a DEFAULT one",                          \
      (handle, device, "The device"),                                                              \
      (handle, source, "The SYSTEMMEM surface"),                                                   \
      (rect, source_rect, "The part to copy; all by default"),                                     \
      (handle, target, "The DEFAULT surface"),                                                     \
      (point, target_point, "The copy's top left corner in the target"))                           \
    W(update_texture, "Copies the dirty parts of a SYSTEMMEM texture to a DEFAULT one",            \
      (handle, device, "The device"),                                                              \
      (handle, source, "The SYSTEMMEM texture"),                                                   \
      (handle, target, "The DEFAULT texture"))                                                     \
    W(get_render_target_data, "Reads a render target back to system memory",                       \
      (handle, device, "The device"),                                                              \
      (handle, source, "The render target"),                                                       \
      (handle, target, "The surface that receives the pixels"))                                    \
    W(stretch_rect, "Copies between surfaces on the GPU, stretching and converting",               \
      (handle, device, "The device"),                                                              \
      (handle, source, "The surface to read"),                                                     \
      (rect, source_rect, "The part to read; all by default"),                                     \
      (handle, target, "The surface to write"),                                                    \
      (rect, target_rect, "The part to write; all by default"),                                    \
      (filter, filter, "The filter that stretches the source"))                                    \
    W(color_fill, "Fills a surface with a colour",                                                 \
      (handle, device, "The device"),                                                              \
      (handle, surface, "The surface"),                                                            \
      (rect, rect, "The part to fill; all by default"),                                            \
      (color, color, "The colour to fill with"))                                                   \
    W(get_front_buffer_data, "Waits for the presented frames, and copies what the monitor shows",  \
      (handle, device, "The device"),                                                              \
      (count, head, "The head of an adapter group; otherwise 0"),                                  \
      (handle, target, "An A8R8G8B8 surface of the monitor's size"))                               \
    C(pre_load, "Uploads a MANAGED resource before its next use",                                  \
      (handle, resource, "The MANAGED resource"))                                                  \
    C(set_priority, "Sets a MANAGED resource's priority",                                          \
      (handle, resource, "The MANAGED resource"),                                                  \
      (count, priority, "The priority; the lowest is evicted first"))                              \
    C(set_lod, "Sets the largest level of a MANAGED texture that is uploaded and drawn",           \
      (handle, texture, "The texture"),                                                            \
      (count, level, "The level; 0 is the largest"))                                               \
    C(set_auto_gen_filter_type, "Sets the filter that generates a texture's levels",               \
      (handle, texture, "A texture with AUTOGENMIPMAP"),                                           \
      (filter, filter, "The filter"))                                                              \
    W(generate_mip_sub_levels, "Generates a texture's levels now, and not when it is next drawn",  \
      (handle, texture, "A texture with AUTOGENMIPMAP"))                                           \
    C(evict_managed_resources, "Evicts a device's MANAGED resources from video memory",            \
      (handle, device, "The device"))                                                              \
    C(get_dc, "Gets a GDI device context, which `fs_release` ends",                                \
      (handle, surface, "A lockable surface of four 8-bit channels"),                              \
      (new_handle, dc, "A name for the device context"))                                           \
    W(get_dc_memory, "Lends a surface's memory to the caller's own GDI",                           \
      (handle, surface, "A lockable surface in a format that GDI draws"),                          \
      (locked, locked, "The address and the pitch"))                                               \
    C(release_dc_memory, "Takes a surface's memory back from the caller's own GDI",                \
      (unlocked_handle, surface, "The surface"))                                                   \
    C(dc_fill, "Fills a rectangle through GDI",                                                    \
      (handle, dc, "The device context"),                                                          \
      (rect, rect, "The rectangle to fill"),                                                       \
      (color, color, "The brush's colour"),                                                        \
      (byte, rop3, "The ternary raster operation; 0xf0 is PATCOPY"))                               \
    C(dc_draw_text, "Draws ClearType text through GDI",                                            \
      (text_dc, dc, "The device context"),                                                         \
      (rect, rect, "The rectangle that the text covers"),                                          \
      (coverage, coverage, "`base64:` and a zlib stream of 0x00RRGGBB for each pixel",             \
       .length = "rect"),                                                                          \
      (color, color, "The text's colour"))
/* clang-format on */

D3D9_CALLS(DECLARE_CORE_CALL, DECLARED_BELOW)

FsResult core_create_device(FsDirect3D direct3d, uint32_t adapter, uint32_t device_type,
                            FsWindow focus_window, uint32_t behavior_flags,
                            FsPresentParameters *parameters, FsDevice *device,
                            Operation *operation);
FsResult core_reset(FsDevice device, FsPresentParameters *parameters, Operation *operation);
FsResult core_present(FsDevice device, Operation *operation);
FsResult core_swap_chain_present(FsSwapChain chain, uint32_t flags, Operation *operation);
FsResult core_present_rects(FsDevice device, const FsRect *source_rect, const FsRect *target_rect,
                            FsWindow window, uint32_t flags, Operation *operation);
FsResult core_swap_chain_present_rects(FsSwapChain chain, const FsRect *source_rect,
                                       const FsRect *target_rect, FsWindow window, uint32_t flags,
                                       Operation *operation);
FsResult core_wait_for_vblank(FsDevice device, uint32_t head, Operation *operation);
FsResult core_set_cursor_properties(FsDevice device, uint32_t x_hot, uint32_t y_hot,
                                    FsSurface surface, Operation *operation);
FsResult core_generate_mip_sub_levels(FsResource texture, Operation *operation);
FsResult core_get_dc_memory(FsSurface surface, FsLocked *locked, Operation *operation);
FsResult core_clear(FsDevice device, uint32_t rect_count, const FsRect *rects, uint32_t flags,
                    uint32_t color, float depth, uint32_t stencil, Operation *operation);
FsResult core_draw_texture(FsDevice device, FsResource texture, const FsRect *rect, uint32_t filter,
                           Operation *operation);
FsResult core_finish(FsDevice device, Operation *operation);
FsResult core_lock_rect(FsSurface surface, const FsRect *rect, uint32_t flags, FsLocked *locked,
                        Operation *operation);
FsResult core_lock_box(FsResource volume, const FsBox *box, uint32_t flags, FsLocked *locked,
                       Operation *operation);
FsResult core_lock_buffer(FsResource buffer, uint32_t offset_bytes, uint32_t size_bytes,
                          uint32_t flags, void **bits, Operation *operation);
FsResult core_update_surface(FsDevice device, FsSurface source, const FsRect *source_rect,
                             FsSurface target, const FsPoint *target_point, Operation *operation);
FsResult core_update_texture(FsDevice device, FsResource source, FsResource target,
                             Operation *operation);
FsResult core_get_render_target_data(FsDevice device, FsSurface source, FsSurface target,
                                     Operation *operation);
FsResult core_stretch_rect(FsDevice device, FsSurface source, const FsRect *source_rect,
                           FsSurface target, const FsRect *target_rect, uint32_t filter,
                           Operation *operation);
FsResult core_color_fill(FsDevice device, FsSurface surface, const FsRect *rect, uint32_t color,
                         Operation *operation);
FsResult core_get_front_buffer_data(FsDevice device, uint32_t head, FsSurface target,
                                    Operation *operation);

/* It has no row, because a trace cannot hold a program's functions. */
__typeof__(fs_register_software_device) core_register_software_device;

#endif
