// runtime/builtins/regexp_matching.cpp: the RegExp methods that run a pattern.
// Each follows the specification step by step, unless the RegExp is pristine: then no script could tell that it works
// straight from the captures, and makes no array for each match.
#include <algorithm>

#include "runtime/builtins/text.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/species.h"
#include "runtime/regexp/regexp_state.h"

namespace hunch {
namespace {

using regexp::Flag;
using regexp::Flags;
using regexp::Start;

constexpr const char* class_name = "RegExp.prototype";

// The flags that `letters` names, ignoring any other letter.
Flags flags_among(String* letters) {
  Flags flags;
  for (uint32_t position = 0; position < letters->length(); position++) {
    size_t index = regexp::flag_letters.find(letters->at(position));
    if (index != std::u16string_view::npos) flags.bits |= 1 << index;
  }
  return flags;
}

Start start_for(Flags flags) { return flags.has(Flag::Sticky) ? Start::Exactly : Start::OrLater; }

// One RegExp, or an object that acts as one, with the string that it is run on.
struct Search {
  [[gnu::always_inline]] static Completion<Search> begin(Realm& realm, const Arguments& arguments) {
    if (!arguments.receiver.is_object()) return throw_incompatible_receiver(realm, arguments, class_name);
    String* subject = TRY(to_string(realm, arguments[0]));
    return Search{&realm, &RegExpState::of(realm), arguments.receiver.as_object(), subject};
  }

  RegExpPattern* pristine_pattern() const {
    RegExpObject* pristine = state->as_pristine(*realm, regexp);
    return pristine ? pristine->pattern.get() : nullptr;
  }

  Completion<String*> flag_letters() const { return to_string(*realm, TRY(get(*realm, regexp, realm->names.flags))); }
  Completion<> set_last_index(uint64_t index) const { return state->set_last_index(*realm, regexp, index); }

  // AdvanceStringIndex.
  uint64_t after(uint64_t index, Flags flags) const {
    return index + (flags.reads_code_points() && index < subject->length()
                        ? code_unit_count(code_point_at(subject, index))
                        : 1);
  }

  // RegExpBuiltinExec, without making the result.
  [[gnu::always_inline]] Completion<bool> run_builtin() const {
    uint64_t index = TRY(state->last_index(*realm, regexp));
    RegExpPattern* pattern = static_cast<RegExpObject*>(regexp)->pattern;
    bool uses_last_index = pattern->flags.has(Flag::Global) || pattern->flags.has(Flag::Sticky);
    if (!uses_last_index) index = 0;
    bool found =
        index <= subject->length() && TRY(state->match(*realm, pattern, subject, index, start_for(pattern->flags)));
    if (uses_last_index) TRY(set_last_index(found ? state->end() : 0));
    return found;
  }

  [[gnu::always_inline]] Completion<Object*> exec_builtin() const {
    return TRY(run_builtin()) ? state->make_result(*realm) : nullptr;
  }

  // RegExpExec. Null if there is no match.
  Completion<Object*> exec() const {
    if (pristine_pattern()) return exec_builtin();
    TRY(realm->vm.poll_interrupts());
    Value method = TRY(get(*realm, regexp, realm->names.exec));
    if (!method.is_callable()) {
      if (regexp->kind() == CellKind::RegExp) return exec_builtin();
      return throw_type_error(*realm, describe_value(regexp) + " is not a RegExp and has no exec method");
    }
    Value result = TRY(call(*realm, method, regexp, {subject}));
    if (result.is_object() || result.is_null()) return result.is_null() ? nullptr : result.as_object();
    return throw_type_error(*realm, "A RegExp's exec method must return an object or null");
  }

  // The text of a match of a global search. After an empty one, moves `lastIndex` on.
  Completion<String*> step_past(Object* result, Flags flags) const {
    String* matched = TRY(to_string(*realm, TRY(get(*realm, result, PropertyKey::from_index(0)))));
    if (matched->length() == 0) TRY(set_last_index(after(TRY(state->last_index(*realm, regexp)), flags)));
    return matched;
  }

  // Calls `Completion<> visit()` for each match of a pristine global RegExp, while it is the last match.
  template <class Visit>
  Completion<> for_each_match(RegExpPattern* pattern, Visit visit) const {
    TRY(set_last_index(0));
    for (uint64_t index = 0; index <= subject->length();) {
      if (!TRY(state->match(*realm, pattern, subject, index, start_for(pattern->flags)))) break;
      index = state->end() == state->start() ? after(state->end(), pattern->flags) : state->end();
      TRY(visit());
    }
    return {};
  }

  Realm* realm;
  RegExpState* state;
  Object* regexp;
  String* subject;
};

Completion<Value> regexp_exec(Realm& realm, const Arguments& arguments) {
  TRY(receiver_as<RegExpObject>(realm, arguments, class_name));
  return Value::cell_or_null(TRY(TRY(Search::begin(realm, arguments)).exec_builtin()));
}

Completion<Value> regexp_test(Realm& realm, const Arguments& arguments) {
  Search search = TRY(Search::begin(realm, arguments));
  return Value::boolean(search.pristine_pattern() ? TRY(search.run_builtin()) : TRY(search.exec()) != nullptr);
}

Completion<Value> regexp_match(Realm& realm, const Arguments& arguments) {
  Search search = TRY(Search::begin(realm, arguments));
  RegExpPattern* pattern = search.pristine_pattern();
  Flags flags = pattern ? pattern->flags : flags_among(TRY(search.flag_letters()));
  if (!flags.has(Flag::Global)) return Value::cell_or_null(TRY(search.exec()));
  Array* matches = realm.make_array();
  if (pattern) {
    TRY(search.for_each_match(pattern, [&]() -> Completion<> {
      matches->push(search.state->group(0));
      return {};
    }));
  } else {
    TRY(search.set_last_index(0));
    while (Object* result = TRY(search.exec())) matches->push(TRY(search.step_past(result, flags)));
  }
  return matches->length() == 0 ? Value::null() : matches;
}

Completion<Value> regexp_search(Realm& realm, const Arguments& arguments) {
  Search search = TRY(Search::begin(realm, arguments));
  if (RegExpPattern* pattern = search.pristine_pattern()) {
    bool found = TRY(search.state->match(realm, pattern, search.subject, 0, start_for(pattern->flags)));
    return Value::int32(found ? search.state->start() : not_found);
  }
  Value previous = TRY(get(realm, search.regexp, realm.names.lastIndex));
  if (!same_value(previous, Value::int32(0))) TRY(search.set_last_index(0));
  Object* result = TRY(search.exec());
  Value current = TRY(get(realm, search.regexp, realm.names.lastIndex));
  if (!same_value(current, previous)) TRY(set_or_throw(realm, search.regexp, realm.names.lastIndex, previous));
  return result ? get(realm, result, realm.names.index) : Value::int32(not_found);
}

class LastMatchSubstitution final : public Substitution {
 public:
  explicit LastMatchSubstitution(const RegExpState& last)
      : Substitution(last.subject(), last.start(), last.end()), last_(last) {}

 private:
  uint32_t last_group() const override { return last_.group_count() - 1; }
  void append_group(uint32_t group, StringBuilder& result) override {
    if (last_.has_group(group)) result.append(last_.subject(), last_.start(group), last_.end(group));
  }
  bool has_names() const override { return !last_.pattern()->group_keys().empty(); }
  Completion<> append_named(Realm&, PropertyKey name, StringBuilder& result) override {
    std::span<const PropertyKey> keys = last_.pattern()->group_keys();
    if (auto key = std::ranges::find(keys, name); key != keys.end())
      append_group(last_.group_named(key - keys.begin()), result);
    return {};
  }

  const RegExpState& last_;
};

class ResultSubstitution final : public Substitution {
 public:
  ResultSubstitution(String* subject, uint32_t start, uint32_t end, std::span<const Value> groups, Object* named)
      : Substitution(subject, start, end), groups_(groups), named_(named) {}

 private:
  uint32_t last_group() const override { return groups_.size() - 1; }
  void append_group(uint32_t group, StringBuilder& result) override {
    if (groups_[group].is_string()) result.append(groups_[group].as_string());
  }
  bool has_names() const override { return named_ != nullptr; }
  Completion<> append_named(Realm& realm, PropertyKey name, StringBuilder& result) override {
    Value value = TRY(get(realm, named_, name));
    if (!value.is_undefined()) result.append(TRY(to_string(realm, value)));
    return {};
  }

  std::span<const Value> groups_;
  Object* named_;
};

Completion<String*> call_replacer(Realm& realm, Value replacer, const RegExpState& last) {
  uint32_t count = last.group_count();
  constexpr uint32_t most_groups_on_stack = 8;
  if (count <= most_groups_on_stack && last.pattern()->group_keys().empty()) {
    std::array<Value, most_groups_on_stack + 2> values;
    for (uint32_t group = 0; group < count; group++) values[group] = last.group(group);
    values[count] = Value::int32(last.start());
    values[count + 1] = last.subject();
    return to_string(realm, TRY(call(realm, replacer, Value::undefined(), std::span(values).first(count + 2))));
  }
  ValueArray* values = ValueArray::create(realm.heap, count + 3);
  for (uint32_t group = 0; group < count; group++) values->set(group, last.group(group));
  values->set(count, Value::int32(last.start()));
  values->set(count + 1, last.subject());
  Value named = last.make_groups(realm, *values);
  values->set(count + 2, named);
  std::span<const Value> passed = values->values().first(count + (named.is_undefined() ? 2 : 3));
  return to_string(realm, TRY(call(realm, replacer, Value::undefined(), passed)));
}

// In both of these, `replacement` is a function or a string.
Completion<Value> replace_pristine(Realm& realm, const Search& search, RegExpPattern* pattern, Value replacement) {
  StringBuilder text(realm.vm);
  int32_t copied = not_found;
  std::optional<bool> is_plain_text;  // Most searches find nothing, and need not know.
  auto replace_last_match = [&]() -> Completion<> {
    const RegExpState& last = *search.state;
    text.append(search.subject, std::max(copied, 0), last.start());
    copied = last.end();
    if (!replacement.is_string()) {
      text.append(TRY(call_replacer(realm, replacement, last)));
      return {};
    }
    if (!is_plain_text) is_plain_text = !Substitution::may_have_references(replacement.as_string());
    if (!*is_plain_text) return LastMatchSubstitution(last).expand(realm, replacement.as_string(), text);
    text.append(replacement.as_string());
    return {};
  };
  if (pattern->flags.has(Flag::Global)) {
    TRY(search.for_each_match(pattern, replace_last_match));
  } else if (TRY(search.run_builtin())) {
    TRY(replace_last_match());
  }
  if (copied == not_found) return search.subject;
  text.append(search.subject, copied, search.subject->length());
  return text.finish(realm);
}

// Appends the text up to one of `exec`'s results and its replacement, unless that result lies before `copied`.
Completion<> replace_result(Realm& realm, String* subject, Object* result, Value replacement, uint64_t& copied,
                            StringBuilder& text) {
  uint64_t count = TRY(length_of_array_like(realm, result));
  String* matched = TRY(to_string(realm, TRY(get(realm, result, PropertyKey::from_index(0)))));
  double index = TRY(to_integer_or_infinity(realm, TRY(get(realm, result, realm.names.index))));
  auto start = static_cast<uint32_t>(std::clamp<double>(index, 0, subject->length()));
  RootedVector<Value> groups(realm.heap);
  groups.push_back(matched);
  for (uint32_t group = 1; group < count; group++) {
    if (group > max_arguments) return throw_range_error(realm, "Too many captures");
    Value value = TRY(get(realm, result, PropertyKey::from_index(group)));
    groups.push_back(value.is_undefined() ? value : TRY(to_string(realm, value)));
  }
  Value named = TRY(get(realm, result, realm.names.groups));
  StringBuilder discarded(realm.vm);
  StringBuilder& target = start >= copied ? text : discarded;
  if (start >= copied) {
    text.append(subject, copied, start);
    copied = start + matched->length();
  }
  if (replacement.is_string()) {
    Object* names = named.is_undefined() ? nullptr : TRY(to_object(realm, named));
    uint32_t end = std::min(start + matched->length(), subject->length());
    return ResultSubstitution(subject, start, end, groups, names).expand(realm, replacement.as_string(), target);
  }
  groups.insert(groups.end(), {Value::int32(start), subject});
  if (!named.is_undefined()) groups.push_back(named);
  target.append(TRY(to_string(realm, TRY(call(realm, replacement, Value::undefined(), groups)))));
  return {};
}

Completion<Value> regexp_replace(Realm& realm, const Arguments& arguments) {
  Search search = TRY(Search::begin(realm, arguments));
  Value replacement = arguments[1].is_callable() ? arguments[1] : TRY(to_string(realm, arguments[1]));
  if (RegExpPattern* pattern = search.pristine_pattern()) return replace_pristine(realm, search, pattern, replacement);
  Flags flags = flags_among(TRY(search.flag_letters()));
  if (flags.has(Flag::Global)) TRY(search.set_last_index(0));
  Array* results = realm.make_array();
  while (Object* result = TRY(search.exec())) {
    results->push(result);
    if (!flags.has(Flag::Global)) break;
    TRY(search.step_past(result, flags));
  }
  StringBuilder text(realm.vm);
  uint64_t copied = 0;
  for (uint32_t index = 0; index < results->length(); index++) {
    Object* result = results->find_own(PropertyKey::from_index(index)).value.as_object();
    TRY(replace_result(realm, search.subject, result, replacement, copied, text));
  }
  if (copied < search.subject->length()) text.append(search.subject, copied, search.subject->length());
  return text.finish(realm);
}

// Searching onwards finds the same separators as the specification's sticky match at every position.
Completion<Value> split_pristine(Realm& realm, const Search& search, RegExpPattern* pattern, uint32_t limit) {
  RegExpState& last = *search.state;
  uint32_t length = search.subject->length();
  Array* parts = realm.make_array();
  if (limit == 0 || (length == 0 && TRY(last.match(realm, pattern, search.subject, 0, Start::Exactly)))) return parts;
  uint32_t start = 0;
  for (uint32_t position = 0; position < length;) {
    if (!TRY(last.match(realm, pattern, search.subject, position, Start::OrLater))) break;
    if (static_cast<uint32_t>(last.start()) == length) break;
    if (static_cast<uint32_t>(last.end()) == start) {
      position = search.after(position, pattern->flags);
      continue;
    }
    for (uint32_t group = 0; group < last.group_count(); group++) {
      parts->push(group == 0 ? search.subject->substring(start, last.start()) : last.group(group));
      if (parts->length() == limit) return parts;
    }
    position = start = last.end();
  }
  parts->push(search.subject->substring(start, length));
  return parts;
}

Completion<Value> split_by_exec(Realm& realm, const Search& search, Flags flags, uint32_t limit) {
  uint32_t length = search.subject->length();
  Array* parts = realm.make_array();
  if (limit == 0 || (length == 0 && TRY(search.exec()))) return parts;
  uint32_t start = 0;
  for (uint32_t position = 0; position < length;) {
    TRY(search.set_last_index(position));
    Object* result = TRY(search.exec());
    uint32_t end = result ? std::min<uint64_t>(TRY(search.state->last_index(realm, search.regexp)), length) : start;
    if (end == start) {
      position = search.after(position, flags);
      continue;
    }
    parts->push(search.subject->substring(start, position));
    if (parts->length() == limit) return parts;
    uint64_t count = TRY(length_of_array_like(realm, result));
    for (uint32_t group = 1; group < count; group++) {
      TRY(realm.vm.poll_interrupts());
      parts->push(TRY(get(realm, result, PropertyKey::from_index(group))));
      if (parts->length() == limit) return parts;
    }
    position = start = end;
  }
  parts->push(search.subject->substring(start, length));
  return parts;
}

Completion<Value> regexp_split(Realm& realm, const Arguments& arguments) {
  Search search = TRY(Search::begin(realm, arguments));
  auto read_limit = [&] { return arguments[1].is_undefined() ? UINT32_MAX : to_uint32(realm, arguments[1]); };
  auto& species = realm.state<SpeciesCells<Builtin::RegExp, Builtin::RegExpPrototype>>();
  RegExpPattern* pattern = search.pristine_pattern();
  if (pattern && species.are_untouched(realm) && !arguments[1].is_object())
    return split_pristine(realm, search, pattern, TRY(read_limit()));
  Object* constructor = TRY(species_constructor(realm, search.regexp, Builtin::RegExp));
  String* letters = TRY(search.flag_letters());
  Flags flags = flags_among(letters);
  if (!flags.has(Flag::Sticky)) letters = TRY(concat_strings(realm, letters, realm.vm.latin1_strings['y']));
  search.regexp = TRY(construct(realm, constructor, {search.regexp, letters}));
  return split_by_exec(realm, search, flags, TRY(read_limit()));
}

struct MatchIterator : CustomObject {
  MatchIterator(Shape* shape, Object* regexp, String* subject, Flags flags)
      : CustomObject(shape), regexp(regexp), subject(subject), flags(flags) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit_all(regexp, subject);
  }

  Object* const regexp;
  String* const subject;
  const Flags flags;
  bool is_done = false;
};

Completion<Value> regexp_match_all(Realm& realm, const Arguments& arguments) {
  Search search = TRY(Search::begin(realm, arguments));
  Object* constructor = TRY(species_constructor(realm, search.regexp, Builtin::RegExp));
  String* letters = TRY(search.flag_letters());
  Object* copy = TRY(construct(realm, constructor, {search.regexp, letters}));
  TRY(search.state->set_last_index(realm, copy, TRY(search.state->last_index(realm, search.regexp))));
  return realm.make<MatchIterator>(realm.builtin(Builtin::RegExpStringIteratorPrototype), copy, search.subject,
                                   flags_among(letters));
}

Completion<Value> match_iterator_next(Realm& realm, const Arguments& arguments) {
  MatchIterator* iterator = TRY(receiver_as<MatchIterator>(realm, arguments, "%RegExpStringIteratorPrototype%"));
  Search search{&realm, &RegExpState::of(realm), iterator->regexp, iterator->subject};
  Object* result = iterator->is_done ? nullptr : TRY(search.exec());
  iterator->is_done = !result || !iterator->flags.has(Flag::Global);
  if (!iterator->is_done) TRY(search.step_past(result, iterator->flags));
  return realm.make_iterator_result(Value::cell_or_undefined(result), !result);
}

}  // namespace

void define_regexp_matching_methods(Realm& realm, Object* prototype) {
  realm.set_builtin(Builtin::RegExpExec, define_method(realm, prototype, {"exec", 1, regexp_exec}));
  define_methods(realm, prototype,
                 {{"test", 1, regexp_test},
                  {realm.symbols.match, 1, regexp_match},
                  {realm.symbols.matchAll, 1, regexp_match_all},
                  {realm.symbols.replace, 2, regexp_replace},
                  {realm.symbols.search, 1, regexp_search},
                  {realm.symbols.split, 2, regexp_split}});
  Object* iterator = create_prototype(realm, Builtin::RegExpStringIteratorPrototype, Builtin::IteratorPrototype);
  define_method(realm, iterator, {"next", 0, match_iterator_next});
  define_to_string_tag(realm, iterator, "RegExp String Iterator");
}

}  // namespace hunch
