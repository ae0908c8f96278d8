// reports/selection.h: the functions that `--fn` picks.
#pragma once

#include <algorithm>

#include "reports/recording.h"

namespace hunch {

class Selection {
 public:
  // Each pattern is NAME or FILE:LINE. No pattern picks every function that is no builtin.
  explicit Selection(std::vector<std::string> patterns = {}) : patterns_(std::move(patterns)) {}

  bool is_everything() const { return patterns_.empty(); }
  // While the program runs, a line picks every function around it.
  bool may_include(const event::Function& function) const;
  // Narrows each line to the innermost function. Gives an error for a pattern that picks nothing.
  std::string resolve(const Recording& recording);
  bool includes(FunctionId function) const { return is_everything() || std::ranges::count(picked_, function) != 0; }
  size_t count() const { return picked_.size(); }

 private:
  std::vector<std::string> patterns_;
  std::vector<FunctionId> picked_;
};

}  // namespace hunch
