// shell/outputs/destination.h: what the name of an output stands for, which decides how it can be written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hunch {

// It is found before the program runs, so a change of directory does not move it.
struct Destination {
  enum class Kind : uint8_t {
    File,        // A regular one, or none yet. Only this kind holds anything that could be lost.
    Stream,      // A pipe or a device. Also a name that leads nowhere, so that opening it tells why.
    Descriptor,  // One that this process was given: `-`, /dev/stdout, /dev/fd/3.
  };

  static Destination find(const std::string& name);

  // For a Stream or a Descriptor. Gives a new descriptor, or -1 and sets `errno`.
  int open_stream() const;
  // On standard error.
  void report_failure(int error) const;
  void report_failure(std::string_view cause) const;

  std::string name;  // As the user wrote it.
  Kind kind = Kind::File;
  std::string path;  // That of a File is absolute, and has no symbolic links.
  int descriptor = -1;
};

}  // namespace hunch
