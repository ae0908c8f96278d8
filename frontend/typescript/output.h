// frontend/typescript/output.h: the copy of a source in which types are overwritten.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "frontend/syntax/characters.h"

namespace hunch::typescript {

class Output {
 public:
  struct Range {
    uint32_t start = 0;
    uint32_t end = 0;
  };

  explicit Output(std::u16string text) : text_(std::move(text)) {}

  void erase(uint32_t start, uint32_t end) {
    if (end >= last_erased_.end) last_erased_ = {start, end};
    for (uint32_t position = start; position < end; position++) {
      if (!is_line_terminator(text_[position])) text_[position] = ' ';
    }
  }
  // `position` is in a token, and so no line break.
  void put(uint32_t position, char16_t mark) { text_[position] = mark; }
  void move_mark(uint32_t from, uint32_t to) { std::swap(text_[from], text_[to]); }

  // The one that ends furthest on.
  Range last_erased() const { return last_erased_; }
  // Of a position in a token.
  bool is_erased(uint32_t position) const { return text_[position] == ' '; }
  bool has_line_break(uint32_t start, uint32_t end) const {
    return std::any_of(text_.begin() + start, text_.begin() + end, is_line_terminator);
  }
  std::u16string take_text() { return std::move(text_); }

 private:
  std::u16string text_;
  Range last_erased_;
};

}  // namespace hunch::typescript
