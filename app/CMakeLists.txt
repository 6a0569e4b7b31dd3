pkg_check_modules(APP_LIBRARIES REQUIRED IMPORTED_TARGET jansson libpng sdl2)

add_library(app OBJECT
  adapters.c conform.c debug_layer.c dump.c golden.c hardware_headers.c launch.c main.c man_page.c mem.c monitor_option.c option_table.c
  option_values.c options.c outputs.c progress.c reference.c run.c session.c signals.c
  statement_reference.c
  compare.c report/compare_json.c report/compare_summary.c
  html/chart.c html/diagnosis_page.c html/page.c html/plot_data.c html/run_page.c
  study/bench.c study/bench_figures.c study/bench_page.c study/bench_report.c study/grid.c
  study/point_row.c study/rows.c study/study.c study/sweep.c study/sweep_report.c
  export/chrome_trace.c export/frame_dump.c export/timeline.c export/vcd.c
  report/adapter_abilities.c report/csv.c report/depth.c report/diagnosis.c report/desktop_picture.c
  report/frames_csv.c report/head_report.c report/json.c report/launch_report.c report/link_report.c
  report/mem_trace.c report/memory_report.c
  report/packets_csv.c report/png_file.c report/power_report.c report/replay_figures.c report/replay_report.c report/screenshot.c
  report/steady.c report/stream_report.c report/summary.c report/verdict.c
  viewer/buffers.c viewer/history.c viewer/keys.c viewer/lanes.c viewer/layout.c viewer/meters.c
  viewer/paint.c viewer/past.c viewer/path.c viewer/picture.c viewer/viewer.c)
target_link_libraries(app PUBLIC analysis PkgConfig::APP_LIBRARIES)
include(GNUInstallDirs)
file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_source_files_properties(launch.c PROPERTIES
  COMPILE_DEFINITIONS INSTALLED_LAYER_DIRECTORY="${libraries}/flipsim/vulkan")
flipsim_embed_bytes(app html/plots.js)

# The command listens and asks, and cannot see the machine, the driver, the hardware or the
# interpreter. A header in one of these folders that includes any of those does not compile here.
flipsim_restrict_includes(app
  app analysis api traces workloads/depth workloads/replay sim/pixel sim/settings sim/util
  # Values and events.
  sim/address_map.h sim/clock.h sim/color_rules.h sim/control_registers.h sim/counters.h sim/frame_record.h
  sim/miniport_call.h sim/monitor_info.h sim/node.h sim/output_link.h
  sim/pixel_format.h sim/plane.h sim/power.h sim/present_mode.h sim/probe.h sim/register_table.h sim/sim.h
  sim/stream_table.h sim/surface_layout.h sim/timebase.h sim/traffic.h sim/video_timing.h
  board/injection_plan.h board/machine_config.h board/machine_files.h board/monitor_request.h
  board/register_map.h
  workloads/desktop/font_atlas.h workloads/launch/child.h workloads/launch/launch.h
  workloads/scenario/config.h workloads/scenario/machine_event.h workloads/scenario/setup.h
  workloads/scenario/verdict.h
  # The readers of scenarios, modes and EDIDs.
  workloads/scenario/dump.h workloads/scenario/file.h workloads/scenario/listing.h
  workloads/scenario/program.h display/modes.h display/edid/edid.h
  # The tables of statements, variables, statuses, packets and registers.
  workloads/scenario/statement.h workloads/scenario/variables.h driver/ddi/status.h
  dmaengine/packet_table.h dmaengine/packets.h dmaengine/registers.h display/registers.h)

add_executable(flipsim)
target_link_libraries(flipsim PRIVATE app)
set_target_properties(flipsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
