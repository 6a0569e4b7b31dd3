# An outside project. With FLIPSIM_URL it builds flipsim from git, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.21)
project(outside LANGUAGES C)

if(FLIPSIM_URL)
  include(FetchContent)
  FetchContent_Declare(flipsim GIT_REPOSITORY "${FLIPSIM_URL}" GIT_TAG "${FLIPSIM_COMMIT}")
  FetchContent_MakeAvailable(flipsim)
else()
  find_package(flipsim 0.1 REQUIRED)
endif()

file(GLOB examples *.c)
foreach(example IN LISTS examples)
  cmake_path(GET example STEM name)
  add_executable(${name} "${example}")
  target_link_libraries(${name} PRIVATE flipsim::flipsim)
endforeach()
