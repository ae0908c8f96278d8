#include "runtime/objects/string.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstring>

#include "frontend/support/text.h"
#include "runtime/limits.h"
#include "runtime/objects/string_hash.h"
#include "runtime/objects/unit_search.h"
#include "runtime/vm.h"
#include "runtime/work.h"

namespace hunch {

// Below this, copying takes no more room than a rope or a slice, and saves a step later.
constexpr uint32_t shortest_indirect = 13;

template <class Character>
String* String::allocate(Vm& vm, uint32_t length, Character*& characters) {
  size_t bytes = offsetof(String, base_) + std::max<size_t>(length * sizeof(Character), 1);
  auto* string = vm.heap.make_sized<String>(bytes, length, sizeof(Character) == 2 ? wide : 0);
  characters = reinterpret_cast<Character*>(&string->base_);
  string->characters_ = characters;
  return string;
}

String* String::uninitialized(Vm& vm, uint32_t length, Latin1*& characters) { return allocate(vm, length, characters); }
String* String::uninitialized(Vm& vm, uint32_t length, char16_t*& characters) {
  return allocate(vm, length, characters);
}

template <class Stored, class Given>
static String* copy_of(Vm& vm, std::span<const Given> characters) {
  if (characters.size() == 1 && characters[0] <= 0xFF) return vm.latin1_strings[characters[0]];
  if (characters.empty()) return vm.empty_string;
  Stored* buffer = nullptr;
  String* string = String::uninitialized(vm, static_cast<uint32_t>(characters.size()), buffer);
  copy_characters(characters, buffer);
  return string;
}

String* String::create(Vm& vm, std::span<const Latin1> characters) { return copy_of<Latin1>(vm, characters); }

String* String::create(Vm& vm, std::span<const char16_t> characters) {
  return fits_latin1(characters) ? copy_of<Latin1>(vm, characters) : copy_of<char16_t>(vm, characters);
}

String* String::from_utf8(Vm& vm, std::string_view text) {
  std::span bytes(reinterpret_cast<const Latin1*>(text.data()), text.size());
  bool is_ascii = count_leading_ascii(bytes) == bytes.size();
  return is_ascii ? create(vm, bytes) : from_utf16(vm, hunch::to_utf16(text));
}

String* String::from_code_unit(Vm& vm, char16_t unit) {
  return copy_of<char16_t>(vm, std::span<const char16_t>(&unit, 1));
}

template <class Character>
[[gnu::always_inline]] static inline void copy_flat(String* string, Character* to) {
  if (sizeof(Character) == 2 && string->is_wide()) return copy_characters(string->utf16(), to);
  copy_characters(string->latin1(), to);
}

[[gnu::always_inline]] inline String* String::make_rope(Heap& heap, String* left, String* right) {
  auto flags = static_cast<uint8_t>(((left->flags_ | right->flags_) & wide) | rope);
  auto* result = heap.make<String>(left->length_ + right->length_, flags);
  result->base_ = left;
  result->right_ = right;
  return result;
}

[[gnu::noinline]] String* String::concat_short(Vm& vm, String* left, String* right) {
  auto join = [&]<class Character>(Character* buffer) {
    String* result = allocate(vm, left->length_ + right->length_, buffer);
    copy_flat(left, buffer);
    copy_flat(right, buffer + left->length_);
    return result;
  };
  bool is_wide = left->is_wide() || right->is_wide();
  return is_wide ? join(static_cast<char16_t*>(nullptr)) : join(static_cast<Latin1*>(nullptr));
}

[[gnu::noinline]] String* String::concat_slowly(Vm& vm, String* left, String* right) {
  uint32_t length = left->length_ + right->length_;
  if (length > max_length) return nullptr;
  reserve_memory(vm, length);  // A rope takes no room until it is read, and by then it is too late to refuse.
  return make_rope(vm.heap, left, right);
}

// The usual rope is made without a call, and so without saving registers.
String* String::concat(Vm& vm, String* left, String* right) {
  if (left->length_ == 0) return right;
  if (right->length_ == 0) return left;
  uint32_t length = left->length_ + right->length_;
  if (length < shortest_indirect) return concat_short(vm, left, right);
  const Heap::Run& run = vm.heap.run_for(sizeof(String));
  if (length > bytes_that_always_fit || run.cursor == run.limit) return concat_slowly(vm, left, right);
  return make_rope(vm.heap, left, right);
}

String* String::substring(uint32_t start, uint32_t end) {
  uint32_t length = end - start;
  if (length == length_) return this;
  if (length < shortest_indirect) return visit([&](auto all) { return create(vm(), all.subspan(start, length)); });
  const void* first = visit([start](auto all) -> const void* { return all.data() + start; });
  String* owner = flags_ & slice ? base_ : this;
  auto* result = heap().make<String>(length, static_cast<uint8_t>((flags_ & wide) | slice));
  result->base_ = owner;
  result->characters_ = first;
  return result;
}

// Works from the right, without recursion: appending in a loop makes a rope that is deep on the left.
// A leftmost piece that is already in its place is left alone.
template <class Character>
void String::copy_pieces(Character* buffer) {
  boost::container::small_vector<String*, 32> waiting;
  Character* end = buffer + length_;
  for (String* piece = this;;) {
    if (piece->is_rope()) {
      waiting.push_back(piece->base_);
      piece = piece->right_;
      continue;
    }
    end -= piece->length_;
    if (piece->characters_ != end) copy_flat(piece, end);
    if (waiting.empty()) return;
    piece = waiting.back();
    waiting.pop_back();
  }
}

// A program that appends and reads in turn would copy its whole string each time. So a rope that mostly consists of an
// earlier one gets a buffer with room to spare, and the next such rope is joined in that room.
void String::flatten() {
  constexpr uint32_t copy_per_step = 256;  // Walking further down than this pays for is not worth it.
  String* first = base_;
  for (uint32_t steps = length_ / copy_per_step; steps > 0 && first->is_rope(); steps--) first = first->base_;
  bool is_growing = length_ >= copy_per_step && first->flags_ & slice && first->base_->flags_ & buffer &&
                    first->length_ == first->base_->length_ && first->length_ >= length_ / 2 &&
                    first->is_wide() == is_wide();
  note_work(vm(), is_growing ? Work::ReadGrowingText : Work::Copy, length_, nullptr);
  auto join = [&]<class Character>(Character* characters) {
    String* flat = is_growing ? first->base_ : nullptr;
    if (flat && offsetof(String, base_) + length_ * sizeof(Character) <= Block::of(flat)->cell_size) {
      characters = reinterpret_cast<Character*>(&flat->base_);
    } else {
      flat = allocate(vm(), is_growing ? length_ + length_ / 2 : length_, characters);
    }
    flat->length_ = length_;
    flat->flags_ |= buffer;
    copy_pieces(characters);
    return flat;
  };
  base_ = is_wide() ? join(static_cast<char16_t*>(nullptr)) : join(static_cast<Latin1*>(nullptr));
  characters_ = base_->characters_;
  flags_ ^= rope | slice;
  write_barrier();
}

uint32_t String::compute_hash() {
  return hash_ = visit([](auto characters) { return hash_characters(characters); });
}

bool String::has_characters_of(String* other) {
  if (hash_ != 0 && other->hash_ != 0 && hash_ != other->hash_) return false;
  return visit(
      [other](auto mine) { return other->visit([mine](auto theirs) { return same_characters(mine, theirs); }); });
}

bool String::equals(std::string_view ascii) {
  std::span theirs(reinterpret_cast<const Latin1*>(ascii.data()), ascii.size());
  return length_ == ascii.size() && visit([theirs](auto mine) { return same_characters(mine, theirs); });
}

int String::compare(String* other) {
  return visit([other](auto mine) {
    return other->visit([mine](auto theirs) {
      size_t common = std::min(mine.size(), theirs.size());
      for (size_t i = 0; i < common; i++) {
        if (mine[i] != theirs[i]) return mine[i] < theirs[i] ? -1 : 1;
      }
      return (mine.size() > common) - (theirs.size() > common);
    });
  });
}

std::u16string String::to_utf16() {
  return visit([](auto characters) { return std::u16string(characters.begin(), characters.end()); });
}

std::string String::to_utf8() {
  if (!is_wide() && count_leading_ascii(latin1()) == length_) {
    return {reinterpret_cast<const char*>(characters_), length_};
  }
  return hunch::to_utf8(to_utf16());
}

void String::trace(Tracer& tracer) {
  if (flags_ & (rope | slice)) tracer.visit(base_);
  if (flags_ & rope) tracer.visit(right_);
}

Symbol* Symbol::create(Vm& vm, String* description, Role role) {
  auto* symbol = vm.heap.make<Symbol>(description, role);
  vm.heap.tenure(symbol);
  return symbol;
}

void Symbol::trace(Tracer& tracer) { tracer.visit(description_); }

}  // namespace hunch
