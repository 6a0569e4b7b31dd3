add_library(driver_rig STATIC rig.c)
target_link_libraries(driver_rig PUBLIC harness board)

add_library(gdi_bench STATIC gdi_bench.c gdi_model.c)
target_link_libraries(gdi_bench PUBLIC driver_rig)

flipsim_test(allocations driver_rig)
flipsim_test(render driver_rig)
flipsim_test(scheduler driver_rig)
flipsim_test(swap_chain driver_rig)
flipsim_test(compositor driver_rig)
flipsim_test(random_presents driver_rig)
flipsim_test(render_km gdi_bench)
flipsim_test(gdi gdi_bench)

flipsim_fuzzer(render driver_rig)
flipsim_fuzzer(render_km gdi_bench)
