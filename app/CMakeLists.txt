pkg_check_modules(APP_LIBRARIES REQUIRED IMPORTED_TARGET jansson libpng sdl2)

add_executable(flipsim
  bench.c debug_layer.c dump.c golden.c main.c options.c outputs.c reference.c replay.c run.c
  mem.c session.c viewer.c
  report/depth.c
  report/frames_csv.c report/head_report.c report/json.c report/limit.c
  report/mem_trace.c report/memory_report.c report/stream_report.c
  report/screenshot.c report/statistics.c report/summary.c)
target_link_libraries(flipsim PRIVATE traces vectors PkgConfig::APP_LIBRARIES)
set_target_properties(flipsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
flipsim_restrict_includes(flipsim sim display gpu dmaengine driver board traces app)
