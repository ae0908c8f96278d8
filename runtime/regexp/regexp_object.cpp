// runtime/regexp/regexp_object.cpp: makes RegExp objects, and finds or compiles their patterns.
#include "runtime/regexp/regexp_object.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "runtime/limits.h"
#include "runtime/operations/errors.h"
#include "runtime/regexp/compiler.h"
#include "runtime/regexp/regexp_state.h"
#include "runtime/target.h"

namespace hunch {
namespace {

// Keyed by the interned source and the flags. It starts afresh when full, so generated patterns cannot pile up.
struct PatternCache : CustomCell {
  static constexpr size_t capacity = 2048;
  static uint64_t key_of(String* source, regexp::Flags flags) {
    return reinterpret_cast<uint64_t>(source) << 8 | flags.bits;
  }
  void trace(Tracer& tracer) {
    for (const auto& entry : patterns) tracer.visit(entry.second);
  }
  boost::unordered_flat_map<uint64_t, RegExpPattern*> patterns;
};

std::u16string letters_of(regexp::Flags flags) {
  std::u16string letters;
  for (size_t index = 0; index < regexp::flag_letters.size(); index++) {
    if (flags.has(static_cast<regexp::Flag>(index))) letters += regexp::flag_letters[index];
  }
  return letters;
}

}  // namespace

RegExpPattern* RegExpPattern::find(Vm& vm, String* interned_source, regexp::Flags flags) {
  const auto& patterns = vm.state<PatternCache>().patterns;
  auto found = patterns.find(PatternCache::key_of(interned_source, flags));
  return found == patterns.end() ? nullptr : found->second;
}

Completion<RegExpPattern*> RegExpPattern::get(Realm& realm, String* source, regexp::Flags flags) {
  if (!source->is_interned()) source = realm.vm.interned.intern(source);
  if (RegExpPattern* cached = find(realm.vm, source, flags)) return cached;
  if (auto error = check_regexp_syntax(source->to_utf16(), letters_of(flags), realm.vm.native_stack_limit)) {
    return throw_syntax_error(realm, *error);
  }
  auto* pattern = realm.heap.make<RegExpPattern>(source, flags);
  auto& cache = realm.vm.state<PatternCache>();
  if (cache.patterns.size() == PatternCache::capacity) cache.patterns.clear();
  cache.patterns.emplace(PatternCache::key_of(source, flags), pattern);
  cache.write_barrier();
  return pattern;
}

RegExpPattern::~RegExpPattern() { heap().remove_external(program_bytes_); }

Completion<const regexp::Program*> RegExpPattern::compile(Realm& realm) {
  auto may_go_on = [&](size_t bytes) { return !is_told_to_stop(realm.vm) && reserve_memory(realm.vm, bytes); };
  auto result = regexp::compile(source->to_utf16(), flags, realm.vm.native_stack_limit, may_go_on);
  if (is_told_to_stop(realm.vm)) TRY(realm.vm.poll_interrupts());
  // The syntax has been checked, so only the stack can have run out.
  if (std::holds_alternative<regexp::SyntaxError>(result)) return throw_stack_overflow(realm);
  program_ = std::make_shared<regexp::Program>(std::move(std::get<regexp::Program>(result)));
  program_bytes_ = sizeof(regexp::Program) + program_->classes.size() * sizeof(regexp::CharacterClass) +
                   program_->instructions.size() * (sizeof(regexp::Instruction) + sizeof(regexp::Filter));
  for (const regexp::CharacterClass& used : program_->classes)
    program_bytes_ += used.set.ranges().size() * sizeof(regexp::CharacterRange);
  realm.heap.add_external(program_bytes_);
  for (const regexp::GroupName& name : program_->names) {
    group_keys_.push_back(PropertyKey::from_string(String::from_utf16(realm.vm, name.name)));
    write_barrier();
  }
  // Translating costs about as much as matching this many units does, and more for each instruction.
  constexpr int64_t units_per_translation = 100'000;
  constexpr int64_t units_per_instruction = 10'000;
  constexpr int64_t units_when_eager = 40;
  const regexp::Translator* translator = realm.vm.state<RegExpTier>().translator;
  size_t size = program_->instructions.size() + program_->literals.size();
  int64_t budget =
      translator && translator->is_eager ? units_when_eager : units_per_translation + units_per_instruction * size;
  budgets_[0] = budgets_[1] = translator && size <= regexp::Translation::most_instructions ? budget : INT64_MAX;
  return program_.get();
}

void RegExpPattern::become_hot(bool is_wide) {
  budgets_[is_wide] = INT64_MAX;
  translations_[is_wide] = std::make_shared<regexp::Translation>(program_, is_wide);
  vm().state<RegExpTier>().translator->translate(translations_[is_wide]);
}

void RegExpPattern::install_if_ready(bool is_wide) {
  entries_[is_wide] = translations_[is_wide]->entry.load(std::memory_order_acquire);
  if (entries_[is_wide]) target::notice_published_code();
}

void RegExpPattern::trace(Tracer& tracer) {
  tracer.visit(source);
  for (PropertyKey key : group_keys_) key.trace(tracer);
}

RegExpObject* RegExpObject::create(Realm& realm, RegExpPattern* pattern, Object* prototype) {
  if (!prototype || prototype == realm.builtin(Builtin::RegExpPrototype)) {
    return RegExpState::of(realm).create_regexp(realm, pattern);
  }
  auto* regexp = realm.make<RegExpObject>(prototype, pattern);
  regexp->put_own(realm.names.lastIndex, Value::int32(0), {Attributes::writable});
  return regexp;
}

Completion<regexp::Flags> parse_regexp_flags(Realm& realm, String* letters) {
  char16_t units[regexp::flag_letters.size()];
  if (letters->length() <= std::size(units)) {
    for (uint32_t index = 0; index < letters->length(); index++) units[index] = letters->at(index);
    if (std::optional<regexp::Flags> flags = regexp::Flags::parse({units, letters->length()})) return *flags;
  }
  return throw_syntax_error(realm, "Invalid flags supplied to RegExp constructor '" + letters->to_utf8() + "'");
}

Completion<Object*> create_regexp(Realm& realm, String* source, String* flags) {
  regexp::Flags parsed = TRY(parse_regexp_flags(realm, flags));
  return RegExpObject::create(realm, TRY(RegExpPattern::get(realm, source, parsed)));
}

}  // namespace hunch
