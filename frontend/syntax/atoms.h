// frontend/syntax/atoms.h: the interned names and strings of some sources, so that comparing two is comparing pointers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/syntax/arena.h"
#include "frontend/syntax/token.h"

namespace hunch::syntax {

struct Variable;

// Where a word cannot be an identifier.
enum class Reserved : uint8_t { Never, Always, InStrictCode, Yield, Await, AsStrictTarget };

struct Atom {
  std::u16string_view text;
  uint32_t hash = 0;
  TokenType token = TokenType::Identifier;
  Reserved reserved = Reserved::Never;

  // Working space for the compilation in progress, which saves it a hash table for each scope and each function.
  Variable* binding = nullptr;  // The innermost declaration among the open scopes.
  uint32_t visit = 0;           // `index` means something only to the holder of this AtomTable::new_visit().
  uint32_t index = 0;
};

// The hidden variables have names that no identifier can have.
// clang-format off
#define HUNCH_KNOWN_NAMES(X)                                                                                        \
  X(empty, "") X(apply, "apply") X(arguments, "arguments") X(as, "as") X(async, "async") X(await, "await")          \
  X(constructor, "constructor") X(default_word, "default") X(done, "done") X(eval, "eval") X(from, "from")          \
  X(get, "get") X(length, "length") X(let, "let") X(meta, "meta") X(next, "next") X(of, "of")                       \
  X(proto, "__proto__") X(prototype, "prototype") X(return_word, "return") X(set, "set") X(static_word, "static")   \
  X(target, "target") X(this_word, "this") X(throw_word, "throw") X(undefined, "undefined") X(using_word, "using")  \
  X(value, "value") X(yield, "yield") X(default_export, "*default*") X(new_target, ".new_target")                   \
  X(active_function, ".function") X(home_object, ".home") X(field_initializer, ".fields") X(brand, ".brand")        \
  X(static_brand, ".static_brand") X(with_object, ".with") X(variable_object, ".variables")
// clang-format on

struct KnownNames {
#define HUNCH_FIELD(name, text) Atom* name = nullptr;
  HUNCH_KNOWN_NAMES(HUNCH_FIELD)
#undef HUNCH_FIELD
};

class AtomTable {
 public:
  AtomTable();

  static constexpr uint32_t extend_hash(uint32_t hash, char16_t c) { return hash * 31 + c; }

  Atom* intern(std::u16string_view text);
  Atom* intern(std::u16string_view text, uint32_t hash) {
    const size_t mask = buckets_.size() - 1;
    for (size_t index = first_bucket(hash);; index = (index + 1) & mask) {
      Atom* atom = buckets_[index];
      if (!atom) return add(text, hash, index);
      if (atom->hash == hash && atom->text == text) return atom;
    }
  }

  // The hidden variable for a private setter. The private name itself holds the getter.
  Atom* setter_name(const Atom* private_name) { return intern(u".set" + std::u16string(private_name->text)); }

  const KnownNames& names() const { return names_; }
  size_t bytes() const { return bytes_; }
  uint32_t new_visit() { return ++visit_count_; }

 private:
  size_t first_bucket(uint32_t hash) const { return ((hash * 0x9E3779B97F4A7C15) >> 32) & (buckets_.size() - 1); }
  Atom* add(std::u16string_view text, uint32_t hash, size_t bucket);
  void grow();

  Arena arena_;
  std::vector<Atom*> buckets_;
  size_t count_ = 0;
  size_t bytes_ = 0;
  uint32_t visit_count_ = 0;
  KnownNames names_;
};

}  // namespace hunch::syntax
