# What `cmake --install` gives, and the Debian package that CPack makes of it.
include(CMakePackageConfigHelpers)
set(package_directory "${CMAKE_INSTALL_LIBDIR}/cmake/flipsim")

install(TARGETS flipsim)
install(TARGETS flipsim_library EXPORT flipsim)
install(TARGETS flipsim_sc_main EXPORT flipsim DESTINATION "${CMAKE_INSTALL_LIBDIR}/flipsim")
install(DIRECTORY include/flipsim "${FLIPSIM_DDK_INCLUDES}/flipsim" TYPE INCLUDE)
install(DIRECTORY "${FLIPSIM_DDK_MINIPORT}" DESTINATION "${CMAKE_INSTALL_DATADIR}/flipsim")
install(DIRECTORY board/machines traces/samples DESTINATION "${CMAKE_INSTALL_DATADIR}/flipsim")
install(FILES docs/flipsim.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(DIRECTORY docs TYPE DOC PATTERN flipsim.1 EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES workloads/desktop/font/LICENSE TYPE DOC RENAME LICENSE.fonts)

install(EXPORT flipsim NAMESPACE flipsim:: FILE flipsimConfig.cmake DESTINATION "${package_directory}")
write_basic_package_version_file(flipsimConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/flipsimConfigVersion.cmake" DESTINATION "${package_directory}")

install(TARGETS flipsim_systemc EXPORT flipsim-systemc)
install(EXPORT flipsim-systemc NAMESPACE flipsim:: FILE flipsim-systemcTargets.cmake
  DESTINATION "${package_directory}-systemc")
install(FILES cmake/flipsim-systemcConfig.cmake DESTINATION "${package_directory}-systemc")
install(FILES "${PROJECT_BINARY_DIR}/flipsimConfigVersion.cmake" DESTINATION "${package_directory}-systemc"
  RENAME flipsim-systemcConfigVersion.cmake)

file(RELATIVE_PATH includes_from_libraries "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
foreach(name flipsim flipsim-systemc)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The flipsim authors" CACHE STRING "The package's maintainer")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It tells what reaches the screen, when, and at what cost in memory traffic.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
