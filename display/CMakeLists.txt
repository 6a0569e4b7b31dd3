pkg_check_modules(DISPLAY_LIBRARIES REQUIRED IMPORTED_TARGET libdeflate libxcvt zlib)

# What the driver and the command processor share with the display engine.
flipsim_layer(display_interface SEES sim display/registers.h LINKS sim SOURCES registers.c)

flipsim_layer(display
  SEES sim display
  LINKS display_interface PkgConfig::DISPLAY_LIBRARIES
  SOURCES
    color_converter.c fifo_advice.c flip_fifo.c head.c head_registers.c line_fetch.c mixer.c modes.c monitor.c
    plane.c raster.c scan.c
    crc_copy.c fbc.c mixer_input.c mode_list.c
    edid/base_block.c edid/cta_block.c edid/displayid_block.c edid/edid.c edid/formulas.c
    edid/hex_dump.c edid/parser.c edid/standard_timings.c)
