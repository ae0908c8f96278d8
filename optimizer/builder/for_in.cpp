#include "optimizer/builder/for_in.h"

#include "optimizer/builder/branches.h"
#include "runtime/operations/for_in.h"

namespace hunch::ir {
namespace {

constexpr Field names = field::pointer("names", Type::Handle, offsetof(ForInKeys, names), Type::ValueArray);
constexpr Field listed_name = field::pointer("name", Type::ValueArray, Layout::element(0), Type::String);
constexpr Field name_count = field::integer("count", Type::Handle, offsetof(ForInKeys, count));
constexpr Field listed_shape = field::integer("shape", Type::Handle, offsetof(ForInKeys, shape_id));
constexpr Field field_count = field::integer("fields", Type::Handle, offsetof(ForInKeys, leading_fields));
constexpr Field in_object_count = field::integer("in object", Type::Handle, offsetof(ForInKeys, in_object_fields));

struct ListedKey {
  Node* keys;
  Node* index;
};

std::optional<ListedKey> as_listed(Node* key) {
  key = origin(key);
  if (key->op != Op::LoadElement || &key->field() != &listed_name) return {};
  return ListedKey{key->owner()->owner(), origin(key->index())};
}

// Gives the object where it is listed.
Node* jump_unless_listed(Emitter& out, Node* keys, Node* value, Label& otherwise) {
  out.jump_unless(has_type(out, value, Type::Object), otherwise, 0.99);
  Node* object = out.refine(value, Type::Object);
  Node* is_listed = out.emit(Op::Equal, {out.load(object, field::shape), out.load(keys, listed_shape)});
  out.jump_unless(is_listed, otherwise, 0.9);
  return object;
}

}  // namespace

void build(Builder& builder, Activation& frame, const bytecode::ForInPrepare& op) {
  Emitter& out = builder.out;
  Node* value = out.tagged(frame.get(op.value));
  frame.set(op.result,
            out.call(HELPER(prepare_for_in), {out.address(&frame.realm()), value}, region::all, Type::Handle));
}

void build(Builder& builder, Activation& frame, const bytecode::ForInNext& op) {
  Emitter& out = builder.out;
  Node* value = out.tagged(frame.get(op.value));
  Node* index = to_int32(out, frame.get(op.index));
  Node* keys = guard_type(out, frame.get(op.keys), Type::Handle);
  Label changed;
  Label found;
  jump_unless_listed(out, keys, value, changed);
  out.jump(found, {index});
  out.bind(changed);
  Node* later = out.call(HELPER(find_for_in_index), {out.address(&frame.realm()), keys, value, out.tagged(index)},
                         region::all, Type::Int32);
  out.jump(found, {out.emit(Op::UnboxInt32, {later})});
  index = out.bind_value(found);
  if (!out.is_reachable()) return;

  Node* count = out.load(keys, name_count);
  jump_to_if(out, frame, out.emit(Op::Equal, {index, count}), frame.target_of(op), 0.2);
  Node* list = out.load(keys, names);
  frame.set(op.result, out.emit(Op::LoadElement, {list, out.emit(Op::InBounds, {index, count})}, &listed_name));
  frame.set(op.index, out.emit(Op::IntAdd, {index, out.int32(1)}, Overflow::Impossible));
}

void try_load_listed(Emitter& out, Node* object, Node* key, Label& done) {
  std::optional<ListedKey> listed = as_listed(key);
  if (!listed) return;
  Label otherwise;
  object = jump_unless_listed(out, listed->keys, object, otherwise);
  Node* fields = out.load(listed->keys, field_count);
  out.jump_unless(out.emit(Op::Less, {listed->index, fields}), otherwise, 0.99);

  Label out_of_line;
  Node* in_object = out.load(listed->keys, in_object_count);
  Node* position = jump_unless_in_bounds(out, listed->index, in_object, out_of_line, 0.8);
  Field own_slots = field::pointer("field", Type::Object, Object::size_for(0), Type::Value, region::named);
  out.jump(done, {out.load(object, position, own_slots)});

  out.bind(out_of_line);
  Field slots_if_any = field::slots;
  slots_if_any.type = Type::Internal | Type::Hole;
  Node* slots = out.refine(out.load(object, slots_if_any), Type::ValueArray);
  position = out.emit(Op::InBounds, {out.emit(Op::IntSubtract, {listed->index, in_object}), fields});
  Field other_slots = field::pointer("field", Type::ValueArray, Layout::element(0), Type::Value, region::named);
  out.jump(done, {out.load(slots, position, other_slots)});
  out.bind(otherwise);
}

void try_find_listed(Emitter& out, Node* object, Node* key, Label& done) {
  std::optional<ListedKey> listed = as_listed(key);
  if (!listed) return;
  Label otherwise;
  jump_unless_listed(out, listed->keys, object, otherwise);
  out.jump(done, {out.boolean(true)});
  out.bind(otherwise);
}

}  // namespace hunch::ir
