// shell/reports/output_file.h: a file that a run writes. It is opened before the run, so a mistake costs no waiting.
// Invariant: a failure is reported on standard error, once, and what the file held stays until the first write.
#pragma once

#include <string>
#include <string_view>

namespace hunch {

class OutputFile {
 public:
  // `-` is standard output.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  bool has_failed() const { return has_failed_; }
  int descriptor() const { return descriptor_; }

 private:
  void fail(int error);

  std::string path_;
  int descriptor_ = -1;
  bool is_new_ = false;
  bool is_written_ = false;
  bool has_failed_ = false;
};

}  // namespace hunch
