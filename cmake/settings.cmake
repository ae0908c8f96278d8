# Compiler settings, and the function that turns a folder into a library.

option(HUNCH_BUILD_TESTS "Build the tests" ON)
set(HUNCH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_program(CCACHE ccache)
if(CCACHE)
  # Without these, ccache keeps nothing that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

add_library(hunch_settings INTERFACE)
target_include_directories(hunch_settings INTERFACE ${PROJECT_SOURCE_DIR})
# JavaScript rounds after every operation, so nothing may be fused. Cells are reached through several types.
# The same objects make the program and the shared library, which exports only the public API.
target_compile_options(hunch_settings INTERFACE
  -Wall -Wextra -Werror -Wno-invalid-offsetof -Wno-missing-designated-field-initializers
  -ffp-contract=off -fno-strict-aliasing -fno-math-errno ${HUNCH_TARGET_OPTIONS}
  -fPIC -fvisibility=hidden -fvisibility-inlines-hidden "SHELL:-Xclang -fno-pch-timestamp")
target_link_options(hunch_settings INTERFACE -fuse-ld=lld LINKER:--as-needed LINKER:--gc-sections)
if(HUNCH_SANITIZE)
  # The `function` check reads before a JIT entry point, and a conservative scan cannot see ASan's fake stack.
  target_compile_options(hunch_settings INTERFACE -fsanitize=${HUNCH_SANITIZE} -fno-sanitize=function
    -fno-sanitize-recover=all -fsanitize-address-use-after-return=never -Wno-unused-command-line-argument)
  target_link_options(hunch_settings INTERFACE -fsanitize=${HUNCH_SANITIZE})
endif()

# Parsing library headers is half of what a file costs to compile or to lint, so it is done once for each group.
function(hunch_header_group name)
  cmake_parse_arguments(PARSE_ARGV 1 group "" "" "HEADERS;LIBRARIES")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(${name} PRIVATE hunch_settings fmt::fmt Boost::headers ${group_LIBRARIES})
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <bit> <cmath> <cstring> <functional> <map> <memory> <optional> <set> <span> <string>
    <string_view> <utility> <variant> <vector> <boost/container/small_vector.hpp> <fmt/core.h> ${group_HEADERS})
endfunction()

set(HUNCH_FOLDERS "")
set(HUNCH_LAST_LIBRARY hunch_settings)

macro(hunch_folder folder header_group)
  hunch_list_sources(sources ${PROJECT_SOURCE_DIR}/${folder})
  list(FILTER sources EXCLUDE REGEX "/shell/main\\.cpp$|/engine/api/")
  if(sources)
    add_library(hunch_${folder} STATIC ${sources})
    target_link_libraries(hunch_${folder} PUBLIC ${HUNCH_LAST_LIBRARY} fmt::fmt Boost::headers ${ARGN})
    target_precompile_headers(hunch_${folder} REUSE_FROM ${header_group})
    set(HUNCH_LAST_LIBRARY hunch_${folder})
    list(APPEND HUNCH_FOLDERS ${folder})
  endif()
endmacro()
