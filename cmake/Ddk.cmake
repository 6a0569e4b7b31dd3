# The driver kit: the headers that a miniport is written against, in include/flipsim/ddk, and the
# built-in miniport as source that builds by itself. Both are the project's own files, copied into
# flat folders with their includes rewritten.
set(ddk_headers
  driver/ddi/blt.h driver/ddi/ddi.h driver/ddi/display.h driver/ddi/gdi.h driver/ddi/miniport.h
  driver/ddi/status.h display/registers.h dmaengine/packet_table.h dmaengine/packets.h
  dmaengine/registers.h sim/address_map.h sim/clock.h sim/color_rules.h sim/control_registers.h
  sim/miniport_call.h sim/node.h sim/pixel_format.h sim/plane.h sim/register_table.h
  sim/settings/driver_choices.h sim/stall_registers.h sim/surface_layout.h sim/util/base.h
  sim/util/endian.h sim/util/error.h sim/util/rect.h sim/util/rect_order.h sim/util/rop3.h
  sim/util/text_append.h sim/video_timing.h)
# These define the functions that those headers declare.
set(ddk_sources
  driver/ddi/display.c driver/ddi/gdi.c driver/ddi/status.c display/registers.c dmaengine/packets.c
  dmaengine/registers.c sim/clock.c sim/pixel_format.c sim/surface_layout.c sim/util/rect_order.c
  sim/util/text_append.c)
file(GLOB miniport_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" driver/miniport/*)

set(FLIPSIM_DDK_INCLUDES "${PROJECT_BINARY_DIR}/ddk/include")
set(FLIPSIM_DDK_MINIPORT "${PROJECT_BINARY_DIR}/ddk/miniport")

function(flipsim_ddk_copy path folder prefix)
  string(REGEX REPLACE "^(display|dmaengine)/registers" "\\1_registers" name "${path}")
  cmake_path(GET name FILENAME name)
  file(READ "${PROJECT_SOURCE_DIR}/${path}" text)
  string(REGEX REPLACE "#include \"(display|dmaengine)/registers" "#include \"ddk/\\1_registers" text "${text}")
  string(REGEX REPLACE "#include \"driver/miniport/" "#include \"" text "${text}")
  string(REGEX REPLACE "#include \"[a-z/]+/([a-z0-9_]+\\.h)\"" "#include <flipsim/ddk/\\1>" text "${text}")
  string(REPLACE "driver/ddi/" "flipsim/ddk/" text "${text}")
  file(WRITE "${PROJECT_BINARY_DIR}/ddk/scratch" "${text}")
  file(MAKE_DIRECTORY "${folder}")
  # An unchanged file keeps its date, so that nothing is built again for it.
  file(COPY_FILE "${PROJECT_BINARY_DIR}/ddk/scratch" "${folder}/${prefix}${name}" ONLY_IF_DIFFERENT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${path}")
endfunction()

foreach(path IN LISTS ddk_headers)
  flipsim_ddk_copy("${path}" "${FLIPSIM_DDK_INCLUDES}/flipsim/ddk" "")
endforeach()
foreach(path IN LISTS ddk_sources)
  flipsim_ddk_copy("${path}" "${FLIPSIM_DDK_MINIPORT}" ddk_)
endforeach()
foreach(path IN LISTS miniport_files)
  flipsim_ddk_copy("${path}" "${FLIPSIM_DDK_MINIPORT}" "")
endforeach()
