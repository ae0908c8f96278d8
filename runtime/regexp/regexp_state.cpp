// runtime/regexp/regexp_state.cpp: runs matches for a realm, and turns their captures into objects.
#include "runtime/regexp/regexp_state.h"

#include "runtime/limits.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

constexpr uint32_t getter_count = std::size(regexp_flag_names) + 1;

Value find_getter(Realm& realm, uint32_t index) {
  PropertyKey key = index == 0 ? realm.names.flags : realm.key(regexp_flag_names[index - 1]);
  Accessor* accessor = realm.builtin(Builtin::RegExpPrototype)->find_own(key).accessor();
  return accessor ? accessor->getter : Value::undefined();
}

}  // namespace

void RegExpState::record_originals(Realm& realm) {
  matcher_.has_room_for = [&vm = realm.vm](size_t bytes) { return reserve_memory(vm, bytes); };
  Object* prototype = realm.builtin(Builtin::RegExpPrototype);
  original_exec_ = prototype->find_own(realm.names.exec).value;
  original_match_ = prototype->find_own(realm.symbols.match).value;
  write_barrier();
  original_getters_.set(this, ValueArray::create(realm.heap, getter_count));
  for (uint32_t index = 0; index < getter_count; index++) original_getters_->set(index, find_getter(realm, index));
  recheck_prototype(realm);

  Shape* root = Shape::root(realm.vm, prototype, {.kind = CellKind::RegExp});
  regexp_shape_.set(this, root->with_property(realm.names.lastIndex, {Attributes::writable}));
  regexp_shape_id_ = regexp_shape_->id();
  HUNCH_CHECK(!regexp_shape_->offset().is_in_object && regexp_shape_->offset().bytes == last_index_place.bytes);
  Shape* shape = realm.array_shape(ElementsKind::PackedAny);
  for (PropertyKey key : {realm.names.index, realm.names.input, realm.names.groups}) {
    shape = shape->with_property(key, Attributes::all());
  }
  result_shape_.set(this, shape);
}

// Adding a method to a prototype breaks its validity too, and should not cost the fast paths.
void RegExpState::recheck_prototype(Realm& realm) {
  Object* prototype = realm.builtin(Builtin::RegExpPrototype);
  validity_.set(this, prototype->chain_validity());
  exec_.set(this, prototype->find_cell(realm.names.exec));
  match_.set(this, prototype->find_cell(realm.symbols.match));
  has_original_getters_ = exec_ && match_;
  for (uint32_t index = 0; index < getter_count; index++) {
    has_original_getters_ &= find_getter(realm, index) == original_getters_->at(index);
  }
}

RegExpObject* RegExpState::create_regexp(Realm& realm, RegExpPattern* pattern) {
  auto* regexp = realm.heap.make<RegExpObject>(regexp_shape_->parent(), pattern);
  Value last_index[] = {regexp_shape_->admit(Value::int32(0))};
  regexp->adopt_slots(regexp_shape_, ValueArray::create(realm.heap, last_index, 1));
  return regexp;
}

Completion<uint64_t> RegExpState::convert_last_index(Realm& realm, Object* regexp) {
  return to_length(realm, TRY(get(realm, regexp, realm.names.lastIndex)));
}

Completion<> RegExpState::assign_last_index(Realm& realm, Object* regexp, uint64_t index) {
  Value value = Value::integer(index);
  if (regexp->shape_id() != regexp_shape_->id()) return set_or_throw(realm, regexp, realm.names.lastIndex, value);
  regexp_shape_->note_field_overwritten();
  regexp->initialize_field(regexp_shape_, value);
  return {};
}

Completion<bool> RegExpState::match_slowly(Realm& realm, RegExpPattern* pattern, String* subject, uint32_t position,
                                           regexp::Start start) {
  WorkObserver* observer = work_observer_of(realm.vm);
  if (!observer) [[likely]]
    return run_match(realm, pattern, subject, position, start);
  const WorkObserver::Match attempt{*pattern, *subject, position, start == regexp::Start::Exactly};
  observer->begin_match(attempt);
  Completion<bool> has_matched = run_match(realm, pattern, subject, position, start);
  observer->end_match(attempt, !has_matched.is_throw() && has_matched.value() ? end() : subject->length());
  return has_matched;
}

Completion<bool> RegExpState::run_match(Realm& realm, RegExpPattern* pattern, String* subject, uint32_t position,
                                        regexp::Start start) {
  const regexp::Program& program = *TRY(pattern->compiled(realm));
  regexp::InterruptFlag interrupt = stop_flag(realm.vm);
  regexp::MachineSearch machine_code = pattern->machine_code(subject->is_wide());
  regexp::Outcome outcome;
  do {
    TRY(realm.vm.poll_interrupts());
    outcome = subject->is_wide() ? matcher_.match(program, subject->utf16(), position, start, interrupt, machine_code)
                                 : matcher_.match(program, subject->latin1(), position, start, interrupt, machine_code);
  } while (outcome == regexp::Outcome::Interrupted);
  bool reads_pairs = subject->is_wide() && program.flags.reads_code_points();
  if (!reads_pairs) pattern->direct_code[subject->is_wide()] = {machine_code, program.register_count};
  if (!machine_code) {
    const regexp::SearchPlan& plan = program.search;
    bool has_searched =
        start == regexp::Start::OrLater && !plan.anchored && plan.longest_ending_match == regexp::unbounded;
    uint32_t end = outcome == regexp::Outcome::Match ? matcher_.captures()[1] : has_searched ? subject->length() : 0;
    pattern->warm_up(subject->is_wide(), std::max(end, position) - position);
  }
  if (outcome == regexp::Outcome::NoMatch) return false;
  if (outcome == regexp::Outcome::StackExhausted) {
    TRY(realm.vm.poll_interrupts());
    return throw_range_error(realm, "Regular expression backtracks too deeply");
  }
  note_last_match(pattern, subject);
  return true;
}

uint32_t RegExpState::group_named(size_t name_index) const {
  const std::vector<uint32_t>& groups = pattern_->program().names[name_index].groups;
  for (uint32_t group : groups) {
    if (has_group(group)) return group;
  }
  return groups[0];
}

Value RegExpState::make_groups(Realm& realm, const ValueArray& by_group) const {
  std::span<const PropertyKey> keys = pattern_->group_keys();
  if (keys.empty()) return Value::undefined();
  Object* groups = realm.make_object(nullptr);
  for (size_t index = 0; index < keys.size(); index++) groups->put_own(keys[index], by_group.at(group_named(index)));
  return groups;
}

Array* RegExpState::make_indices(Realm& realm) const {
  ValueArray* pairs = ValueArray::create(realm.heap, group_count());
  for (uint32_t index = 0; index < group_count(); index++) {
    Value bounds[] = {Value::int32(start(index)), Value::int32(end(index))};
    pairs->set(index, has_group(index) ? realm.make_array(bounds) : Value::undefined());
  }
  Array* indices = realm.heap.make<Array>(realm.array_shape(ElementsKind::PackedAny), pairs, group_count());
  indices->put_own(realm.names.groups, make_groups(realm, *pairs));
  return indices;
}

Array* RegExpState::make_result(Realm& realm) {
  ValueArray* texts = ValueArray::create(realm.heap, group_count());
  for (uint32_t index = 0; index < group_count(); index++) texts->set(index, group(index));
  Value groups = pattern_->group_keys().empty() ? Value::undefined() : make_groups(realm, *texts);
  Array* result = realm.heap.make<Array>(realm.array_shape(ElementsKind::PackedAny), texts, group_count());
  Shape* input_field = result_shape_->parent();
  Value fields[] = {input_field->parent()->admit(Value::int32(start())), input_field->admit(subject_),
                    result_shape_->admit(groups)};
  result->adopt_slots(result_shape_, ValueArray::create(realm.heap, fields, std::size(fields)));
  if (pattern_->flags.has(regexp::Flag::HasIndices)) result->put_own(realm.names.indices, make_indices(realm));
  return result;
}

void RegExpState::trace(Tracer& tracer) {
  tracer.visit_all(input, regexp_shape_, result_shape_, validity_, exec_, match_, original_getters_, original_exec_,
                   original_match_, pattern_, subject_);
}

}  // namespace hunch
