pkg_check_modules(E2E_LIBRARIES REQUIRED IMPORTED_TARGET jansson libpng)

add_library(e2e STATIC command.c results.c)
target_link_libraries(e2e PUBLIC harness PkgConfig::E2E_LIBRARIES)
target_compile_definitions(e2e PUBLIC FLIPSIM_COMMAND="$<TARGET_FILE:flipsim>")
add_dependencies(e2e flipsim)

file(GLOB suites CONFIGURE_DEPENDS test_*.c)
list(TRANSFORM suites REPLACE ".*/test_(.*)\\.c" "\\1")
foreach(name IN LISTS suites)
  flipsim_test(${name} e2e)
endforeach()

# These repeat what other suites run under the sanitizers, on many more inputs.
set_tests_properties(e2e.field_captures e2e.field_pairs e2e.own_pairs e2e.prediction
  e2e.real_captures e2e.real_vectors e2e.silicon PROPERTIES LABELS accuracy)
# The longest starts first, so that it does not run alone at the end.
set_tests_properties(e2e.pressure PROPERTIES COST 100)
# This one spends its time in Chromium, and e2e.page writes the same pages under the sanitizers.
set_tests_properties(e2e.page_script PROPERTIES LABELS accuracy)

target_link_libraries(test_e2e_desktop PRIVATE desktop driver_rig)
target_link_libraries(test_e2e_cases PRIVATE sim)
target_link_libraries(test_e2e_delays PRIVATE sim)
target_link_libraries(test_e2e_exports PRIVATE z)
flipsim_fuzzer(memory_trace workloads)
flipsim_fuzzer(vector workloads)
flipsim_fuzzer(raw_buffer analysis)
flipsim_fuzzer(launch workloads)
flipsim_fuzzer(grid util)
target_sources(fuzz_grid PRIVATE "${PROJECT_SOURCE_DIR}/app/study/grid.c")
target_sources(test_e2e_compare PRIVATE made_capture.c)
target_sources(test_e2e_prediction PRIVATE made_capture.c)
target_sources(test_e2e_diagnosis PRIVATE made_capture.c)
foreach(name exports page page_script window)
  target_sources(test_e2e_${name} PRIVATE made_capture.c)
endforeach()

add_executable(flipsim_failing failing_malloc.c)
target_link_libraries(flipsim_failing PRIVATE app)
target_link_options(flipsim_failing PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup)
target_compile_definitions(test_e2e_pressure PRIVATE FAILING_COMMAND="$<TARGET_FILE:flipsim_failing>")
add_dependencies(test_e2e_pressure flipsim_failing)

add_library(plug_in MODULE "${PROJECT_SOURCE_DIR}/driver/miniport/entry.c")
add_library(buggy_miniport MODULE buggy_miniport.c)
foreach(module plug_in buggy_miniport)
  target_include_directories(${module} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${module} PRIVATE -Wl,--as-needed miniport)
endforeach()
target_compile_definitions(test_e2e_conform PRIVATE PLUG_IN="$<TARGET_FILE:plug_in>"
  BUGGY="$<TARGET_FILE:buggy_miniport>" NO_MINIPORT="$<TARGET_FILE:flipsim_sc_main>")
add_dependencies(test_e2e_conform plug_in buggy_miniport flipsim_sc_main)
