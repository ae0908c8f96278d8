#include "codegen/lowering/frame.h"

#include "codegen/lowering/context.h"

namespace hunch::lowered {
namespace {

constexpr Access volatile_word{.width = Width::Int64, .is_volatile = true};

constexpr Value missing_argument = Value::undefined();

// For a call that found the stack full, or an interrupt waiting. Once that is handled the call starts again, so the
// moment at which an interrupt comes does not decide which tier runs it.
ENTRY_CONVENTION Value enter_slowly(ENTRY_PARAMETERS) {
  FunctionInfo& function = *callee->info();
  Vm& vm = function.realm.vm;
  if (!vm.is_entry_limit_raised()) PASS_CALL_TO(interpret);
  if (vm.handle_interrupts().is_throw()) return Value::exception();
  PASS_CALL_TO(function.entry);
}

}  // namespace

Frame::Frame(const ir::Graph& graph, const CodegenOptions& options, Writer& out)
    : code_(graph.code),
      options_(options),
      out_(out),
      record_(out.add_buffer(0)),
      lists_{out.add_buffer(0), out.add_buffer(0)} {
  for (const ir::Block* block : graph.blocks) {
    for (const ir::Node* node : block->nodes) {
      // The sampler knows whose time a helper takes only from the frame.
      bool calls_helper = node->may_collect() && node->op != ir::Op::CountHotness;
      code_.links_frame |= node->is_call() || (calls_helper && options.is_observed);
      may_collect_ |= node->may_collect();
    }
  }
}

void Frame::enter() {
  for (size_t i = 0; i < parameters_.size(); i++)
    parameters_[i] = out_.emit(Op::Parameter, i == count_parameter ? Kind::Int32 : Kind::Int64, {});
  if (code_.links_frame && !code_.osr_loop) check_stack_and_interrupts();
  Id code = out_.address(&code_);
  if (may_collect_) {
    // On the stack, where the collector finds it, the code's address keeps this machine code alive.
    out_.grow(record_, sizeof(OptimizedFrame) / sizeof(Value));
    out_.store(volatile_word, field(offsetof(OptimizedFrame, code)), code);
  }
  Id entries = out_.load(Width::Int64, code, offsetof(OptimizedCode, entries));
  out_.store(Width::Int64, code, offsetof(OptimizedCode, entries), out_.with_constant(Op::Add, entries, 1));
  if (code_.links_frame) link();
}

void Frame::check_stack_and_interrupts() {
  Id limit = out_.load(volatile_word, {out_.address(&code_.vm()), offsetof(Vm, entry_limit)});
  Join join(out_);
  join.arrive_if({Condition::NotBelow, out_.address_of(record_), limit}, Odds::Mostly);
  out_.pass_on(out_.word(reinterpret_cast<uintptr_t>(enter_slowly)), parameters_);
  join.finish();
}

void Frame::link() {
  Address top{out_.address(&code_.vm()), offsetof(Vm, top_frame)};
  out_.store({Width::Int64}, field(offsetof(OptimizedFrame, caller)), out_.load({Width::Int64}, top));
  out_.store({Width::Int64}, field(offsetof(OptimizedFrame, lowest_failure)), out_.word(Value::exception_bits));
  // Only the sampler looks at a frame that is not in a call.
  if (options_.is_observed) note_site(SiteId::None);
  out_.store(volatile_word, top, out_.address_of(record_));
}

Id Frame::parameter(ir::Parameter which) {
  switch (which) {
    case ir::Parameter::Callee:
    case ir::Parameter::Receiver:
    case ir::Parameter::NewTarget: return parameters_[raw(which)];
    case ir::Parameter::ArgumentCount: return parameters_[count_parameter];
    case ir::Parameter::Arguments: return code_.osr_loop ? parameters_.back() : list_arguments();
  }
  unreachable();
}

Id Frame::list_arguments() {
  Id few = out_.address_of(out_.add_buffer(arguments_in_registers));
  for (uint32_t i = 0; i < arguments_in_registers; i++) out_.store(Width::Int64, few, i * sizeof(Value), argument(i));
  Test are_few = out_.test(Condition::BelowEqual, parameters_[count_parameter], arguments_in_registers);
  return out_.select(are_few, few, parameters_.back());
}

Id Frame::argument(uint32_t index) {
  if (index < arguments_in_registers) return parameters_[count_parameter + 1 + index];
  Id given = out_.with_constant(Op::Add, parameters_.back(), index * sizeof(Value));
  Test is_missing = out_.test(Condition::BelowEqual, parameters_[count_parameter], index);
  return out_.load(Width::Int64, out_.select(is_missing, out_.address(&missing_argument), given));
}

void Frame::return_value(Id value) {
  if (code_.links_frame) {
    Id caller = out_.load({Width::Int64}, field(offsetof(OptimizedFrame, caller)));
    out_.store(Width::Int64, out_.address(&code_.vm()), offsetof(Vm, top_frame), caller);
  }
  out_.end(Op::Return, {value});
}

Id Frame::list(ir::ListBuffer which, size_t words) {
  out_.grow(lists_[raw(which)], words);
  return out_.address_of(lists_[raw(which)]);
}

void Frame::hold(Id cell) {
  if (may_collect_) out_.store(volatile_word, {out_.address_of(out_.add_buffer(1))}, cell);
}

void Frame::note_site(SiteId site) {
  out_.store({Width::Int32}, field(offsetof(OptimizedFrame, site)), out_.int32(raw(site)));
}

void Frame::note_call(const ir::Node& call) {
  if (call.is_call() || (options_.is_observed && code_.links_frame)) note_site(call.site);
}

Id Frame::lowest_failure() { return out_.load({Width::Int64}, field(offsetof(OptimizedFrame, lowest_failure))); }

}  // namespace hunch::lowered
