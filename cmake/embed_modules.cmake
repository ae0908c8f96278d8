# Run as a script: writes the C++ file OUTPUT, which holds the text of every JavaScript file under FOLDER.
# (`#embed` would do, but ccache does not notice when an embedded file changes.)

file(GLOB_RECURSE paths RELATIVE "${FOLDER}" "${FOLDER}/*.js")
set(code "#include \"host/builtin_modules.h\"\n\nnamespace hunch {\n\nusing namespace std::literals;\n\n")
string(APPEND code "static constexpr EmbeddedModule modules[] = {\n")
foreach(path IN LISTS paths)
  string(REGEX REPLACE "\\.js$" "" name "${path}")
  file(READ "${FOLDER}/${path}" text)
  string(APPEND code "{\"${name}\", R\"javascript(\"use strict\"; ${text})javascript\"sv},\n")
endforeach()
string(APPEND code "};\n\nstd::span<const EmbeddedModule> embedded_modules() { return modules; }\n")
file(WRITE "${OUTPUT}" "${code}\n}  // namespace hunch\n")
