// shell/files.h: reads and writes whole files. Errors are values of `errno`, and 0 is success.
#pragma once

#include <string>
#include <string_view>

namespace hunch {

class Vm;

// With a `vm`, waiting for input, or for room to write, ends with EINTR once its script is told to stop.
int read_all(int descriptor, std::string& contents, Vm* vm = nullptr);
int read_file(const std::string& path, std::string& contents, Vm* vm = nullptr);
int write_all(int descriptor, std::string_view bytes, Vm* vm = nullptr);

// UTF-8 without its byte order mark, or else why the file cannot be used.
struct TextFile {
  static TextFile read(const std::string& path, Vm* vm = nullptr);

  std::string text;
  std::string problem;  // Such as `cannot read a.js: No such file or directory`.
};

bool is_file(const std::string& path);
bool is_directory(const std::string& path);
// Absolute, and without symbolic links. Empty if there is no such file.
std::string real_path(const std::string& path);
std::string directory_of(const std::string& path);
std::string file_url_of(std::string_view path);

// Only a terminal does, unless NO_COLOR or FORCE_COLOR says otherwise.
bool uses_color(int descriptor);

}  // namespace hunch
