// runtime/regexp/regexp_state.h: what a realm keeps for regular expressions: the last match, cached shapes, and
// whether scripts have touched RegExp.prototype.
#pragma once

#include "runtime/regexp/matcher.h"
#include "runtime/regexp/regexp_object.h"
#include "runtime/work.h"

namespace hunch {

class RegExpState : public CustomCell {
 public:
  static RegExpState& of(Realm& realm) { return realm.state<RegExpState>(); }
  // Call when RegExp.prototype is complete, before any script runs.
  void record_originals(Realm& realm);

  // `value` if it is a RegExp whose `exec`, flags and `lastIndex` can be used without running or being seen by a
  // script.
  RegExpObject* as_pristine(Realm& realm, Value value) {
    if (!value.is_cell() || value.as_cell()->shape_id() != regexp_shape_id_) return nullptr;
    if (!validity_->holds()) recheck_prototype(realm);
    bool is_untouched = has_original_getters_ && exec_->value() == original_exec_ && match_->value() == original_match_;
    return is_untouched && value.as_object()->field(last_index_place).is_number() ? value.as<RegExpObject>() : nullptr;
  }
  RegExpObject* create_regexp(Realm& realm, RegExpPattern* pattern);
  Completion<uint64_t> last_index(Realm& realm, Object* regexp) {
    Value value = has_plain_shape(regexp) ? regexp->field(last_index_place) : Value::undefined();
    if (value.is_int32() && value.as_int32() >= 0) return value.as_int32();
    return convert_last_index(realm, regexp);
  }
  [[gnu::always_inline]] Completion<> set_last_index(Realm& realm, Object* regexp, uint64_t index) {
    Value value = Value::int32(static_cast<int32_t>(index));
    bool is_simple = index <= INT32_MAX && has_plain_shape(regexp) && !regexp_shape_->is_field_constant() &&
                     regexp_shape_->field_type().admit(value);
    if (!is_simple) return assign_last_index(realm, regexp, index);
    regexp->set_field(last_index_place, value);
    return {};
  }

  // On success, the match becomes the last match.
  [[gnu::always_inline]] Completion<bool> match(Realm& realm, RegExpPattern* pattern, String* subject,
                                                uint32_t position, regexp::Start start);

  // The last match.
  RegExpPattern* pattern() const { return pattern_; }
  String* subject() const { return subject_; }  // Null before the first match.
  uint32_t group_count() const { return pattern_ ? pattern_->program().group_count : 0; }
  bool has_group(uint32_t group) const { return start(group) >= 0; }
  int32_t start(uint32_t group = 0) const { return matcher_.captures()[2 * group]; }
  int32_t end(uint32_t group = 0) const { return matcher_.captures()[2 * group + 1]; }
  Value group(uint32_t group) const {
    return has_group(group) ? subject_->substring(start(group), end(group)) : Value();
  }
  // Of the groups that share the pattern's `name_index`th name, the one that took part, if any did.
  uint32_t group_named(size_t name_index) const;
  // The array that `exec` returns for it, and that array's `groups`.
  Array* make_result(Realm& realm);
  Value make_groups(Realm& realm, const ValueArray& by_group) const;

  void trace(Tracer& tracer);

  HeapField<String*> input;  // RegExp.input: the subject, unless a script has assigned something else.

 private:
  // In a plain RegExp.
  static constexpr FieldOffset last_index_place{.bytes = ValueArray::size_for(0), .is_in_object = false};

  static regexp::InterruptFlag stop_flag(Vm& vm) {
    return {&vm.interrupts, ~static_cast<uint32_t>(Interrupt::Service)};
  }
  void note_last_match(RegExpPattern* pattern, String* subject) {
    pattern_ = pattern;
    subject_ = subject;
    input.set(this, subject);
  }
  Completion<bool> match_slowly(Realm& realm, RegExpPattern* pattern, String* subject, uint32_t position,
                                regexp::Start start);
  Completion<bool> run_match(Realm& realm, RegExpPattern* pattern, String* subject, uint32_t position,
                             regexp::Start start);
  bool has_plain_shape(const Object* regexp) const { return regexp->shape_id() == regexp_shape_id_; }
  Completion<uint64_t> convert_last_index(Realm& realm, Object* regexp);
  Completion<> assign_last_index(Realm& realm, Object* regexp, uint64_t index);
  void recheck_prototype(Realm& realm);
  Array* make_indices(Realm& realm) const;

  HeapField<Shape*> regexp_shape_;  // Also describes `lastIndex`.
  ShapeId regexp_shape_id_{};
  HeapField<Shape*> result_shape_;  // Its last three fields are `index`, `input` and `groups`.

  HeapField<Assumption*> validity_;
  HeapField<PropertyCell*> exec_;
  HeapField<PropertyCell*> match_;
  HeapField<ValueArray*> original_getters_;
  Value original_exec_;
  Value original_match_;
  bool has_original_getters_ = false;

  regexp::Matcher matcher_;
  RegExpPattern* pattern_ = nullptr;
  String* subject_ = nullptr;
};

// Inline, as most matches are over in less time than a few calls take.
inline Completion<bool> RegExpState::match(Realm& realm, RegExpPattern* pattern, String* subject, uint32_t position,
                                           regexp::Start start) {
  Vm& vm = realm.vm;
  regexp::DirectCode code = pattern->direct_code[subject->is_wide()];
  if (code.entry && !vm.has_interrupt() && !work_observer_of(vm)) [[likely]] {
    const void* units = subject->visit([](auto characters) -> const void* { return characters.data(); });
    regexp::Outcome outcome = matcher_.match_directly(code, units, subject->length(), position, start, stop_flag(vm));
    if (outcome == regexp::Outcome::NoMatch) return false;
    if (outcome == regexp::Outcome::Match) {
      note_last_match(pattern, subject);
      return true;
    }
  }
  return match_slowly(realm, pattern, subject, position, start);
}

// The names of the flags' getters, in the order of regexp::Flag.
inline constexpr const char* regexp_flag_names[] = {"hasIndices", "global",  "ignoreCase",  "multiline",
                                                    "dotAll",     "unicode", "unicodeSets", "sticky"};

}  // namespace hunch
