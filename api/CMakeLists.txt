flipsim_layer(api
  SEES sim display gpu dmaengine driver board traces api
  LINKS board traces
  SOURCES
    call.c card.c d3d9.c dxgi.c invocation.c kinds.c kmt.c kmt_disassembly.c listener.c locked_bytes.c
    machine.c machine_calls.c recorded_call.c recorder.c recording.c trace_header.c)
