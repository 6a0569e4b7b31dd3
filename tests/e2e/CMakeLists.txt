pkg_check_modules(E2E_LIBRARIES REQUIRED IMPORTED_TARGET jansson libpng)

add_library(e2e STATIC command.c results.c)
target_link_libraries(e2e PUBLIC harness PkgConfig::E2E_LIBRARIES)
target_compile_definitions(e2e PUBLIC FLIPSIM_COMMAND="$<TARGET_FILE:flipsim>")
add_dependencies(e2e flipsim)

foreach(name cases scenarios paths replay real_captures usage window)
  flipsim_test(${name} e2e)
endforeach()

flipsim_test(depth e2e)
flipsim_test(desktop e2e desktop driver_rig)
flipsim_test(formats e2e)
flipsim_test(golden e2e)
flipsim_test(mem e2e)
flipsim_fuzzer(memory_trace traces)
flipsim_test(real_vectors e2e)
flipsim_fuzzer(vector vectors)
