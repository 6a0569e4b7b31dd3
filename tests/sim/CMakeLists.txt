pkg_check_modules(PIXMAN REQUIRED IMPORTED_TARGET pixman-1)

# libyuv has no pkg-config file.
find_path(YUV_INCLUDE_DIR libyuv.h REQUIRED)
find_library(YUV_LIBRARY yuv REQUIRED)
add_library(libyuv INTERFACE)
target_include_directories(libyuv SYSTEM INTERFACE "${YUV_INCLUDE_DIR}")
target_link_libraries(libyuv INTERFACE "${YUV_LIBRARY}")

add_library(rig STATIC ../support/rig.c)
target_link_libraries(rig PUBLIC harness dmaengine display)

flipsim_test(text_file)
flipsim_test(rect_order)
flipsim_test(region)
flipsim_test(time rig)
flipsim_test(registers rig)
flipsim_test(settings sim)
flipsim_test(arbiter rig)
flipsim_test(dram sim)
flipsim_test(memory rig)
flipsim_test(pixel_format sim)
flipsim_test(surface sim)
flipsim_test(color sim PkgConfig::PIXMAN)
flipsim_test(depth_values sim)
flipsim_test(yuv sim libyuv)
flipsim_test(resample sim)

flipsim_fuzzer(machine_file sim)
