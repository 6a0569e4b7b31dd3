# libflipsim: the C API as a shared library, which exports the functions of the public headers and
# nothing else.
include(GNUInstallDirs)
set(FLIPSIM_ABI_VERSION 0)

# SystemC must find an sc_main in the program. This private library has one, so that neither
# libflipsim nor its users need export it.
add_library(flipsim_sc_main SHARED sim/sc_main.c)
set_target_properties(flipsim_sc_main PROPERTIES OUTPUT_NAME flipsim-sc-main EXPORT_NAME private_sc_main)

file(GLOB headers CONFIGURE_DEPENDS include/flipsim/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(functions "")
foreach(header IN LISTS headers)
  file(READ "${header}" text)
  string(REGEX MATCHALL "\nFS_API [^(]*" declarations "${text}")
  list(TRANSFORM declarations REPLACE ".*[ *]" "")
  list(APPEND functions ${declarations})
endforeach()
list(TRANSFORM functions PREPEND "LINKER:--require-defined=")

# Those functions pull in all of its code from the layers, but CMake wants a source.
file(CONFIGURE OUTPUT library.c CONTENT "typedef int NotEmpty;\n")
add_library(flipsim_library SHARED "${PROJECT_BINARY_DIR}/library.c")
add_library(flipsim::flipsim ALIAS flipsim_library)
target_link_libraries(flipsim_library PRIVATE flipsim_sc_main -Wl,--as-needed api)
target_link_options(flipsim_library PRIVATE ${functions} LINKER:--no-as-needed
  "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/flipsim.map")
target_include_directories(flipsim_library INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<BUILD_INTERFACE:${FLIPSIM_DDK_INCLUDES}>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(flipsim_library PROPERTIES
  OUTPUT_NAME flipsim EXPORT_NAME flipsim VERSION ${PROJECT_VERSION} SOVERSION ${FLIPSIM_ABI_VERSION}
  INSTALL_RPATH "$ORIGIN/flipsim" LINK_DEPENDS "${PROJECT_SOURCE_DIR}/cmake/flipsim.map")

# libflipsim-systemc: flipsim::Card, with a copy of the hardware and none of the driver.
add_library(flipsim_systemc SHARED
  board/systemc/card.cpp board/systemc/card_target.cpp board/systemc/memory_initiator.cpp)
add_library(flipsim::systemc ALIAS flipsim_systemc)
flipsim_restrict_includes(flipsim_systemc board)
target_link_libraries(flipsim_systemc PUBLIC PkgConfig::SYSTEMC PRIVATE -Wl,--as-needed board)
target_link_options(flipsim_systemc PRIVATE
  "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/flipsim-systemc.map")
target_compile_features(flipsim_systemc PUBLIC cxx_std_${CMAKE_CXX_STANDARD})
target_include_directories(flipsim_systemc INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(flipsim_systemc PROPERTIES
  OUTPUT_NAME flipsim-systemc EXPORT_NAME systemc VERSION ${PROJECT_VERSION} SOVERSION ${FLIPSIM_ABI_VERSION}
  LINK_DEPENDS "${PROJECT_SOURCE_DIR}/cmake/flipsim-systemc.map")
