#include "runtime/objects/shape.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>

#include "runtime/tiers.h"
#include "runtime/vm.h"

namespace hunch {

constexpr uint32_t instances_measured = 8;
constexpr uint32_t most_fields_searched_linearly = 6;

// One table serves a whole line of shapes, each adding a field to the one before. A shape ignores the fields from its
// own count on, which belong to descendants and may have been collected.
struct NumberedField {
  Shape* shape;
  uint32_t number;
};
using FieldTable = boost::unordered_flat_map<uintptr_t, NumberedField>;

struct Shape::Tables {
  boost::unordered_flat_map<std::pair<uintptr_t, uint32_t>, Shape*> transitions;
  std::shared_ptr<FieldTable> fields;  // Null until a search needs it.
};

static uint32_t encode(ShapeTraits traits) {
  return raw(traits.elements) | traits.is_extensible << 8 | traits.has_read_only_length << 9 |
         traits.has_lazy_properties << 10 | raw(traits.integrity) << 11 | traits.host_class << 13;
}

static Watch& watch_of(Vm& vm, Object* prototype) {
  if (!prototype) return *vm.null_prototype;
  if (Watch* watch = vm.shapes[prototype->shape_id()]->watch()) return *watch;
  prototype->become_watched();
  return *prototype->shape()->watch();
}

void Watch::trace(Tracer& tracer) {
  tracer.visit_all(validity, owner, roots.for_instances);
  tracer.visit_range(roots.by_traits);
}

Shape::Shape(Shape* parent, Object* prototype, ShapeTraits traits)
    : Cell(cell_kind), traits_(traits), prototype_(prototype), parent_(parent), root_(parent ? parent->root_ : this) {
  if (!parent) return;
  in_object_count_ = parent->in_object_count_;
  out_of_line_count_ = parent->out_of_line_count_;
}

Shape::~Shape() { delete tables_; }

// A shape is old from the start, so only a full collection can take its id away, and minor ones ignore shape ids.
Shape* Shape::create(Vm& vm, Shape* parent, Object* prototype, ShapeTraits traits) {
  auto* shape = vm.heap.make<Shape>(parent, prototype, traits);
  shape->id_ = vm.shapes.add(shape);
  shape->is_plain_array_ = vm.shapes.wants_consecutive_ids;
  vm.heap.tenure(shape);
  return shape;
}

Shape* Shape::root(Vm& vm, Object* prototype, ShapeTraits traits, uint32_t in_object_capacity) {
  Watch& watch = watch_of(vm, prototype);
  for (Shape* known : watch.roots.by_traits) {
    if (known->traits_ == traits && known->root_->in_object_capacity_ == in_object_capacity) return known;
  }
  const ShapeTraits plain_traits{.kind = traits.kind, .mode = traits.mode};
  Shape* shape = nullptr;
  if (traits == plain_traits) {
    shape = create(vm, nullptr, prototype, plain_traits);
    shape->in_object_capacity_ = static_cast<uint8_t>(in_object_capacity);
    if (vm.shape_observer) vm.shape_observer->shape_created(*shape);
  } else {
    shape = root(vm, prototype, plain_traits, in_object_capacity)->with_traits(traits);
  }
  watch.roots.by_traits.push_back(shape);
  watch.write_barrier();
  return shape;
}

Shape* Shape::root_for_instances(Vm& vm, Object* prototype) {
  Watch& watch = watch_of(vm, prototype);
  Shape*& root = watch.roots.for_instances;
  if (!root) {
    root = create(vm, nullptr, prototype, {});
    watch.write_barrier();
    root->in_object_capacity_ = max_in_object;
    root->instances_to_measure_ = instances_measured;
    if (vm.shape_observer) vm.shape_observer->shape_created(*root);
  }
  return root;
}

Shape* Shape::watched(Vm& vm, Object* prototype, ShapeTraits traits, Watch* watch) {
  traits.mode = ShapeMode::Watched;
  Shape* shape = create(vm, nullptr, prototype, traits);
  shape->watch_ = watch;
  return shape;
}

// Existing objects keep their spare room. No shape has put a field there, and from now on none will.
void Shape::finish_measuring() {
  if (in_object_capacity_ != max_in_object) return;
  instances_to_measure_ = 0;
  in_object_capacity_ = most_in_object_used_ | 1;  // An odd number fills its size class.
}

Shape::Tables& Shape::tables() { return *(tables_ ? tables_ : tables_ = new Tables); }

Shape* Shape::find_field(PropertyKey key) {
  if (property_count() <= most_fields_searched_linearly) {
    Shape* shape = this;
    while (shape && shape->key_ != key) shape = shape->parent_;
    return shape;
  }
  if (!tables_ || !tables_->fields) {
    // The nearest ancestor's table can be extended, unless another line already has.
    Shape* ancestor = parent_;
    while (ancestor && !(ancestor->tables_ && ancestor->tables_->fields)) ancestor = ancestor->parent_;
    if (ancestor && ancestor->tables_->fields->size() != ancestor->property_count()) ancestor = nullptr;
    tables().fields = ancestor ? ancestor->tables_->fields : std::make_shared<FieldTable>(property_count());
    for (Shape* shape = this; shape != ancestor; shape = shape->parent_) {
      if (shape->key_) tables_->fields->emplace(shape->key_.bits(), NumberedField{shape, shape->property_count() - 1});
    }
  }
  auto found = tables_->fields->find(key.bits());
  return found == tables_->fields->end() || found->second.number >= property_count() ? nullptr : found->second.shape;
}

std::vector<Shape*> Shape::fields() {
  std::vector<Shape*> result(property_count());
  size_t index = result.size();
  for (Shape* shape = this; index > 0; shape = shape->parent_) {
    if (shape->key_) result[--index] = shape;
  }
  return result;
}

uint32_t Shape::edge_detail() const { return key_ ? attributes_.bits : encode(traits_); }

Shape* Shape::find_transition(PropertyKey key, uint32_t detail) const {
  if (only_transition_ && only_transition_->key_ == key && only_transition_->edge_detail() == detail) {
    return only_transition_;
  }
  if (!tables_) return nullptr;
  auto found = tables_->transitions.find({key.bits(), detail});
  return found == tables_->transitions.end() ? nullptr : found->second;
}

void Shape::add_transition(Shape* child) {
  if (only_transition_) {
    tables().transitions[{child->key_.bits(), child->edge_detail()}] = child;
  } else {
    only_transition_ = child;
  }
  if (ShapeObserver* observer = vm().shape_observer) observer->shape_created(*child);
}

size_t Shape::transition_count() const {
  return (only_transition_ ? 1 : 0) + (tables_ ? tables_->transitions.size() : 0);
}

Shape* Shape::existing_transition(PropertyKey key, Attributes attributes) const {
  return find_transition(key, attributes.bits);
}

Shape* Shape::with_property(PropertyKey key, Attributes attributes) {
  if (Shape* existing = existing_transition(key, attributes)) return existing;
  Shape* child = create(vm(), this, prototype_, traits_);
  child->key_ = key;
  child->attributes_ = attributes;
  if (in_object_count_ < in_object_capacity()) {
    child->offset_ = {static_cast<uint16_t>(Object::size_for(child->in_object_count_++)), true};
    root_->most_in_object_used_ = std::max(root_->most_in_object_used_, child->in_object_count_);
  } else {
    child->offset_ = {static_cast<uint16_t>(ValueArray::size_for(child->out_of_line_count_++)), false};
  }
  add_transition(child);
  return child;
}

Shape* Shape::with_traits(ShapeTraits traits) {
  if (traits == traits_) return this;
  if (watch_) return watched(vm(), prototype_, traits, watch_);
  // One edge stands for any run of trait changes, so the order in which they came makes no difference.
  if (parent_ && !key_) return parent_->with_traits(traits);
  if (Shape* existing = find_transition({}, encode(traits))) return existing;
  Shape* child = create(vm(), this, prototype_, traits);
  add_transition(child);
  return child;
}

Shape* Shape::with_elements(ElementsKind dense) {
  if (is_plain_array_) return vm().shapes[static_cast<ShapeId>(raw(id_) - raw(traits_.elements) + raw(dense))];
  ShapeTraits traits = traits_;
  traits.elements = dense;
  return with_traits(traits);
}

Value Shape::widen_field_for(Value value) {
  while (!field_type_.admit(value)) {
    FieldType before = field_type_;
    field_type_ = before.widened_for(value);
    write_barrier();
    ShapeObserver* observer = vm().shape_observer;
    if (observer && before.representation != Representation::None) observer->field_widened(*this, before, field_type_);
    field_type_assumption_.invalidate(this, BreakReason::FieldTypeChanged);
  }
  return value;
}

void Shape::end_field_constness() {
  is_field_constant_ = false;
  field_constant_assumption_.invalidate(this, BreakReason::ConstantChanged);
}

void Shape::become_unstable() {
  is_stable_ = false;
  stability_.invalidate(this, BreakReason::ShapeLeft);
}

void Shape::trace(Tracer& tracer) {
  tracer.visit_all(prototype_, parent_, watch_, for_in_keys);
  key_.trace(tracer);

  if (field_type_.shape != ShapeId::None) tracer.visit(vm().shapes[field_type_.shape]);
  field_type_assumption_.trace(tracer);
  field_constant_assumption_.trace(tracer);
  stability_.trace(tracer);
}

void Shape::prune() {
  if (only_transition_ && !only_transition_->is_marked()) only_transition_ = nullptr;
  if (tables_) boost::unordered::erase_if(tables_->transitions, [](auto& edge) { return !edge.second->is_marked(); });
}

ShapeId ShapeTable::add(Shape* shape) {
  if (free_ids_.empty() || wants_consecutive_ids) {
    shapes_.push_back(shape);
    return static_cast<ShapeId>(shapes_.size() - 1);
  }
  ShapeId id = free_ids_.back();
  free_ids_.pop_back();
  shapes_[raw(id)] = shape;
  return id;
}

void ShapeTable::prune() {
  for (uint32_t id = 0; id < shapes_.size(); id++) {
    if (!shapes_[id] || shapes_[id]->is_marked()) continue;
    shapes_[id] = nullptr;
    free_ids_.push_back(ShapeId{id});
  }
}

}  // namespace hunch
