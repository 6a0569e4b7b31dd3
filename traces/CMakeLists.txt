add_subdirectory(capture)
add_subdirectory(language)
add_subdirectory(vectors)

flipsim_layer(traces
  SEES sim traces
  LINKS capture language
  SOURCES trace/format.c trace/reader.c trace/writer.c memory_trace.c)
