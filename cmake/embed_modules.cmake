# Run as a script: writes the C++ file OUTPUT, which holds the text of every JavaScript file in FOLDER.
# (`#embed` would do, but ccache does not notice when an embedded file changes.)

file(GLOB paths "${FOLDER}/*.js")
set(code "#include \"host/builtin_modules.h\"\n\nnamespace hunch {\n\nstd::u16string_view embedded_source(std::string_view name) {\n")
foreach(path IN LISTS paths)
  get_filename_component(name "${path}" NAME_WE)
  file(READ "${path}" text)
  string(APPEND code "  if (name == \"${name}\") return uR\"javascript(\"use strict\"; ${text})javascript\";\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}  return {};\n}\n\n}  // namespace hunch\n")
