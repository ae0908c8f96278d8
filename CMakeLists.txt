cmake_minimum_required(VERSION 3.25)

# The interpreter needs clang's `musttail` and `preserve_none`.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER clang++-22)
  set(CMAKE_C_COMPILER clang-22)
endif()
set(CMAKE_CXX_FLAGS_RELEASE_INIT "-gline-tables-only")
set(CMAKE_CXX_FLAGS_DEBUG_INIT "-O1")

project(Hunch VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/settings.cmake)
include(cmake/dependencies.cmake)

set(tables <boost/unordered/unordered_flat_map.hpp> <boost/unordered/unordered_flat_set.hpp> <fmt/format.h>)
hunch_header_group(core_headers)
hunch_header_group(table_headers HEADERS ${tables})
hunch_header_group(llvm_headers HEADERS ${tables} <llvm/IR/IRBuilder.h> <llvm/IR/Module.h> LIBRARIES hunch_llvm)
hunch_header_group(json_headers HEADERS ${tables} <chrono> <condition_variable> <thread> <nlohmann/json.hpp>)

# One library per folder. Each links the one before it, and so may include any earlier folder.
hunch_folder(frontend core_headers PRIVATE ICU::uc double-conversion::double-conversion)
hunch_folder(runtime core_headers PRIVATE ICU::uc ICU::i18n double-conversion::double-conversion ${GMP_LIBRARY})
hunch_folder(feedback core_headers)
hunch_folder(interpreter core_headers)
# Each way out of a handler keeps its own indirect jump, which the processor then predicts by itself.
target_compile_options(hunch_interpreter PRIVATE "SHELL:-mllvm -enable-tail-merge=false" -mbranches-within-32B-boundaries)
hunch_folder(deopt table_headers)
hunch_folder(optimizer table_headers)
hunch_folder(codegen llvm_headers PRIVATE hunch_llvm)
hunch_folder(engine json_headers PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
hunch_folder(shell json_headers PRIVATE nlohmann_json::nlohmann_json CLI11::CLI11 ICU::uc ${EDIT_LIBRARY})

file(GLOB host_modules CONFIGURE_DEPENDS shell/host/modules/*.js)
add_custom_command(OUTPUT embedded_modules.cpp VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/shell/host/modules -DOUTPUT=embedded_modules.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_modules.cmake
  DEPENDS ${host_modules} cmake/embed_modules.cmake)
target_sources(hunch_shell PRIVATE embedded_modules.cpp)
target_compile_definitions(hunch_shell PRIVATE HUNCH_VERSION="${PROJECT_VERSION}")

add_executable(hunch-program shell/main.cpp)
set_target_properties(hunch-program PROPERTIES OUTPUT_NAME hunch)
target_link_libraries(hunch-program PRIVATE hunch_shell)
target_precompile_headers(hunch-program REUSE_FROM json_headers)

if(HUNCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
