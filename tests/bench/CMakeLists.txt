pkg_check_modules(PIXMAN REQUIRED IMPORTED_TARGET pixman-1)

add_executable(bench_kernels bench_kernels.c cases.c scene.c)
target_link_libraries(bench_kernels PRIVATE harness gpu PkgConfig::PIXMAN libyuv)

add_executable(bench_scaling bench_scaling.c)
target_link_libraries(bench_scaling PRIVATE driver_rig m)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
add_executable(bench_speed bench_speed.c)
target_link_libraries(bench_speed PRIVATE harness PkgConfig::JANSSON)
target_compile_definitions(bench_speed PRIVATE FLIPSIM_COMMAND="$<TARGET_FILE:flipsim>")
add_dependencies(bench_speed flipsim)
