# d3d9.dll for Wine: a Winelib DLL, which is a Linux library that Wine loads as a Windows one. The
# target flipsim_wine builds it, and is empty where Wine's tools are missing.
add_custom_target(flipsim_wine ALL)

find_program(FLIPSIM_WINEGCC winegcc)
find_path(FLIPSIM_WINE_HEADERS ddk/d3dkmthk.h PATH_SUFFIXES wine/wine/windows wine/windows)
# A sanitizer's runtime must be loaded first, which it cannot be in Wine's process.
if(NOT FLIPSIM_WINEGCC OR NOT FLIPSIM_WINE_HEADERS OR FLIPSIM_SANITIZE OR FLIPSIM_FUZZ
    OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  return()
endif()

add_library(wine_headers INTERFACE)
target_include_directories(wine_headers SYSTEM INTERFACE "${FLIPSIM_WINE_HEADERS}")
target_compile_definitions(wine_headers INTERFACE COBJMACROS WIN32_LEAN_AND_MEAN)

file(GLOB sources CONFIGURE_DEPENDS bridges/d3d9/*.c)
add_library(wine_d3d9 OBJECT EXCLUDE_FROM_ALL ${sources})
flipsim_restrict_includes(wine_d3d9 bridges)
target_link_libraries(wine_d3d9 PRIVATE wine_headers)

# flipsim_link_wine_dll(DIRECTORY [linker options...])
# winegcc adds ".so" to the name, but a program finds the DLL beside it only as d3d9.dll.
function(flipsim_link_wine_dll directory)
  set(spec "${PROJECT_SOURCE_DIR}/bridges/d3d9/d3d9.spec")
  file(MAKE_DIRECTORY "${directory}")
  add_custom_command(OUTPUT "${directory}/d3d9.dll"
    COMMAND "${FLIPSIM_WINEGCC}" -m64 -shared -o d3d9.dll "${spec}" $<TARGET_OBJECTS:wine_d3d9>
      "-L$<TARGET_FILE_DIR:flipsim_library>" -lflipsim ${ARGN} -luser32 -lgdi32 -ladvapi32
    COMMAND "${CMAKE_COMMAND}" -E rename d3d9.dll.so d3d9.dll
    DEPENDS wine_d3d9 $<TARGET_OBJECTS:wine_d3d9> flipsim_library "${spec}"
    WORKING_DIRECTORY "${directory}" COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(flipsim_wine PRIVATE "${directory}/d3d9.dll")
endfunction()

# Users copy the DLL, so it cannot find libflipsim by a path relative to itself. The
# installed one leaves that to the loader, as any program does.
flipsim_link_wine_dll("${PROJECT_BINARY_DIR}/wine" "-Wl,-rpath,$<TARGET_FILE_DIR:flipsim_library>")
flipsim_link_wine_dll("${PROJECT_BINARY_DIR}/wine/install")
install(FILES "${PROJECT_BINARY_DIR}/wine/install/d3d9.dll" DESTINATION "${CMAKE_INSTALL_LIBDIR}/flipsim/wine")

# MinGW builds these for use. They are named here to give clang-tidy their compile commands.
if(FLIPSIM_TESTS)
  add_library(wine_programs OBJECT EXCLUDE_FROM_ALL
    docs/examples/player.c tests/wine/test_bridge.c tests/wine/watch_player.c)
  target_link_libraries(wine_programs PRIVATE wine_headers)
endif()
