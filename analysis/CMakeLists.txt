flipsim_layer(analysis
  SEES sim display gpu dmaengine driver board traces api workloads analysis
  LINKS workloads
  SOURCES
    comparison.c stream_figures.c
    adapter_list.c advice.c cadence.c capture_notes.c disassembly.c dram_trace.c forecast.c frame_log.c input.c
    limit.c live.c live_buffers.c pacing.c pool.c raw_buffer.c result.c runner.c score.c smoothness.c statistics.c
    steady.c summary.c trials.c vector_trial.c warnings.c what_if.c)
