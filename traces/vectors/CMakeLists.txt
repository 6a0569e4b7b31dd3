pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

flipsim_layer(vectors
  SEES sim display gpu dmaengine driver board traces/vectors
  LINKS board PkgConfig::JANSSON
  SOURCES fields.c vector.c vector_run.c)
