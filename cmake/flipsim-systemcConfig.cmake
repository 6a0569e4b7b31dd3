include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
pkg_check_modules(SYSTEMC REQUIRED IMPORTED_TARGET systemc)
include("${CMAKE_CURRENT_LIST_DIR}/flipsim-systemcTargets.cmake")
