pkg_check_modules(CUNIT REQUIRED IMPORTED_TARGET cunit)

add_library(harness STATIC support/harness.c)
target_include_directories(harness PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
target_compile_definitions(harness PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(harness PUBLIC util PkgConfig::CUNIT)

# flipsim_test(NAME libraries...) makes the suite FOLDER.NAME from test_NAME.c.
function(flipsim_test name)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  add_executable(test_${folder}_${name} test_${name}.c)
  target_link_libraries(test_${folder}_${name} PRIVATE harness ${ARGN})
  add_test(NAME ${folder}.${name} COMMAND test_${folder}_${name})
  set_tests_properties(${folder}.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# flipsim_fuzzer(NAME libraries...) makes fuzz_NAME from fuzz_NAME.c. Without libFuzzer it is a
# test that runs the seeds in tests/fuzz/seeds/NAME and seeded mutations of them.
add_custom_target(fuzzers)
function(flipsim_fuzzer name)
  add_executable(fuzz_${name} "${PROJECT_SOURCE_DIR}/tests/fuzz/fuzz_${name}.c")
  target_link_libraries(fuzz_${name} PRIVATE harness ${ARGN})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/fuzz")
  add_dependencies(fuzzers fuzz_${name})
  if(FLIPSIM_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_main)
    add_test(NAME fuzz.${name} COMMAND fuzz_${name} "${PROJECT_SOURCE_DIR}/tests/fuzz/seeds/${name}")
  endif()
endfunction()

add_library(fuzz_main OBJECT fuzz/main.c)
target_link_libraries(fuzz_main PUBLIC harness)

foreach(folder support sim display gpu dmaengine driver api capture accuracy e2e scenario bench docs)
  add_subdirectory(${folder})
endforeach()
add_subdirectory(trace)
