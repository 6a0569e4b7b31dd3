cmake_minimum_required(VERSION 3.21)
file(STRINGS include/flipsim/version.h version REGEX "define FS_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(flipsim VERSION ${version}
  DESCRIPTION "A GPU and display-engine simulator under a WDDM-style driver" LANGUAGES C CXX)

option(FLIPSIM_TESTS "Build the tests" OFF)
option(FLIPSIM_WERROR "Treat warnings as errors" OFF)
option(FLIPSIM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FLIPSIM_FUZZ "Link the fuzz targets with libFuzzer (needs Clang)" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/Compiler.cmake)
include(cmake/Embed.cmake)
include(cmake/Layers.cmake)
find_package(PkgConfig REQUIRED)

add_subdirectory(sim)
add_subdirectory(display)
add_subdirectory(gpu)
add_subdirectory(dmaengine)
add_subdirectory(driver)
add_subdirectory(board)
add_subdirectory(traces)
add_subdirectory(api)
add_subdirectory(workloads)
add_subdirectory(analysis)
add_subdirectory(app)

include(cmake/Library.cmake)
include(cmake/Install.cmake)

if(FLIPSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
