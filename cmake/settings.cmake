# Compiler settings, and the function that turns a folder into a library.

option(HUNCH_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
set(HUNCH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_library(hunch_settings INTERFACE)
target_include_directories(hunch_settings INTERFACE ${PROJECT_SOURCE_DIR})
# JavaScript rounds after every operation, so nothing may be fused. Cells are reached through several types.
target_compile_options(hunch_settings INTERFACE
  -Wall -Wextra -Werror -Wno-invalid-offsetof -Wno-missing-designated-field-initializers
  -ffp-contract=off -fno-strict-aliasing -fno-math-errno -march=x86-64-v2)
target_link_options(hunch_settings INTERFACE -fuse-ld=lld LINKER:--as-needed LINKER:--gc-sections)
if(HUNCH_SANITIZE)
  # The `function` check reads before a JIT entry point, and a conservative scan cannot see ASan's fake stack.
  target_compile_options(hunch_settings INTERFACE -fsanitize=${HUNCH_SANITIZE} -fno-sanitize=function
    -fno-sanitize-recover=all -fsanitize-address-use-after-return=never -Wno-unused-command-line-argument)
  target_link_options(hunch_settings INTERFACE -fsanitize=${HUNCH_SANITIZE})
endif()

set(HUNCH_FOLDERS "")
set(HUNCH_LAST_LIBRARY hunch_settings)

macro(hunch_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(sources)
    add_library(hunch_${folder} STATIC ${sources})
    target_link_libraries(hunch_${folder} PUBLIC ${HUNCH_LAST_LIBRARY} fmt::fmt Boost::headers ${ARGN})
    set(HUNCH_LAST_LIBRARY hunch_${folder})
    list(APPEND HUNCH_FOLDERS ${folder})
  endif()
endmacro()
