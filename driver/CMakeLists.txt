# Of the hardware, the driver sees only the register and packet headers.
set(below sim dmaengine/packet_table.h dmaengine/packets.h dmaengine/registers.h driver/ddi driver/miniport)

flipsim_layer(miniport
  SEES ${below} display/registers.h
  LINKS display_interface dma_interface
  SOURCES
    ddi/display.c ddi/gdi.c ddi/status.c
    miniport/adapter.c miniport/display.c miniport/encoder.c miniport/fragment_cache.c
    miniport/gdi_draw.c miniport/paging.c miniport/planes.c
    miniport/render.c miniport/render_km.c miniport/ring.c)

list(APPEND below driver/kernel)
flipsim_layer(kernel
  SEES ${below}
  LINKS miniport
  SOURCES
    kernel/buffer_set.c kernel/context.c kernel/dma_buffer.c kernel/event.c kernel/flip_queue.c
    kernel/frame.c kernel/frame_account.c kernel/independent_flip.c kernel/kernel.c
    kernel/present_queue.c kernel/refresh_control.c kernel/scheduler.c kernel/segment.c
    kernel/node.c kernel/operation.c kernel/pager.c kernel/recovery.c kernel/residency.c kernel/scanout_pins.c
    kernel/video_memory.c)

list(APPEND below driver/runtime)
flipsim_layer(runtime
  SEES ${below}
  LINKS kernel
  SOURCES
    runtime/blt.c runtime/device.c runtime/finish.c runtime/gdi.c runtime/gdi_surface.c runtime/lock.c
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
  SOURCES handles/handle_table.c handles/refusal.c)

flipsim_layer(d3d9
  SEES ${below} driver/d3d9
  LINKS handles
  SOURCES
    d3d9/chain.c d3d9/checks.c d3d9/create.c d3d9/dc.c d3d9/device.c d3d9/direct3d.c d3d9/draw.c
    d3d9/engine.c d3d9/focus.c d3d9/formats.c d3d9/front_buffer.c d3d9/lock.c d3d9/managed.c
    d3d9/parameters.c d3d9/present.c d3d9/reference.c d3d9/resource.c d3d9/storage.c
    d3d9/transfer.c)
