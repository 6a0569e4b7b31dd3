/*
 * The DXGI calls that change anything. api/call.h explains the rows. Each call is implemented as
 * core_NAME().
 */
#ifndef DRIVER_DXGI_CALLS_H
#define DRIVER_DXGI_CALLS_H

#include "driver/handles/calls.h"

/* clang-format off */
#define DXGI_CALLS(C, W)                                                                           \
    C(dxgi_create_swap_chain, "Creates a DXGI swap chain in a window",                             \
      (handle, device, "The kernel device that draws its frames"),                                 \
      (handle, window, "The window to present to"),                                                \
      (chain_desc, desc, "The swap chain's description"),                                          \
      (bind_flags, bind_flags, "The D3D11_BIND_FLAG flags of its buffers"),                        \
      (new_handle, chain, "A name for the swap chain"))                                            \
    C(dxgi_get_buffer, "Gives one of a DXGI swap chain's buffers, as an allocation",               \
      (handle, chain, "The swap chain"),                                                           \
      (count, index, "The buffer's place in the chain; 0 is always the one to draw on"),           \
      (new_handle, buffer, "A name for the buffer"))                                               \
    W(dxgi_resize_buffers, "Replaces a DXGI swap chain's buffers",                                 \
      (handle, chain, "The swap chain"),                                                           \
      (count, buffer_count, "The number of buffers; 0 keeps it"),                                  \
      (count, width, "The buffers' width; 0 takes the window's"),                                  \
      (count, height, "The buffers' height; 0 takes the window's"),                                \
      (dxgi_format, format, "The buffers' pixel format; UNKNOWN keeps it"),                        \
      (chain_flags, flags, "The DXGI_SWAP_CHAIN_FLAG flags, as at creation"))                      \
    W(dxgi_present, "Presents a DXGI swap chain's back buffer",                                    \
      (handle, chain, "The swap chain"),                                                           \
      (count, sync_interval, "The refreshes that the frame lasts, up to 4; 0 does not wait for one"), \
      (present_flags, flags, "The DXGI_PRESENT flags"))                                            \
    W(dxgi_present1, "Presents a DXGI swap chain's back buffer, with dirty rectangles",            \
      (handle, chain, "The swap chain"),                                                           \
      (count, sync_interval, "The refreshes that the frame lasts, up to 4; 0 does not wait for one"), \
      (present_flags, flags, "The DXGI_PRESENT flags"),                                            \
      (present_parameters, parameters, "The rectangles that were drawn"))                          \
    C(dxgi_set_present_duration, "Sets the refresh period that the flag use_duration asks for",    \
      (handle, chain, "The swap chain"),                                                           \
      (count, duration_100ns, "The period, in units of 100 ns"))                                   \
    C(dxgi_device_set_maximum_frame_latency,                                                       \
      "Limits the frames that a kernel device's swap chains may queue",                            \
      (handle, device, "The device"),                                                              \
      (count, frames, "The limit, up to 16; 0 restores the default of 3"))                         \
    C(dxgi_set_maximum_frame_latency,                                                              \
      "Limits the frames that a waitable DXGI swap chain may queue",                               \
      (handle, chain, "The swap chain"),                                                           \
      (count, frames, "The limit, from 1 to 16"))                                                  \
    C(dxgi_get_frame_latency_waitable_object,                                                      \
      "Gives the event that is set while a frame may be started",                                  \
      (handle, chain, "The swap chain"),                                                           \
      (new_handle, event, "A name for the event"))                                                 \
    C(dxgi_get_frame_statistics,                                                                   \
      "Asks for a DXGI swap chain's statistics, which ends their being disjoint",                  \
      (handle, chain, "The swap chain"),                                                           \
      (statistics, statistics, "The statistics"))                                                  \
    C(dxgi_set_fullscreen_state,                                                                   \
      "Takes a DXGI swap chain into exclusive full screen, or out of it",                          \
      (handle, chain, "The swap chain"),                                                           \
      (flag, fullscreen, "Whether it is to be in full screen"))                                    \
    C(dxgi_set_gamma_control, "Sets the gamma curve of a full-screen DXGI swap chain's monitor",   \
      (handle, chain, "The swap chain"),                                                           \
      (gamma, control, "`base64:` and a zlib stream of a DXGI_GAMMA_CONTROL"))
/* clang-format on */

DXGI_CALLS(DECLARE_CORE_CALL, DECLARED_BELOW)

FsResult core_dxgi_resize_buffers(FsDxgiSwapChain chain, uint32_t buffer_count, uint32_t width,
                                  uint32_t height, FsDxgiFormat format, uint32_t flags,
                                  Operation *operation);
FsResult core_dxgi_present(FsDxgiSwapChain chain, uint32_t sync_interval, uint32_t flags,
                           Operation *operation);
FsResult core_dxgi_present1(FsDxgiSwapChain chain, uint32_t sync_interval, uint32_t flags,
                            const FsDxgiPresentParameters *parameters, Operation *operation);

#endif
