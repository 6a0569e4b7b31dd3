add_library(api_fixture STATIC dxgi_fixture.c fixture.c kmt_fixture.c)
target_link_libraries(api_fixture PUBLIC harness workloads)
target_include_directories(api_fixture PUBLIC "${PROJECT_SOURCE_DIR}/include")

foreach(name call_table card d3d9_promises d3d9_rules d3d9_screen devices dxgi_rules dxgi_screen handles kernel_calls probe random_calls reference render_km
    resources windows_cases)
  flipsim_test(${name} api_fixture)
endforeach()
target_compile_definitions(test_api_card PRIVATE BUGGY="$<TARGET_FILE:buggy_miniport>")
add_dependencies(test_api_card buggy_miniport)
flipsim_fuzzer(registers api)
target_sources(test_api_random_calls PRIVATE random_steps.c)
target_link_libraries(test_api_random_calls PRIVATE e2e)
target_compile_definitions(test_api_handles PRIVATE HEADERS="${PROJECT_SOURCE_DIR}/include/flipsim")

# The examples see the public headers and nothing else. Each checks its own result.
file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/examples/*.c")
list(FILTER examples EXCLUDE REGEX "/player\\.c$") # for Windows; tests/wine/check runs it
foreach(example IN LISTS examples)
  cmake_path(GET example STEM name)
  add_executable(example_${name} "${example}")
  target_link_libraries(example_${name} PRIVATE flipsim::flipsim)
  add_test(NAME example.${name} COMMAND example_${name})
endforeach()

# A user's own SystemC program, linked as theirs would be: with the shared library.
add_executable(test_systemc_host test_systemc_host.cpp)
target_link_libraries(test_systemc_host PRIVATE flipsim::flipsim PkgConfig::SYSTEMC)
add_test(NAME api.systemc_host COMMAND test_systemc_host)
# A simulation that is stopped silently also exits with 0. ASan's fake stacks do not survive
# SystemC's switching between threads.
set_tests_properties(api.systemc_host PROPERTIES PASS_REGULAR_EXPRESSION "ran to its end"
  ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=0)

add_executable(example_platform "${PROJECT_SOURCE_DIR}/docs/examples/platform.cpp")
target_link_libraries(example_platform PRIVATE flipsim::systemc)
add_test(NAME example.platform COMMAND example_platform)
add_executable(test_systemc_card test_systemc_card.cpp)
target_link_libraries(test_systemc_card PRIVATE flipsim::systemc flipsim::flipsim)
add_test(NAME api.systemc_card COMMAND test_systemc_card)
set_tests_properties(example.platform api.systemc_card PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=0)
