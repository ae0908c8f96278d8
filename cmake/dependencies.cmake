# The libraries that Hunch uses. All are Debian 12 packages.

# Otherwise a conda environment on PATH would give headers that do not match the system's static libraries.
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)

find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(double-conversion REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n data)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(EDIT_LIBRARY edit REQUIRED)
foreach(library uv crypto z zstd brotlienc brotlidec)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  list(APPEND HOST_LIBRARIES ${${library}_LIBRARY})
endforeach()

# Linked statically: loading libLLVM.so would triple the time that the program needs to start.
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/llvm)
llvm_map_components_to_libnames(llvm_libraries orcjit passes ${HUNCH_TARGET_LLVM_COMPONENTS})
add_library(hunch_llvm INTERFACE)
target_include_directories(hunch_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(hunch_llvm INTERFACE ${llvm_libraries})
