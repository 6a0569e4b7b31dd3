# libcsv installs neither a pkg-config file nor a CMake package.
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)
pkg_check_modules(CAPTURE_LIBRARIES REQUIRED IMPORTED_TARGET jansson yajl zlib)

flipsim_layer(capture SEES sim traces/capture
  LINKS sim "${LIBCSV_LIBRARY}" PkgConfig::CAPTURE_LIBRARIES
  SOURCES assemble.c capframex_json.c capframex_run.c capture.c cells.c clock.c columns.c
  compositor.c csv_file.c dialect.c foreign.c generated.c json_events.c mangohud.c outcome.c reader.c rounding.c
  row.c screen.c streams.c table.c)
target_include_directories(capture SYSTEM PRIVATE "${LIBCSV_INCLUDE_DIR}")
