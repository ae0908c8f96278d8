// shell/outputs/replace_file.h: gives a regular file new contents. Errors are values of `errno`, and 0 is success.
// Invariant: after a failure the file holds what it held before. Its permissions do not change.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace hunch {

// `path` has no symbolic links, and the file need not exist.
int replace_file(const std::string& path, std::string_view contents);
// For a library that writes by name. `fill` gets the name of an empty draft, and gives its own error.
int replace_file_by_draft(const std::string& path, const std::function<int(const std::string&)>& fill);
// The error that replacing the file would meet, as far as can be told beforehand.
int check_replaceable(const std::string& path);

}  // namespace hunch
