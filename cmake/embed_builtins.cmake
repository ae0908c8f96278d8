# Turns each runtime/**/NAME.js into a header, NAME.js.h, in which each of its functions is a string: `js::forEach`.
# A function starts with `function name(` or `async function name(` in the first column, and ends with a `}` there.
# Only `//` comments stand between functions. The headers are written while configuring, so that linters find them.

set(builtin_headers ${PROJECT_BINARY_DIR}/builtin_headers)
file(GLOB_RECURSE builtin_scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtin_scripts})

foreach(script IN LISTS builtin_scripts)
  file(READ ${PROJECT_SOURCE_DIR}/${script} text)
  string(REGEX REPLACE "\n((async )?function) ([A-Za-z]+)\\(" "\nconstexpr std::string_view \\3 = R\"js(\\1 (" text "${text}")
  string(REPLACE "\n}\n" "\n})js\";\n" text "${text}")
  # Every realm copies these strings as it starts, so they lose their comments and indentation.
  string(REGEX REPLACE "\n *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  file(CONFIGURE OUTPUT ${builtin_headers}/${script}.h @ONLY
    CONTENT "#pragma once\n\n#include <string_view>\n\nnamespace hunch::js {\n@text@}  // namespace hunch::js\n")
endforeach()
target_include_directories(hunch_runtime PRIVATE ${builtin_headers})
