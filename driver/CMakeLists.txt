flipsim_layer(ddi SEES sim driver/ddi LINKS sim SOURCES ddi/display.c ddi/gdi.c ddi/status.c)

# Only the miniport and the user-mode driver know packets. They see plain values and tables, and
# nothing of the simulator's time, memory, probes or settings.
set(plain
  sim/address_map.h sim/clock.h sim/miniport_call.h sim/node.h sim/pixel sim/pixel_format.h
  sim/plane.h sim/surface_layout.h sim/util sim/video_timing.h
  dmaengine/packet_table.h dmaengine/packets.h driver/ddi)

flipsim_layer(miniport
  SEES ${plain} sim/control_registers.h sim/register_table.h sim/stall_registers.h
    sim/settings/driver_choices.h display/registers.h dmaengine/registers.h driver/miniport
  LINKS ddi display_interface dma_interface
  SOURCES
    miniport/adapter.c miniport/allocation.c miniport/display.c miniport/encoder.c
    miniport/fragment_cache.c miniport/gdi_draw.c miniport/paging.c miniport/planes.c miniport/pointer.c
    miniport/render.c miniport/render_km.c miniport/ring.c)

flipsim_layer(umd SEES ${plain} driver/umd LINKS dma_interface SOURCES umd/umd.c)

# The rest reaches those two only through the tables in driver/ddi, and sees no hardware block.
set(below sim driver/ddi driver/kernel)
flipsim_layer(kernel
  SEES ${below}
  LINKS ddi
  SOURCES
    kernel/callbacks.c kernel/debug_message.c kernel/miniport.c
    kernel/buffer_set.c kernel/context.c kernel/dma_buffer.c kernel/event.c kernel/flip_queue.c
    kernel/flip_pacing.c kernel/pointer.c
    kernel/frame.c kernel/frame_account.c kernel/independent_flip.c kernel/kernel.c
    kernel/present_queue.c kernel/refresh_control.c kernel/scheduler.c kernel/segment.c
    kernel/node.c kernel/operation.c kernel/pager.c kernel/recovery.c kernel/residency.c kernel/scanout_pins.c
    kernel/video_memory.c)

# It stands between the kernel and a miniport, and so knows both sides.
flipsim_layer(verifier
  SEES ${below} dmaengine/packet_table.h dmaengine/packets.h driver/verifier
  LINKS kernel dma_interface
  SOURCES verifier/dma_rules.c verifier/verifier.c verifier/verify_buffers.c verifier/verify_flips.c
    verifier/verify_submission.c)

list(APPEND below driver/runtime)
flipsim_layer(runtime
  SEES ${below}
  LINKS kernel
  SOURCES
    runtime/blt.c runtime/device.c runtime/finish.c runtime/gdi.c runtime/gdi_surface.c runtime/lock.c runtime/low_latency.c
    runtime/present.c
    runtime/swap_chain.c runtime/swap_chain_damage.c)

list(APPEND below driver/compositor)
flipsim_layer(compositor
  SEES ${below}
  LINKS runtime
  SOURCES
    compositor/commit.c compositor/compositor.c compositor/plan.c compositor/scene.c
    compositor/bridge.c compositor/span.c compositor/virtual_desktop.c)

list(APPEND below driver/handles)
flipsim_layer(handles
  SEES ${below}
  LINKS compositor
  SOURCES handles/app_window.c handles/display_lock.c handles/handle_table.c handles/refusal.c
    handles/window_chain.c)

flipsim_layer(kmt
  SEES ${below} driver/kmt
  LINKS handles
  SOURCES
    kmt/adapter.c kmt/allocation.c kmt/device.c kmt/draw.c kmt/event.c kmt/formats.c kmt/pointer.c
    kmt/render_km.c)

flipsim_layer(dxgi
  SEES ${below} driver/kmt driver/dxgi
  LINKS kmt
  SOURCES dxgi/chain.c dxgi/fullscreen.c dxgi/present.c)

flipsim_layer(d3d9
  SEES ${below} driver/d3d9
  LINKS handles
  SOURCES
    d3d9/chain.c d3d9/chain_calls.c d3d9/checks.c d3d9/create.c d3d9/cursor.c d3d9/dc.c
    d3d9/device.c d3d9/direct3d.c d3d9/draw.c d3d9/engine.c d3d9/fill_block.c d3d9/focus.c
    d3d9/formats.c d3d9/front_buffer.c d3d9/lock.c d3d9/managed.c d3d9/mipmap.c
    d3d9/parameters.c d3d9/present.c d3d9/reference.c d3d9/resource.c d3d9/resource_rules.c
    d3d9/storage.c d3d9/transfer.c)
