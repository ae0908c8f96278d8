# Run as a script: writes the C++ file OUTPUT, which holds the text of every file of the report page in FOLDER.

file(GLOB paths "${FOLDER}/*")
set(code "#include \"reports/html_report.h\"\n\nnamespace hunch {\n\nstd::string_view page_file(std::string_view name) {\n")
foreach(path IN LISTS paths)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" text)
  string(APPEND code "  if (name == \"${name}\") return R\"page(${text})page\";\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}  return {};\n}\n\n}  // namespace hunch\n")
