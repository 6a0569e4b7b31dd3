pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

flipsim_layer(vectors
  SEES sim dmaengine driver/ddi traces/vectors
  LINKS miniport PkgConfig::JANSSON
  SOURCES fields.c vector.c)
