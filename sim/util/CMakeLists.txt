pkg_check_modules(TEXT_LIBRARIES REQUIRED IMPORTED_TARGET icu-i18n icu-uc zlib)

flipsim_layer(util SEES sim/util LINKS m PkgConfig::TEXT_LIBRARIES
  SOURCES array.c error.c file_set.c file_start.c huge_pages.c list.c notes.c rect_order.c region.c text.c
  text_append.c text_buffer.c text_file.c text_reader.c)
