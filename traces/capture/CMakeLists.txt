# libcsv installs neither a pkg-config file nor a CMake package.
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)

flipsim_layer(capture SEES sim traces/capture LINKS sim "${LIBCSV_LIBRARY}"
  SOURCES assemble.c capture.c cells.c clock.c columns.c compositor.c csv_file.c dialect.c outcome.c
  reader.c row.c streams.c table.c)
target_include_directories(capture SYSTEM PRIVATE "${LIBCSV_INCLUDE_DIR}")
