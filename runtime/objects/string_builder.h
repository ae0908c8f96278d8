// runtime/objects/string_builder.h: gathers text for one string, as Latin-1 until a character needs UTF-16.
// Invariant: it stops growing at String::max_length, at the heap limit and when the script is told to stop.
// What comes after that is dropped, and `finish` throws.
#pragma once

#include "runtime/completion.h"
#include "runtime/objects/string.h"

namespace hunch {

class Realm;

class StringBuilder {
 public:
  explicit StringBuilder(Vm& vm) : vm_(vm) {}
  StringBuilder(const StringBuilder&) = delete;
  ~StringBuilder();

  void append(char16_t unit) {
    if (unit > 0xFF && !is_wide_) [[unlikely]]
      widen();
    if (!reserve(1)) return;
    if (is_wide_) {
      wide()[length_++] = unit;
    } else {
      narrow()[length_++] = static_cast<Latin1>(unit);
    }
  }
  void append(std::span<const Latin1> characters) {
    if (characters.empty() || !reserve(characters.size())) return;
    if (is_wide_) {
      for (size_t i = 0; i < characters.size(); i++) wide()[length_ + i] = characters[i];
    } else {
      copy_characters(characters, narrow() + length_);
    }
    length_ += characters.size();
  }
  void append_between(Latin1 before, std::span<const Latin1> characters, Latin1 after) {
    if (!reserve(characters.size() + 2)) return;
    auto write = [&](auto* start) {
      start[0] = before;
      copy_characters(characters, start + 1);
      start[characters.size() + 1] = after;
    };
    is_wide_ ? write(wide() + length_) : write(narrow() + length_);
    length_ += characters.size() + 2;
  }
  void append(std::span<const char16_t> characters);
  void append(String* string) { string->is_wide() ? append(string->utf16()) : append(string->latin1()); }
  void append(String* string, uint32_t start, uint32_t end) {
    if (start == end) return;
    if (string->is_wide()) return append(string->utf16().subspan(start, end - start));
    append(string->latin1().subspan(start, end - start));
  }
  void append_ascii(std::string_view text) {
    append(std::span(reinterpret_cast<const Latin1*>(text.data()), text.size()));
  }
  void append_code_point(char32_t code_point);

  size_t length() const { return length_; }
  void truncate(size_t length) { length_ = length; }
  void clear() {
    length_ = 0;
    is_wide_ = false;
  }
  // A long loop asks this, so as to stop early.
  bool has_overflowed() const { return has_overflowed_; }
  // Throws a RangeError if the text is too long.
  Completion<String*> finish(Realm& realm);

 private:
  static constexpr size_t inline_capacity = 384;
  bool reserve(size_t count) { return count <= capacity_ - length_ || grow(count); }
  bool grow(size_t count);
  void widen();
  void resize_buffer(size_t bytes);
  Latin1* narrow() { return static_cast<Latin1*>(buffer_); }
  char16_t* wide() { return static_cast<char16_t*>(buffer_); }

  Vm& vm_;
  void* buffer_ = inline_buffer_;
  size_t length_ = 0;
  size_t capacity_ = inline_capacity;  // In characters.
  bool is_wide_ = false;
  bool has_overflowed_ = false;
  char16_t inline_buffer_[inline_capacity];
};

}  // namespace hunch
