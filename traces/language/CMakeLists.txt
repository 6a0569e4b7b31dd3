pkg_check_modules(LANGUAGE_LIBRARIES REQUIRED IMPORTED_TARGET libpng libdeflate)

flipsim_layer(language
  SEES sim display traces/language
  LINKS display PkgConfig::LANGUAGE_LIBRARIES
  SOURCES blob.c formula.c names.c numbers.c picture.c scope.c symbols.c words.c writing.c)
