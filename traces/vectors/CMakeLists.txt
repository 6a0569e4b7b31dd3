pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

flipsim_layer(vectors
  SEES sim driver/ddi traces/vectors
  LINKS ddi PkgConfig::JANSSON
  SOURCES fields.c vector.c)
