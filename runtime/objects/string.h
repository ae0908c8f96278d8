// runtime/objects/string.h: immutable text, as Latin-1 or UTF-16.
//
// A string holds its characters, or is a slice of one that does, or is a rope: two strings not yet joined. Reading a
// rope's characters joins it into a buffer, a string that no script sees, and so allocates.
// A pointer to characters on the stack keeps them alive.
// A UTF-16 string may hold only Latin-1 characters; it equals, and hashes like, its narrow twin.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "runtime/value.h"

namespace hunch {

using Latin1 = unsigned char;

// Most strings are so short that calling `memmove` costs more than the copy: two words that overlap cover them.
template <class Stored, class Given>
[[gnu::always_inline]] inline void copy_characters(std::span<const Given> from, Stored* to) {
  size_t count = from.size();
  auto copy_ends = [&]<size_t size> {
    std::memcpy(to, from.data(), size);
    std::memcpy(to + count - size, from.data() + count - size, size);
  };
  if (sizeof(Stored) != 1 || sizeof(Given) != 1 || count > 16) {
    std::copy_n(from.data(), count, to);
  } else if (count >= 8) {
    copy_ends.template operator()<8>();
  } else if (count >= 4) {
    copy_ends.template operator()<4>();
  } else if (count > 0) {
    to[count / 2] = static_cast<Stored>(from[count / 2]);
    copy_ends.template operator()<1>();
  }
}

class String : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::String;
  static constexpr uint32_t max_length = (1 << 29) - 24;
  enum Flag : uint8_t { wide = 1, rope = 2, slice = 4, interned = 8, index = 16, buffer = 32 };

  // The caller has checked `max_length`, in these.
  static String* create(Vm& vm, std::span<const Latin1> characters);
  static String* create(Vm& vm, std::span<const char16_t> characters);  // Narrow if it can be.
  static String* from_utf16(Vm& vm, std::u16string_view text) { return create(vm, {text.data(), text.size()}); }
  static String* from_utf8(Vm& vm, std::string_view text);
  static String* from_code_unit(Vm& vm, char16_t unit);
  // The caller fills `characters`.
  static String* uninitialized(Vm& vm, uint32_t length, Latin1*& characters);
  static String* uninitialized(Vm& vm, uint32_t length, char16_t*& characters);
  // Null if that would be longer than `max_length`.
  static String* concat(Vm& vm, String* left, String* right);
  String* substring(uint32_t start, uint32_t end);

  uint32_t length() const { return length_; }
  bool is_wide() const { return flags_ & wide; }
  bool is_interned() const { return flags_ & interned; }
  bool is_rope() const { return flags_ & rope; }
  static bool has_parts(uint8_t flags) { return flags & (rope | slice); }

  std::span<const Latin1> latin1() { return {static_cast<const Latin1*>(characters()), length_}; }
  std::span<const char16_t> utf16() { return {static_cast<const char16_t*>(characters()), length_}; }
  // Calls `visitor` with whichever span fits.
  template <class Visitor>
  decltype(auto) visit(Visitor&& visitor) {
    return is_wide() ? visitor(utf16()) : visitor(latin1());
  }
  char16_t at(uint32_t position) { return is_wide() ? utf16()[position] : latin1()[position]; }

  uint32_t hash() { return hash_ ? hash_ : compute_hash(); }
  bool equals(String* other) {
    if (this == other) return true;
    return length_ == other->length_ && !(flags_ & other->flags_ & interned) && has_characters_of(other);
  }
  bool equals(std::string_view ascii);
  int compare(String* other);
  std::string to_utf8();
  std::u16string to_utf16();

  void trace(Tracer& tracer);

 private:
  friend class Heap;
  friend class InternTable;
  friend class PropertyKey;
  friend struct Layout;

  String(uint32_t length, uint8_t flags) : Cell(cell_kind, static_cast<uint32_t>(ShapeId::String)), length_(length) {
    flags_ = flags;
  }
  template <class Character>
  static String* allocate(Vm& vm, uint32_t length, Character*& characters);
  static String* make_rope(Heap& heap, String* left, String* right);
  static String* concat_short(Vm& vm, String* left, String* right);
  static String* concat_slowly(Vm& vm, String* left, String* right);
  const void* characters() {
    if (is_rope()) [[unlikely]]
      flatten();
    return characters_;
  }
  void flatten();
  template <class Character>
  void copy_pieces(Character* buffer);
  uint32_t compute_hash();
  bool has_characters_of(String* other);

  uint32_t length_;
  uint32_t hash_ = 0;
  union {
    const void* characters_;
    String* right_;  // Of a rope.
  };
  String* base_;  // A rope's left half, or what a slice is cut from. Any other string has its characters from here on.
};

class Symbol : public Cell {
 public:
  static constexpr CellKind cell_kind = CellKind::Symbol;
  enum class Role : uint8_t {
    Ordinary,
    Registered,  // By Symbol.for.
    Private,     // A class's #name, or one of the engine's own. Never listed, inherited, frozen or shown to a proxy.
  };

  static Symbol* create(Vm& vm, String* description, Role role = Role::Ordinary);

  String* description() const { return description_; }  // Null if it has none.
  Role role() const { return static_cast<Role>(flags_); }
  void trace(Tracer& tracer);

 private:
  friend class Heap;
  Symbol(String* description, Role role)
      : Cell(cell_kind, static_cast<uint32_t>(ShapeId::Symbol)), description_(description) {
    flags_ = static_cast<uint8_t>(role);
  }
  String* description_;
};

}  // namespace hunch
