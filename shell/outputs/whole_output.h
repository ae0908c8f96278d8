// shell/outputs/whole_output.h: an output that is written once, after the run: a report, a page or a profile.
// Invariant: a file is replaced only by a whole output. A failure is reported on standard error.
#pragma once

#include "shell/outputs/destination.h"

namespace hunch {

// What to do if there is a file already.
enum class EarlierFile : bool { Replace, Keep };

class WholeOutput {
 public:
  // Make it before the run, so that a mistake in the name costs no waiting.
  explicit WholeOutput(const std::string& name);
  WholeOutput(const WholeOutput&) = delete;
  ~WholeOutput();

  void write(std::string_view contents, EarlierFile earlier);
  bool has_failed() const { return has_failed_; }

 private:
  void check(int error);

  const Destination destination_;
  int stream_ = -1;  // Unless the destination is a file.
  bool has_failed_ = false;
};

}  // namespace hunch
