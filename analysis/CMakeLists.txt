flipsim_layer(analysis
  SEES sim display gpu dmaengine driver board traces api workloads analysis
  LINKS workloads
  SOURCES
    advice.c cadence.c capture_notes.c frame_log.c input.c limit.c pacing.c pool.c result.c runner.c
    score.c statistics.c steady.c summary.c warnings.c what_if.c)
