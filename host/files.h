// host/files.h: reads and writes whole files. Errors are values of `errno`, and 0 is success.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>

namespace hunch {

class Vm;

// With a `vm`, waiting for input, or for room to write, ends with EINTR once its script is told to stop.
int read_all(int descriptor, std::string& contents, Vm* vm = nullptr);
int read_file(const std::string& path, std::string& contents, Vm* vm = nullptr);
int write_all(int descriptor, std::string_view bytes, Vm* vm = nullptr);
// The first `size` bytes of a regular file, or as many as can be read.
std::string read_start(const std::string& path, size_t size);

// UTF-8 without its byte order mark, or else why the file cannot be used.
struct TextFile {
  static TextFile read(const std::string& path, Vm* vm = nullptr);

  std::string text;
  std::string problem;  // Such as `cannot read a.js: No such file or directory`.
};

// It is the same under each of a file's names.
using FileIdentity = std::pair<dev_t, ino_t>;
// `-` is standard input. Empty if there is no such file.
std::optional<FileIdentity> identify_file(const std::string& path);
// Whether this process has read the file as a TextFile, as it does each part of a program.
bool was_loaded(const std::string& path);

bool is_file(const std::string& path);
bool is_directory(const std::string& path);
// Absolute, and without symbolic links. Empty if there is no such file.
std::string real_path(const std::string& path);
// What to run in order to start Hunch again: its own file, unless HUNCH_LAUNCHER names a script that wraps it.
std::string path_of_this_program();
std::string directory_of(const std::string& path);

// Only a terminal does, unless NO_COLOR or FORCE_COLOR says otherwise.
bool uses_color(int descriptor);

}  // namespace hunch
