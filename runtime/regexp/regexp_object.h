// runtime/regexp/regexp_object.h: a RegExp, and the compiled pattern that all with the same text and flags share.
// Invariant: `lastIndex` is a RegExp's first property, and cannot be deleted.
#pragma once

#include "frontend/regexp/flags.h"
#include "runtime/realm.h"

namespace hunch {
namespace regexp {
struct Program;
}

class RegExpPattern : public CustomCell {
 public:
  // From the VM's cache if it is there. Throws a SyntaxError.
  static Completion<RegExpPattern*> get(Realm& realm, String* source, regexp::Flags flags);
  RegExpPattern(String* source, regexp::Flags flags) : source(source), flags(flags) {}
  ~RegExpPattern();

  // Many literals are never run, so a pattern is compiled at its first match.
  Completion<const regexp::Program*> compiled(Realm& realm) { return program_ ? program_ : compile(realm); }
  const regexp::Program& program() const { return *program_; }
  // The keys for `program().names`.
  std::span<const PropertyKey> group_keys() const { return group_keys_; }
  void trace(Tracer& tracer);

  String* const source;
  const regexp::Flags flags;

 private:
  Completion<const regexp::Program*> compile(Realm& realm);

  const regexp::Program* program_ = nullptr;
  size_t program_bytes_ = 0;
  std::vector<PropertyKey> group_keys_;
};

struct RegExpObject : Object {
  static constexpr CellKind cell_kind = CellKind::RegExp;
  // `prototype` defaults to RegExp.prototype.
  static RegExpObject* create(Realm& realm, RegExpPattern* pattern, Object* prototype = nullptr);
  RegExpObject(Shape* shape, RegExpPattern* pattern) : Object(shape), pattern(pattern) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(pattern);
  }

  HeapField<RegExpPattern*> pattern;
};

Completion<regexp::Flags> parse_regexp_flags(Realm& realm, String* letters);
// What a literal evaluates to.
Completion<Object*> create_regexp(Realm& realm, String* source, String* flags);

}  // namespace hunch
