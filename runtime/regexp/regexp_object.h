// runtime/regexp/regexp_object.h: a RegExp, and the compiled pattern that all with the same text and flags share.
// Invariant: `lastIndex` is a RegExp's first property, and cannot be deleted.
#pragma once

#include "frontend/regexp/flags.h"
#include "runtime/realm.h"
#include "runtime/regexp/translation.h"

namespace hunch {
// Whoever turns this VM's hot patterns into machine code, if anyone does.
struct RegExpTier : CustomCell {
  regexp::Translator* translator = nullptr;
};

class RegExpPattern : public CustomCell {
 public:
  // From the VM's cache if it is there. Throws a SyntaxError.
  static Completion<RegExpPattern*> get(Realm& realm, String* source, regexp::Flags flags);
  static RegExpPattern* find(Vm& vm, String* interned_source, regexp::Flags flags);  // Null unless it is cached.
  RegExpPattern(String* source, regexp::Flags flags) : source(source), flags(flags) {}
  ~RegExpPattern();

  // Many literals are never run, so a pattern is compiled at its first match.
  Completion<const regexp::Program*> compiled(Realm& realm) { return program_ ? program_.get() : compile(realm); }
  bool is_compiled() const { return program_ != nullptr; }
  const regexp::Program& program() const { return *program_; }
  // Null until the pattern has been hot on subjects of that width, and its translation is ready.
  regexp::MachineSearch machine_code(bool is_wide) {
    if (!entries_[is_wide] && translations_[is_wide]) install_if_ready(is_wide);
    return entries_[is_wide];
  }
  // The same, if it has been found fit for `Matcher::match_directly`.
  regexp::DirectCode direct_code[2];
  // Counts a match without machine code, which went through that many code units.
  void warm_up(bool is_wide, uint32_t units) {
    constexpr uint32_t units_per_start = 12;  // What starting a match costs.
    if ((budgets_[is_wide] -= units + units_per_start) < 0) become_hot(is_wide);
  }
  // The keys for `program().names`.
  std::span<const PropertyKey> group_keys() const { return group_keys_; }
  void trace(Tracer& tracer);

  String* const source;
  const regexp::Flags flags;

 private:
  Completion<const regexp::Program*> compile(Realm& realm);

  void become_hot(bool is_wide);
  void install_if_ready(bool is_wide);

  std::shared_ptr<const regexp::Program> program_;
  std::shared_ptr<regexp::Translation> translations_[2];  // For Latin-1, and for UTF-16.
  regexp::MachineSearch entries_[2] = {};
  int64_t budgets_[2] = {};  // In code units.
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
