flipsim_layer(analysis
  SEES sim display gpu dmaengine driver board traces api workloads analysis
  LINKS workloads
  SOURCES
    conform/adapter_cases.c conform/bench.c conform/bitmap.c conform/conform.c conform/depth_cases.c
    conform/flip_cases.c conform/format_cases.c conform/gdi_cases.c conform/gdi_commands.c
    conform/gdi_model.c conform/paging_cases.c conform/pointer_cases.c conform/recovery_cases.c
    conform/swap_chain_cases.c conform/trial.c conform/trial_signals.c
    comparison.c stream_figures.c
    adapter_list.c advice.c cadence.c capture_notes.c disassembly.c dram_trace.c forecast.c frame_log.c input.c
    limit.c live.c live_buffers.c pacing.c pool.c raw_buffer.c result.c runner.c score.c smoothness.c statistics.c
    steady.c summary.c trials.c vector_trial.c warnings.c what_if.c)
