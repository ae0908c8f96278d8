// runtime/objects/string_builder.cpp: gathers text for one string.
#include "runtime/objects/string_builder.h"

#include <algorithm>
#include <cstdlib>

#include "runtime/limits.h"
#include "runtime/objects/unit_search.h"
#include "runtime/operations/errors.h"

namespace hunch {

StringBuilder::~StringBuilder() {
  if (buffer_ != inline_buffer_) std::free(buffer_);
}

void StringBuilder::append(std::span<const char16_t> characters) {
  if (!is_wide_ && !fits_latin1(characters)) widen();
  if (!reserve(characters.size())) return;
  if (is_wide_) {
    std::ranges::copy(characters, wide() + length_);
  } else {
    std::ranges::copy(characters, narrow() + length_);
  }
  length_ += characters.size();
}

void StringBuilder::append_code_point(char32_t code_point) {
  if (code_point <= 0xFFFF) return append(static_cast<char16_t>(code_point));
  append(static_cast<char16_t>(0xD800 + ((code_point - 0x10000) >> 10)));
  append(static_cast<char16_t>(0xDC00 + (code_point & 0x3FF)));
}

Completion<String*> StringBuilder::finish(Realm& realm) {
  if (has_overflowed_) return throw_range_error(realm, "Invalid string length");
  if (is_wide_) return String::create(realm.vm, std::span<const char16_t>(wide(), length_));
  return String::create(realm.vm, std::span<const Latin1>(narrow(), length_));
}

bool StringBuilder::grow(size_t count) {
  if (has_overflowed_ || length_ + count > String::max_length || !reserve_memory(vm_, length_ + count)) {
    has_overflowed_ = true;
    return false;
  }
  capacity_ = std::min<size_t>(std::max(capacity_ * 2, length_ + count), String::max_length);
  resize_buffer(is_wide_ ? capacity_ * 2 : capacity_);
  return true;
}

void StringBuilder::widen() {
  if (buffer_ != inline_buffer_) resize_buffer(capacity_ * 2);
  for (size_t i = length_; i-- > 0;) wide()[i] = narrow()[i];  // Backwards, because the two overlap.
  is_wide_ = true;
}

void StringBuilder::resize_buffer(size_t bytes) {
  bool is_inline = buffer_ == inline_buffer_;
  buffer_ = std::realloc(is_inline ? nullptr : buffer_, bytes);
  HUNCH_CHECK(buffer_ != nullptr);
  if (is_inline) std::memcpy(buffer_, inline_buffer_, is_wide_ ? length_ * 2 : length_);
}

}  // namespace hunch
