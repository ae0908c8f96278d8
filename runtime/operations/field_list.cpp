// runtime/operations/field_list.cpp: the enumerable fields of a shared shape.
#include "runtime/operations/field_list.h"

#include <algorithm>

namespace hunch {
namespace {

struct FieldListCache : CustomCell {
  static constexpr size_t size = 256;
  void trace(Tracer& tracer) {
    for (FieldList* list : lists) tracer.visit_weak(list);
  }
  void prune() {
    for (FieldList*& list : lists) {
      if (list && !list->is_marked()) list = nullptr;
    }
  }
  FieldList* lists[size] = {};
};

bool is_plain_shared(Object* object) {
  return object->kind() == CellKind::Object && object->shape()->mode() == ShapeMode::Shared;
}

// Whether assigning `key` to an heir of `prototype` only adds a property.
bool chain_allows_adding(Object* prototype, PropertyKey key) {
  for (; prototype; prototype = prototype->prototype()) {
    if (prototype->kind() != CellKind::Object) return false;
    if (OwnProperty property = prototype->find_own(key)) return property.attributes.is_writable();
  }
  return true;
}

}  // namespace

[[gnu::noinline]] FieldList* FieldList::create(Vm& vm, Shape* shape) {
  std::vector<Shape*> fields = shape->fields();
  std::erase_if(fields, [](Shape* field) { return !field->attributes().is_enumerable() || field->key().is_private(); });
  return vm.heap.make_sized<FieldList>(sizeof(FieldList) + 2 * fields.size() * sizeof(Shape*), shape, fields);
}

FieldList* FieldList::of(Vm& vm, Object* object) {
  auto& cache = vm.state<FieldListCache>();
  FieldList*& list = cache.lists[static_cast<uint32_t>(object->shape_id()) % FieldListCache::size];
  Shape* shape = vm.shapes[object->shape_id()];
  if (!list || list->shape_ != shape) [[unlikely]] {
    if (!is_plain_shared(object) || shape->elements_kind() != ElementsKind::None) return nullptr;
    list = create(vm, shape);
    cache.write_barrier();
  }
  return list->is_plain_ ? list : nullptr;
}

FieldList::FieldList(Shape* shape, std::span<Shape* const> fields) : shape_(shape) {
  word_ = static_cast<uint32_t>(fields.size());
  std::ranges::copy(fields, steps());
  is_plain_ = std::ranges::none_of(
      fields, [](Shape* field) { return field->attributes().is_accessor() || field->key().is_symbol(); });
}

bool FieldList::copy(Object* source, Object* target, CopyMode mode) {
  Shape* start = target->shape();
  bool is_chain_known = !start->prototype() || (last_target_chain_ && last_target_chain_->holds());
  if (start == last_target_ && (mode == CopyMode::Define || is_chain_known)) {
    repeat_last_copy(source, target);
    return true;
  }
  if (!can_copy_to(target, mode)) return false;
  for (Shape* field : fields()) target->put_own(field->key(), source->field(field->offset()));
  if (!is_plain_shared(target)) return true;

  Object* prototype = mode == CopyMode::Assign ? start->prototype() : nullptr;
  last_target_chain_.set(this, prototype ? prototype->chain_validity() : nullptr);
  for (uint32_t i = 0; i < word_; i++) {
    steps()[word_ + i] = target->shape()->find_field(steps()[i]->key());
    write_barrier();
  }
  last_target_.set(this, start);
  return true;
}

bool FieldList::can_copy_to(Object* target, CopyMode mode) {
  if (!is_plain_shared(target) || !target->shape()->is_extensible()) return false;
  return std::ranges::all_of(fields(), [&](Shape* field) {
    if (Shape* existing = target->shape()->find_field(field->key())) return existing->attributes() == Attributes::all();
    return mode == CopyMode::Define || chain_allows_adding(target->prototype(), field->key());
  });
}

void FieldList::repeat_last_copy(Object* source, Object* target) {
  Shape* current = last_target_;
  for (uint32_t i = 0; i < word_; i++) {
    Shape* field = steps()[word_ + i];
    Value value = field->admit(source->field(steps()[i]->offset()));
    if (field->parent() == current) {
      [[clang::always_inline]] target->append_field(field, value);
      current = field;
    } else {
      field->note_field_overwritten();
      target->set_field(field->offset(), value);
    }
  }
}

void FieldList::trace(Tracer& tracer) {
  tracer.visit_all(shape_, last_target_, last_target_chain_);
  tracer.visit_range(std::span(steps(), 2 * size_t{word_}));
}

}  // namespace hunch
