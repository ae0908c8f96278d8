#include "engine/api/classes.h"

#include <cxxabi.h>

#include "engine/api/core.h"

namespace hunch::v1::detail {
namespace {

// The collector cannot see how much a host's object weighs, so each counts for this much. Otherwise millions of dead
// ones could wait for a collection.
constexpr size_t assumed_object_bytes = 256;

Identity identity_of(const ClassRecord& record, void* object) {
  const ClassRecord& topmost = record.topmost();
  return {record.cast_to(topmost, object), &topmost};
}

bool have_same_owner(const std::shared_ptr<void>& one, const std::shared_ptr<void>& other) {
  return !one.owner_before(other) && !other.owner_before(one);
}

bool holds_values(const ClassRecord& record) {
  return !record.held_values.empty() || (record.base && holds_values(*record.base));
}

void name_as_holder(const Instance& wrapper, std::span<const Value> values) {
  constexpr long engine_and_one_value = 2;
  for (const Value& value : values) {
    const std::shared_ptr<Root>& root = Core::root_of(value);
    bool is_only_copy = root.use_count() == engine_and_one_value;
    if (is_only_copy && root->core == &wrapper.core && root->value.is_cell()) root->holder = &wrapper;
  }
}

}  // namespace

bool ClassRecord::derives_from(const ClassRecord& other) const {
  return this == &other || (base && base->derives_from(other));
}

void* ClassRecord::cast_to(const ClassRecord& ancestor, void* object) const {
  return this == &ancestor ? object : base->cast_to(ancestor, to_base.cast(object));
}

std::optional<ptrdiff_t> ClassRecord::offset_of(const ClassRecord& ancestor) const {
  if (this == &ancestor) return 0;
  if (!base || !to_base.offset) return std::nullopt;
  std::optional<ptrdiff_t> rest = base->offset_of(ancestor);
  return rest ? std::optional(*to_base.offset + *rest) : std::nullopt;
}

Instance::Instance(Shape* shape, Core& core, const ClassRecord& record, std::shared_ptr<void> object)
    : HostObject(shape, object.get()),
      core(core),
      record(record),
      object(std::move(object)),
      identity(identity_of(record, address)) {
  core.classes.wrappers_[identity] = this;
  if (holds_values(record)) core.classes.holders_.insert(this);
  heap().add_external(assumed_object_bytes);
}

Instance::~Instance() {
  Classes& classes = core.classes;
  auto entry = classes.wrappers_.find(identity);
  if (entry != classes.wrappers_.end() && entry->second == this) classes.wrappers_.erase(entry);
  classes.holders_.erase(this);
  heap().remove_external(assumed_object_bytes);
  core.discard(std::move(object));
}

ClassRecord& Classes::add(std::type_index type, const std::string& name) {
  if (find(type)) throw std::logic_error("hunch::Engine: the class for " + name + " is bound already");
  if (by_number_.size() == UINT16_MAX) throw std::length_error("hunch::Engine: 65,535 classes are bound already");
  ClassRecord& record = by_type_[type];
  by_number_.push_back(&record);
  record.name = name;
  record.number = static_cast<uint16_t>(by_number_.size());
  return record;
}

ClassRecord* Classes::find(std::type_index type) {
  auto found = by_type_.find(type);
  return found == by_type_.end() ? nullptr : &found->second;
}

ClassRecord& Classes::get(std::type_index type) {
  if (ClassRecord* record = find(type)) return *record;
  std::unique_ptr<char, decltype(&std::free)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                   std::free);
  throw std::logic_error(std::string("hunch::Engine: ") + (name ? name.get() : type.name()) +
                         " has no Converter, and has not been given to bind_class");
}

// A pointer with another owner needs a wrapper of its own, which keeps that owner alive.
Instance* Classes::find_wrapper(const ClassRecord& record, const std::shared_ptr<void>& object) const {
  auto found = wrappers_.find(identity_of(record, object.get()));
  if (found == wrappers_.end()) return nullptr;
  Instance* wrapper = found->second;
  return wrapper->record.derives_from(record) && have_same_owner(wrapper->object, object) ? wrapper : nullptr;
}

void Classes::name_holders() const {
  for (const Instance* wrapper : holders_) {
    if (wrapper->object.use_count() != 1) continue;
    for (const ClassRecord* record = &wrapper->record; record; record = record->base) {
      void* object = wrapper->record.cast_to(*record, wrapper->address);
      for (const HeldValuesOf& values_of : record->held_values) name_as_holder(*wrapper, values_of(object));
    }
  }
}

void* object_in(Core& core, RawValue value, const ClassRecord& record) {
  auto* instance = value.try_as<Instance>();
  if (!instance || !instance->record.derives_from(record))
    throw_wrong_type(core.wrap(value), "an instance of " + record.name);
  return instance->record.cast_to(record, instance->address);
}

}  // namespace hunch::v1::detail
