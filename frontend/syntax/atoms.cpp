#include "frontend/syntax/atoms.h"

#include <utility>

namespace hunch::syntax {

AtomTable::AtomTable() : buckets_(256) {
  auto add_keyword = [&](std::u16string_view text, TokenType token) {
    Atom* atom = intern(text);
    atom->token = token;
    atom->reserved = Reserved::Always;
  };
#define HUNCH_KEYWORD(name, text) add_keyword(u"" text, TokenType::name);
  HUNCH_KEYWORDS(HUNCH_KEYWORD)
#undef HUNCH_KEYWORD
#define HUNCH_NAME(name, text) names_.name = intern(u"" text);
  HUNCH_KNOWN_NAMES(HUNCH_NAME)
#undef HUNCH_NAME
  for (auto* word : {u"implements", u"interface", u"let", u"package", u"private", u"protected", u"public", u"static"}) {
    intern(word)->reserved = Reserved::InStrictCode;
  }
  names_.yield->reserved = Reserved::Yield;
  names_.await->reserved = Reserved::Await;
  names_.eval->reserved = names_.arguments->reserved = Reserved::AsStrictTarget;
}

Atom* AtomTable::intern(std::u16string_view text) {
  uint32_t hash = 0;
  for (char16_t c : text) hash = extend_hash(hash, c);
  return intern(text, hash);
}

Atom* AtomTable::add(std::u16string_view text, uint32_t hash, size_t bucket) {
  Atom* atom = arena_.make<Atom>();
  atom->text = {arena_.copy(text.data(), text.size()).data(), text.size()};
  atom->hash = hash;
  buckets_[bucket] = atom;
  bytes_ += sizeof(Atom) + text.size() * sizeof(char16_t);
  if (++count_ * 2 > buckets_.size()) grow();
  return atom;
}

void AtomTable::grow() {
  for (Atom* atom : std::exchange(buckets_, std::vector<Atom*>(buckets_.size() * 2))) {
    if (!atom) continue;
    size_t index = first_bucket(atom->hash);
    while (buckets_[index]) index = (index + 1) & (buckets_.size() - 1);
    buckets_[index] = atom;
  }
}

}  // namespace hunch::syntax
