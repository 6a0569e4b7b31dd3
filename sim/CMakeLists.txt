pkg_check_modules(SYSTEMC REQUIRED IMPORTED_TARGET GLOBAL systemc)
pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)

add_subdirectory(util)

# Every run goes through these. Compiled as one file, they are inlined into memory's loop.
set(run_sources
  memory/dram.c memory/dram_banks.c memory/dram_calendar.c memory/dram_queue.c memory/dram_ranks.c
  memory/memory.c memory/row_pipeline.c)
add_library(sim_runs OBJECT ${run_sources})
set_target_properties(sim_runs PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
flipsim_restrict_includes(sim_runs sim)
# Wide loads of times that were just stored one by one stall the processor.
target_compile_options(sim_runs PRIVATE -fno-tree-slp-vectorize)

# Never built: it gives clang-tidy and editors a compile command for each of those files.
add_library(sim_runs_apart OBJECT EXCLUDE_FROM_ALL ${run_sources})
flipsim_restrict_includes(sim_runs_apart sim)

flipsim_layer(sim
  SEES sim
  LINKS util PkgConfig::SYSTEMC PkgConfig::INIH
  SOURCES
    clock.c fabric.c frame_record.c interrupts.c miniport_call.c pixel_format.c pixel_format_names.c
    power.c present_mode.c registers.c sim.c sc_main.c stream_table.c surface.c systemc_shim.cpp timebase.c
    output_link.c output_link_text.c surface_blocks.c surface_layout.c
    memory/aperture.c memory/arbiter.c memory/background.c memory/dram_device.c
    memory/dram_report.c memory/external.c memory/fast_forward.c memory/pixel_hazards.c memory/pixel_queue.c
    memory/row_job.c memory/stalls.c memory/transfer.c $<TARGET_OBJECTS:sim_runs>
    pixel/color.c pixel/color_avx2.c pixel/depth.c pixel/depth_avx2.c pixel/real_color.c
    pixel/resample.c pixel/resample_avx2.c pixel/yuv.c pixel/yuv_avx2.c
    pixel/kernels/avx2_blend.c pixel/kernels/avx2_gather.c pixel/kernels/avx2_move.c
    pixel/kernels/reference.c
    pixel/kernels/select.c pixel/block_coder.c pixel/byte_filter.c
    settings/dram_presets.c settings/machine_file.c settings/settings.c)

# Only SystemC refers to it, and that comes too late on the link line.
target_link_options(sim INTERFACE "LINKER:--undefined=sc_main")
