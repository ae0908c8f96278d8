// shell/outputs/growing_output.h: an output that is written as the program runs, so that it survives a crash.
// Invariant: it has one writer, and a file keeps what it held until the first `append`. A failure is reported on
// standard error, once.
#pragma once

#include <optional>

#include "shell/outputs/destination.h"

namespace hunch {

class GrowingOutput {
 public:
  // Make it before the run, so that a mistake in the name costs no waiting.
  explicit GrowingOutput(const std::string& name);
  GrowingOutput(const GrowingOutput&) = delete;
  ~GrowingOutput();

  void append(std::string_view bytes);
  // Call after the run. If the file has turned out to be a part of the program, it gets back what it held.
  void finish();
  bool has_failed() const { return has_failed_; }

 private:
  bool is_a_file() const { return destination_.kind == Destination::Kind::File; }
  void open_file();
  bool become_the_only_writer();
  void empty_the_file();
  void check(int error);
  void fail(std::string_view cause);

  const Destination destination_;
  int descriptor_ = -1;
  std::optional<std::string> displaced_;  // What the file held, if the program could load that.
  bool is_new_ = false;
  bool has_begun_ = false;
  bool has_failed_ = false;
};

}  // namespace hunch
