# Hunch inside another project, as by FetchContent. That project may use any compiler and flags, and the engine needs
# its own, so it is built apart and imported as it would be after installation.

include(ExternalProject)
set(hunch_build ${CMAKE_CURRENT_BINARY_DIR}/engine)
ExternalProject_Add(hunch_build
  SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}
  BINARY_DIR ${hunch_build}
  CMAKE_GENERATOR Ninja
  CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22
             -DHUNCH_BUILD_TESTS=OFF
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${hunch_build}/libhunch.so ${hunch_build}/hunch
  USES_TERMINAL_BUILD ON
  INSTALL_COMMAND "")

add_library(Hunch::hunch SHARED IMPORTED GLOBAL)
set_target_properties(Hunch::hunch PROPERTIES
  IMPORTED_LOCATION ${hunch_build}/libhunch.so
  INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/engine/api/include
  INTERFACE_COMPILE_FEATURES cxx_std_20)
add_executable(Hunch::program IMPORTED GLOBAL)
set_target_properties(Hunch::program PROPERTIES IMPORTED_LOCATION ${hunch_build}/hunch)
add_dependencies(Hunch::hunch hunch_build)
add_dependencies(Hunch::program hunch_build)

# Installing the outer project brings what its programs need in order to run.
include(GNUInstallDirs)
install(DIRECTORY ${hunch_build}/ DESTINATION ${CMAKE_INSTALL_LIBDIR}
  FILES_MATCHING PATTERN "libhunch.so.*" PATTERN CMakeFiles EXCLUDE)
