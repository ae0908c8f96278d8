// reports/gate/ignore_comments.h: the comments by which a program accepts a finding.
//
//   code(); // hunch-ignore KIND, KIND -- why     For this line. Alone on its line, for the next. Without kinds, for
//   all.
//   // hunch-ignore-file KIND                     For the whole file.
#pragma once

#include "reports/findings/finding.h"

namespace hunch {

class IgnoreComments {
 public:
  explicit IgnoreComments(const Recording& recording);

  // Whether one applies to its first site, or to any of its causes.
  bool ignores(const Finding& finding) const;
  const std::vector<std::string>& mistakes() const { return mistakes_; }

 private:
  struct Comment {
    std::optional<uint32_t> line;    // Empty for the whole file.
    std::vector<std::string> kinds;  // Empty for all.
  };

  void read_line(const std::string& file, uint32_t number, std::string_view line, const std::string& directory);
  bool ignores(const Location& at, FindingKind kind) const;

  std::multimap<std::string, Comment> comments_;  // By file.
  std::vector<std::string> mistakes_;
};

}  // namespace hunch
