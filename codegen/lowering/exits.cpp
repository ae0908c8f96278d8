#include "codegen/lowering/exits.h"

#include "optimizer/graph/layout.h"

namespace hunch::lowered {

Exits::Exits(const ir::Graph& graph, const CodegenOptions& options, Writer& out, NodeValues& values)
    : code_(graph.code),
      options_(options),
      out_(out),
      values_(values),
      by_state_(graph.node_count(), ExitId::None),
      live_indexes_(graph.node_count()) {}

ExitValue Exits::locate(Exit& exit, ir::Node* value) {
  value = origin(value);
  if (value->op == ir::Op::VirtualObject)
    return {ExitValue::Source::Object, ValueFormat::Bits, add_object(exit, *value)};
  ir::Node* held = origin(unboxed(value));
  ValueFormat format = format_of(held);
  if (held->is_constant()) return {ExitValue::Source::Constant, format, held->bits()};
  Id id = values_.of(held);
  if (out_[id].op == Op::Constant) return {ExitValue::Source::Constant, format, static_cast<uint64_t>(out_[id].bits)};
  LiveIndex& known = live_indexes_[held->id];
  if (auto current = ExitId(code_.exits.size()); known.exit != current) {
    known = {current, static_cast<uint32_t>(Exit::reserved_live_values + live_.size())};
    live_.push_back(id);
  }
  return {ExitValue::Source::Live, format, known.index};
}

size_t Exits::add_object(Exit& exit, const ir::Node& object) {
  const ir::ObjectLayout& layout = object.object();
  size_t index = std::ranges::find(objects_, &layout) - objects_.begin();
  if (index < objects_.size()) return index;
  objects_.push_back(&layout);
  exit.objects.push_back({layout.size, Layout::header(layout), {}});
  for (size_t i = 0; i < object.inputs.size(); i++) {
    const ir::Field& field = *layout.fields[i];
    ExitValue value = locate(exit, object.input(i));
    if (field.storage == ir::Storage::RawInt32) value.format = ValueFormat::Bits32;
    if (field.storage == ir::Storage::Double) value.format = ValueFormat::Double;
    exit.objects[index].fields.push_back({field.offset, value});
  }
  return index;
}

void Exits::add_frame(Exit& exit, ir::Node* state) {
  if (state->state) add_frame(exit, state->state);
  const ir::FrameLayout& layout = state->frame();
  const Site& site = code_.sites[raw(layout.site)];
  ExitFrame frame{.function = site.function, .offset = site.offset};
  frame.registers.reserve(layout.registers.size());
  for (size_t i = 0; i < state->inputs.size(); i++) {
    if (i < layout.registers.size()) {
      frame.registers.push_back({layout.registers[i], locate(exit, state->input(i))});
    } else {
      frame.arguments.push_back(locate(exit, state->input(i)));
    }
  }
  exit.frames.push_back(std::move(frame));
}

ExitId Exits::add(ir::Node* state, bool follows_call) {
  live_.clear();
  objects_.clear();
  Exit exit{.follows_call = follows_call};
  add_frame(exit, state);
  exit.live_count += live_.size();
  code_.exits.push_back(std::move(exit));
  return out_.add_exit(live_, follows_call);
}

Departure Exits::for_check(const ir::Node& check) {
  ExitId& exit = by_state_[check.state->id];
  if (exit == ExitId::None) exit = add(check.state, false);
  ir::Node* tested = options_.is_observed ? check.tested_value() : nullptr;
  if (tested) return {exit, values_.of(unboxed(tested))};
  code_.guards[check.guard].tested.reset();
  return {exit};
}

Departure Exits::after_call(const ir::Node& call, Id result) { return {add(call.state, true), result}; }

// With --stress-deopt, each check counts down first.
void Exits::begin_check(const ir::Node& check) {
  if (!options_.stress) return;
  Id countdown = out_.address(&options_.stress->stress_countdown);
  Id rest = out_.with_constant(Op::Subtract, out_.load(Width::Int32, countdown), 1);
  out_.store(Width::Int32, countdown, 0, rest);
  Test goes_on = !out_.equals(rest, 0);
  out_.guard(goes_on, for_check(check));
}

}  // namespace hunch::lowered
