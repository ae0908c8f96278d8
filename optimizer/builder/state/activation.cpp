#include "optimizer/builder/state/activation.h"

#include <boost/container_hash/hash.hpp>

#include "optimizer/builder/slot_summary.h"

namespace hunch::ir {

const BytecodeAnalysis& analysis_of(FeedbackVector& vector) {
  FunctionHistory& history = FunctionHistory::of(vector);
  if (!history.analysis) history.analysis = std::make_shared<BytecodeAnalysis>(*vector.function.code());
  return *history.analysis;
}

Activation::Activation(Graph& graph, FeedbackVector& vector, Activation* caller)
    : vector(vector),
      code(*vector.function.code()),
      analysis(analysis_of(vector)),
      caller(caller),
      registers(code.register_count, graph.primitive(Value::undefined())),
      graph_(graph) {
  if (!caller) return;
  call_site_ = caller->site();
  caller_state_ = caller->state_during_call();
}

void Activation::move_to(BytecodeOffset target) {
  offset_ = target;
  site_ = SiteId::None;
}

void Activation::begin_instruction() {
  size_t site = raw(offset_);
  for (Activation* inner = this; inner->caller && inner->vector.function.outline().source->is_builtin();
       inner = inner->caller) {
    boost::hash_combine(site, raw(inner->caller->vector.function.outline().start));
    boost::hash_combine(site, raw(inner->caller->offset_));
  }
  bet_.site = static_cast<uint32_t>(site);
  bet_.evidence = static_cast<uint32_t>(summarize_slot(vector, offset_).value_or(SlotSummary{}).evidence);
  bet_.caution = FunctionHistory::of(vector).caution_for(bet_.site, bet_.evidence);
  site_ = SiteId::None;
}

SiteId Activation::site() {
  if (site_ == SiteId::None) {
    site_ = static_cast<SiteId>(graph_.code.sites.size());
    graph_.code.sites.push_back({&vector.function, offset_, call_site_, bet_});
  }
  return site_;
}

Node* Activation::frame_state(const RegisterSet& live) {
  FrameLayout layout{site(), {}};
  Values values;
  auto add = [&](Register id, Node* value) {
    if (!value) return;
    layout.registers.push_back(id);
    values.push_back(origin(value));
  };
  add(fixed_register::callee, callee);
  if (constructs && !live[raw(fixed_register::receiver)]) add(fixed_register::receiver, receiver);
  for (size_t id = live.find_next(raw(fixed_register::callee)); id < registers.size(); id = live.find_next(id))
    add(Register(id), registers[id]);
  if (code.reads_arguments || !caller) std::ranges::transform(arguments, std::back_inserter(values), origin);
  Node* state = graph_.create(Op::FrameState, values, graph_.keep(std::move(layout)));
  state->state = caller_state_;
  return state;
}

std::optional<Catcher> Activation::find_compiled_handler() {
  for (Activation* frame = this; frame; frame = frame->caller) {
    const ExceptionHandler* handler = frame->code.handler_for(frame->offset_);
    if (!handler) continue;
    if (!frame->vector.has_entered_handler(handler - frame->code.handlers.data())) return {};
    return Catcher{frame, handler};
  }
  return {};
}

Values Activation::live_registers(BytecodeOffset at) const {
  const RegisterSet& live = analysis.live_before(at);
  Values values(live.size());
  for (size_t id = live.find_first(); id != RegisterSet::npos; id = live.find_next(id))
    values[id] = registers[id] ? registers[id] : graph_.primitive(Value::undefined());
  return values;
}

}  // namespace hunch::ir
