// runtime/intl/lists.h: the words and marks that join the elements of a list.
// ICU is only shown a list of up to four elements, so that a long one takes time and memory that can be limited.
#pragma once

#include <unicode/listformatter.h>

#include "runtime/intl/cache.h"

namespace hunch::intl {

class ListJoints {
 public:
  // `index` may be the length of the list, for what comes after it.
  const icu::UnicodeString& before(size_t index) const;

 private:
  friend class ListFormatter;
  size_t length_ = 0;
  std::vector<icu::UnicodeString> joints_;
};

class ListFormatter {
 public:
  // `type` and `style` are as in the options of Intl.ListFormat.
  static Completion<ListFormatter> create(Realm& realm, const std::string& locale, std::string_view type,
                                          std::string_view style);
  // The last joint can depend on how the last element starts, as Spanish has `y` and `e`.
  Completion<ListJoints> joints_for(Realm& realm, size_t length, const icu::UnicodeString& start_of_last) const;

 private:
  struct State {
    static constexpr size_t bytes = 2 << 10;
    std::unique_ptr<icu::ListFormatter> formatter;
  };

  Shared<State> state_;
};

}  // namespace hunch::intl
