pkg_check_modules(PIXMAN REQUIRED IMPORTED_TARGET pixman-1)

add_executable(bench_kernels bench_kernels.c cases.c scene.c)
target_link_libraries(bench_kernels PRIVATE harness gpu PkgConfig::PIXMAN libyuv)

add_executable(bench_scaling bench_scaling.c)
target_link_libraries(bench_scaling PRIVATE driver_rig m)
