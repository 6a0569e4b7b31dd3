add_library(driver_rig STATIC rig.c)
target_link_libraries(driver_rig PUBLIC harness board)

add_library(gdi_bench STATIC gdi_bench.c gdi_model.c)
target_link_libraries(gdi_bench PUBLIC driver_rig)

add_library(witness STATIC witness.c)
target_link_libraries(witness PUBLIC driver_rig)

flipsim_test(allocations driver_rig)
flipsim_test(recovery driver_rig)
flipsim_test(render driver_rig)
flipsim_test(scheduler driver_rig)
flipsim_test(swap_chain driver_rig)
flipsim_test(present driver_rig)
flipsim_test(compositor driver_rig)
flipsim_test(scenes driver_rig)
flipsim_test(direct_flip driver_rig)
flipsim_test(refresh driver_rig)
flipsim_test(random_presents witness)
flipsim_test(render_km gdi_bench)
flipsim_test(gdi gdi_bench)

flipsim_test(paging driver_rig)
flipsim_test(lock driver_rig)
flipsim_test(sharing driver_rig)
flipsim_test(pressure driver_rig)
target_sources(test_driver_pressure PRIVATE workload.c)
target_link_options(test_driver_pressure PRIVATE LINKER:--wrap=miniport_patch)

flipsim_fuzzer(render driver_rig)
flipsim_fuzzer(render_km gdi_bench)

add_library(format_models STATIC color_model.c depth_model.c)
target_link_libraries(format_models PUBLIC driver_rig m)

foreach(name back_buffers blt_costs color_blt color_converter depth_blt present_formats)
  flipsim_test(${name} format_models)
endforeach()
