# What `cmake --install` and CPack deliver: the program, the library with its public headers, and the manual.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/Hunch)
set(doc_directory ${CMAKE_INSTALL_DATAROOTDIR}/doc/hunch)

set_target_properties(hunch-program PROPERTIES EXPORT_NAME program)
install(TARGETS hunch-library hunch-program EXPORT Hunch INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/api/include/hunch TYPE INCLUDE)
install(EXPORT Hunch NAMESPACE Hunch:: FILE HunchConfig.cmake DESTINATION ${package_directory})
write_basic_package_version_file(HunchConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/HunchConfigVersion.cmake DESTINATION ${package_directory})
# Its paths start from its own place, so the installed tree can be moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  OUTPUT_VARIABLE pc_to_headers)
configure_file(cmake/hunch.pc.in hunch.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hunch.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES docs/hunch.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES LICENSE DESTINATION ${doc_directory} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${doc_directory} PATTERN hunch.1 EXCLUDE PATTERN build EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME hunch)
set(CPACK_PACKAGE_CONTACT "The Hunch project")
set(CPACK_PACKAGE_DESCRIPTION "The hunch program, and a C and C++ library for running JavaScript inside other programs.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
