cmake_minimum_required(VERSION 3.25)

if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(cmake/subproject.cmake)
  return()
endif()

# The interpreter needs clang's `musttail` and `preserve_none`.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER clang++-22)
  set(CMAKE_C_COMPILER clang-22)
endif()
set(CMAKE_CXX_FLAGS_RELEASE_INIT "-gline-tables-only")
set(CMAKE_CXX_FLAGS_DEBUG_INIT "-O1")

project(Hunch VERSION 0.2.0 LANGUAGES C CXX DESCRIPTION "JavaScript engine that explains why code is slow")
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "Hunch itself is built with clang++-22: unset CXX, or pass -DCMAKE_CXX_COMPILER=clang++-22. "
                      "Programs that use it can be built with g++.")
endif()

include(cmake/target.cmake)
include(cmake/settings.cmake)
include(cmake/dependencies.cmake)

set(tables <boost/unordered/unordered_flat_map.hpp> <boost/unordered/unordered_flat_set.hpp> <fmt/format.h>)
hunch_header_group(core_headers)
hunch_header_group(table_headers HEADERS ${tables})
hunch_header_group(llvm_headers HEADERS ${tables} <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> LIBRARIES hunch_llvm)
hunch_header_group(json_headers HEADERS ${tables} <chrono> <condition_variable> <thread> <nlohmann/json.hpp>)

# One library per folder. Each links the one before it, and so may include any earlier folder.
hunch_folder(frontend core_headers PRIVATE ICU::uc double-conversion::double-conversion)
hunch_folder(runtime core_headers PRIVATE ICU::uc ICU::i18n double-conversion::double-conversion ${GMP_LIBRARY}
             absl::time Threads::Threads)
target_link_options(hunch_runtime INTERFACE ${HUNCH_TARGET_RUNTIME_LINK_OPTIONS})
include(cmake/embed_builtins.cmake)
hunch_folder(feedback core_headers)
hunch_folder(interpreter core_headers)
# Each way out of a handler keeps its own indirect jump, which the processor then predicts by itself.
target_compile_options(hunch_interpreter PRIVATE "SHELL:-mllvm -enable-tail-merge=false" ${HUNCH_TARGET_INTERPRETER_OPTIONS})
hunch_folder(deopt table_headers)
hunch_folder(optimizer table_headers)
hunch_folder(codegen llvm_headers PRIVATE hunch_llvm)
hunch_folder(engine json_headers PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
hunch_folder(reports json_headers PRIVATE nlohmann_json::nlohmann_json ICU::uc)
hunch_folder(host json_headers PRIVATE nlohmann_json::nlohmann_json ICU::uc ${HOST_LIBRARIES})
hunch_folder(shell json_headers PRIVATE nlohmann_json::nlohmann_json CLI11::CLI11 ${EDIT_LIBRARY})

file(GLOB_RECURSE host_modules CONFIGURE_DEPENDS host/modules/*.js)
add_custom_command(OUTPUT embedded_modules.cpp VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/host/modules -DOUTPUT=embedded_modules.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_modules.cmake
  DEPENDS ${host_modules} cmake/embed_modules.cmake)
target_sources(hunch_host PRIVATE embedded_modules.cpp)

file(GLOB page_files CONFIGURE_DEPENDS reports/page/*)
add_custom_command(OUTPUT embedded_page.cpp VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/reports/page -DOUTPUT=embedded_page.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
  DEPENDS ${page_files} cmake/embed_page.cmake)
target_sources(hunch_reports PRIVATE embedded_page.cpp)

foreach(folder host shell)
  target_compile_definitions(hunch_${folder} PRIVATE HUNCH_VERSION="${PROJECT_VERSION}")
endforeach()

add_executable(hunch-program shell/main.cpp)
set_target_properties(hunch-program PROPERTIES OUTPUT_NAME hunch)
target_precompile_headers(hunch-program REUSE_FROM json_headers)
# For a quick start: few libraries to load, nothing to relocate, and LLVM is set up only once something is hot.
# These archives come first, so the shared libraries that the folders name are not needed.
foreach(library icui18n icuuc icudata double-conversion edit tinfo bsd md z zstd uv_a crypto brotlienc brotlidec
                brotlicommon)
  target_link_libraries(hunch-program PRIVATE -l:lib${library}.a)
endforeach()
target_link_libraries(hunch-program PRIVATE -l:libabsl_time.a -l:libabsl_time_zone.a -l:libabsl_int128.a)
target_link_options(hunch-program PRIVATE -no-pie LINKER:-T,${PROJECT_SOURCE_DIR}/codegen/deferred_constructors.ld)
target_link_libraries(hunch-program PRIVATE hunch_shell)
hunch_make_runnable(HUNCH_PROGRAM hunch)

# Shared, with LLVM hidden inside, so that its users need none of its dependencies to build.
file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS engine/api/*.cpp)
add_library(hunch-library SHARED ${api_sources})
add_library(Hunch::hunch ALIAS hunch-library)
set_target_properties(hunch-library PROPERTIES
  OUTPUT_NAME hunch EXPORT_NAME hunch
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(hunch-library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/api/include>)
target_compile_features(hunch-library PUBLIC cxx_std_20)
target_compile_definitions(hunch-library PRIVATE HUNCH_BUILDING_API HUNCH_VERSION="${PROJECT_VERSION}")
target_precompile_headers(hunch-library REUSE_FROM json_headers)
target_link_libraries(hunch-library PRIVATE hunch_engine)
target_link_options(hunch-library PRIVATE LINKER:--exclude-libs,ALL)

# libFuzzer steers by the branches taken in the code that it is aimed at.
if(HUNCH_SANITIZE MATCHES address)
  set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table)
  target_compile_options(hunch_runtime PRIVATE ${coverage})
  target_compile_options(hunch_frontend PRIVATE ${coverage},trace-cmp)
  set_source_files_properties(host/loading/source_maps.cpp PROPERTIES COMPILE_OPTIONS ${coverage},trace-cmp)
endif()

add_custom_target(products DEPENDS hunch-library hunch-program)
include(cmake/install.cmake)

if(HUNCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_executable(soak EXCLUDE_FROM_ALL benchmarks/memory/soak.cpp)
  target_link_libraries(soak PRIVATE public_api)
endif()
