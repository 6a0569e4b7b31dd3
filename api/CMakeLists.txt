flipsim_layer(api
  SEES sim display gpu dmaengine driver board traces api
  LINKS board traces
  SOURCES codes.c machine.c note.c recorder.c recording.c trace_header.c values.c wrappers.c)
