// `{...source}`, as one load and one store for each field of the shape that the site has seen.
#include "feedback/spread_cache.h"
#include "optimizer/builder/cold_code.h"
#include "optimizer/builder/fields.h"

namespace hunch::ir {
namespace {

struct Step {
  Shape* field;  // Of the object that is being made.
  bool is_new;
};

// Empty unless each field is added, or overwrites one that no code takes for a constant.
std::optional<std::vector<Step>> plan_copy(const PlainSpread& seen, Shape& end) {
  constexpr size_t most_fields = 24;
  std::vector<Step> steps;
  const Shape* current = seen.start;
  for (Shape* original : seen.source->fields()) {
    if (!original->attributes().is_enumerable() || original->key().is_private()) continue;
    Shape* field = end.find_field(original->key());
    bool is_new = field->parent() == current;
    if (steps.size() == most_fields || (!is_new && field->is_field_constant())) return {};
    if (is_new) current = field;
    steps.push_back({field, is_new});
  }
  return steps;
}

// A guard that fails half way repeats the whole copy, which changes nothing that has been copied.
void copy_fields(Emitter& out, const PlainSpread& seen, std::span<const Step> steps, Node* object, Node* source) {
  Values values;
  for (const Step& step : steps) {
    Node* value = load_field(out, source, {seen.source->id()}, step.field->key());
    values.push_back(admit_to_field(out, *step.field, value));
  }
  ShapeId current = seen.start->id();
  for (size_t index = 0; index < steps.size() && out.is_reachable(); index++) {
    Shape& field = *steps[index].field;
    object = guard_shapes(out, object, {current});
    if (steps[index].is_new) {
      add_field(out, object, {current}, field, values[index]);
      current = field.id();
    } else {
      store_field(out, object, {current}, field.key(), values[index]);
    }
  }
}

}  // namespace

void build(Builder& builder, Activation& frame, const bytecode::SpreadObject& op) {
  Emitter& out = builder.out;
  LiteralSlot& slot = frame.feedback(op);
  if (leave_out_if(out, frame, !slot.shape)) return;
  Node* object = out.tagged(frame.get(op.object));
  Node* source = out.tagged(frame.get(op.source));
  const auto* seen = static_cast<const PlainSpread*>(slot.detail);
  std::optional<std::vector<Step>> steps = seen && frame.caution() == 0 ? plan_copy(*seen, *slot.shape) : std::nullopt;
  Label others;
  Label done;
  if (steps) {
    if (seen->has_seen_others) {
      out.jump_unless(has_shapes(out, source, {seen->source->id()}), others, 0.7);
      out.jump_unless(has_shapes(out, object, {seen->start->id()}), others, 0.9);
    }
    Node* known_source = guard_shapes(out, source, {seen->source->id()});
    Node* known_object = guard_shapes(out, object, {seen->start->id()});
    if (out.is_reachable()) copy_fields(out, *seen, *steps, known_object, known_source);
    out.jump(done);
    out.bind(others);
  }
  if (out.is_reachable())
    out.call(HELPER(spread_object), {out.address(&frame.vector), out.address(&slot), object, source});
  out.jump(done);
  out.bind(done);
}

}  // namespace hunch::ir
