// `Array`, `push` and `pop`.
#include "feedback/array_sites.h"
#include "optimizer/builder/allocation.h"
#include "optimizer/builder/builtins/builtins.h"
#include "optimizer/builder/dense_elements.h"
#include "optimizer/builder/elements.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {

Node* try_array_constructor(Emitter& out, const Activation& frame, NativeFunction& native, const CallArguments& call,
                            const CallSlot* slot) {
  constexpr int32_t longest_array = 1 << 24;
  bool is_subclass = call.new_target && origin(call.new_target) != out.cell(&native);
  if (&native.realm != &frame.realm() || is_subclass) return nullptr;
  ElementsKind kind = slot ? expected_elements_kind(out.vm, *slot) : ElementsKind::PackedInt32;
  if (call.values.empty()) return allocate_array(out, frame.realm(), kind, {});
  if (call.values.size() > 1 || frame.caution() > 0) return nullptr;
  Node* length = guard_bounds(out, to_int32(out, call.values[0]), out.int32(longest_array));
  Node* given = origin(length);
  if (given->is_constant() && given->integer() > 0 && given->integer() <= most_inline_values)
    return allocate_array_of_holes(out, frame.realm(), kind, static_cast<uint32_t>(given->integer()));
  return out.call_leaf(HELPER(helpers::create_array_of_length),
                       {out.address(&frame.realm()), length, out.int32(raw(kind))}, Type::Array);
}

Node* try_push_or_pop(Emitter& out, const Activation& frame, KnownFunction known, const CallArguments& call) {
  bool pushes = known == KnownFunction::ArrayPush;
  if (call.values.size() != (pushes ? 1 : 0)) return nullptr;
  const Shapes* likely = frame.caution() == 0 ? likely_shapes(out, call.receiver) : nullptr;
  ShapeIds shapes = likely ? likely->ids : plain_array_shapes(frame.realm());
  for (ShapeId id : shapes) {
    if (!compute_element_handler(out.vm, id, Access::Store).is(Handler::Kind::ArrayElement)) return nullptr;
    if (!out.vm.shapes[id]->is_extensible()) return nullptr;
  }
  if (!out.assumptions.assume_no_inherited_elements(shapes)) return nullptr;
  DenseElements elements(out, guard_shapes(out, call.receiver, shapes), shapes);
  if (pushes) {
    elements.append(call.values[0], frame.caution() > 0 || shapes.size() > 1 ? Widening::Expected : Widening::Exits);
    return elements.length();
  }
  Label done;
  if (frame.caution() > 0)
    out.jump_unless(out.emit(Op::Less, {out.int32(0), elements.length()}), done, 0.9, {out.undefined()});
  out.jump(done, {elements.remove_last()});
  return out.bind_value(done);
}

}  // namespace hunch::ir
