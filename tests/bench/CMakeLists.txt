pkg_check_modules(PIXMAN REQUIRED IMPORTED_TARGET pixman-1)
# libyuv has no pkg-config file.
find_path(YUV_INCLUDE_DIR libyuv.h REQUIRED)
find_library(YUV_LIBRARY yuv REQUIRED)

add_executable(bench_kernels bench_kernels.c cases.c scene.c)
target_include_directories(bench_kernels SYSTEM PRIVATE "${YUV_INCLUDE_DIR}")
target_link_libraries(bench_kernels PRIVATE harness gpu PkgConfig::PIXMAN "${YUV_LIBRARY}")
