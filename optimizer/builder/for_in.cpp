// `for-in`. While the object keeps the shape that its keys were listed for, each key is an own property in a known
// slot.
#include "runtime/operations/for_in.h"

#include "optimizer/builder/builder.h"

namespace hunch::ir {

void Builder::visit(const bytecode::ForInPrepare& op) {
  Node* keys = call(HELPER(prepare_for_in), {address(&realm()), tagged(get(op.value))});
  keys->type = Type::Internal;
  set(op.result, keys);
}

Node* Builder::for_in_number(Node* keys, uint32_t offset, const char* note) {
  return load(keys, offset, Rep::Int32, Type::Int32, region::none, note);
}

void Builder::jump_unless_listed(Node* keys, Node* object, Label& otherwise) {
  jump_unless(has_type(object, Type::Object), otherwise, 0.99);
  Node* shape = load(tagged(object), Layout::shape_id, Rep::Int32, Type::Int32,
                     region::object_shapes | region::array_shapes, "shape");
  jump_unless(test(Op::Equal, shape, for_in_number(keys, offsetof(ForInKeys, shape_id), "shape")), otherwise, 0.9);
}

void Builder::visit(const bytecode::ForInNext& op) {
  Node* keys = get(op.keys);
  Node* value = tagged(get(op.value));
  Node* index = to_int32(get(op.index));
  guard_type(keys, Type::Internal);
  Label slow;
  Label found;
  jump_unless_listed(keys, value, slow);
  jump(found, {index});
  bind(slow);
  Node* later = call(HELPER(find_for_in_index), {address(&realm()), keys, value, tagged(index)});
  jump(found, {emit(Op::UnboxInt32, Rep::Int32, {later})});
  index = bind_value(found);

  Path more = split(test(Op::Equal, index, for_in_number(keys, offsetof(ForInKeys, count), "count")), 0.2);
  jump_to(target_of(op));
  resume(std::move(more));
  Node* names = load(keys, offsetof(ForInKeys, names), Rep::Tagged, Type::Internal, region::none, "names");
  Node* name = append(graph_.create(Op::LoadElement, Rep::Tagged, Type::String, Values{names, index}));
  listed_keys_[name] = {keys, index};
  set(op.result, name);
  set(op.index, emit(Op::IntAdd, Rep::Int32, {index, graph_.int32(1)}, 1));
}

// Jumps to `done` with the value, if `key` comes from a `for-in` over an object of this one's shape.
void Builder::try_load_listed(Node* object, Node* key, Label& done) {
  auto listed = listed_keys_.find(key);
  if (listed == listed_keys_.end()) return;
  auto [keys, index] = listed->second;
  object = tagged(object);
  Label otherwise;
  jump_unless_listed(keys, object, otherwise);
  jump_unless(test(Op::Less, index, for_in_number(keys, offsetof(ForInKeys, leading_fields), "fields")), otherwise,
              0.99);
  auto load_slot = [&](Node* base, Node* position) {
    Node* value = graph_.create(Op::LoadElement, Rep::Tagged, Type::Value, Values{base, position});
    value->reads = region::named;
    jump(done, {append(value)});
  };
  Node* in_object = for_in_number(keys, offsetof(ForInKeys, in_object_fields), "in object");
  Path out_of_line = split(test(Op::Less, index, in_object), 0.8);
  constexpr auto first_in_object = static_cast<int32_t>((Object::size_for(0) - Layout::element(0)) / sizeof(Value));
  load_slot(object, emit(Op::IntAdd, Rep::Int32, {index, graph_.int32(first_in_object)}, 1));
  resume(std::move(out_of_line));
  Node* slots = load(object, Layout::slots, Rep::Tagged, Type::Internal, region::slot_pointers, "slots");
  load_slot(slots, emit(Op::IntSubtract, Rep::Int32, {index, in_object}, 1));
  bind(otherwise);
}

// Likewise, for `hasOwnProperty`.
void Builder::try_find_listed(Node* object, Node* key, Label& done) {
  auto listed = listed_keys_.find(key);
  if (listed == listed_keys_.end()) return;
  Label otherwise;
  jump_unless_listed(listed->second.first, object, otherwise);
  jump(done, {graph_.boolean(true)});
  bind(otherwise);
}

}  // namespace hunch::ir
