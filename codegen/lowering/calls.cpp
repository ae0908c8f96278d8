// Calls, and the polls that may make one.
#include "codegen/lowering/tests.h"

namespace hunch::lowered {
namespace {

[[clang::preserve_most]] bool report_hot_code(OptimizedCode& code) {
  return DeoptClient::of(code.vm()).quick_code_is_hot(code);
}

// No script can catch this, so no frame needs to be rebuilt.
Completion<Value> terminate(Vm& vm) {
  TRY(vm.handle_interrupts());
  unreachable();
}

Id fill_list(Context& context, const ir::Node& node) {
  Id list = context.frame.list(node.list_buffer(), node.inputs.size());
  for (size_t i = 0; i < node.inputs.size(); i++)
    context.out.store(Width::Int64, list, i * sizeof(Value), context.input(node, i));
  return list;
}

Id result_of_construct(Writer& out, Id returned, Id receiver) {
  Join join(out);
  join.arrive_if(out.equals(returned, Value::undefined_bits), Odds::Mostly, receiver);
  join.arrive_if(out.equals(returned, Value::exception_bits), Odds::Unknown, returned);
  Decision decision = Decision::as_value(out);
  Id is_object = decide_type(decision, returned, ir::Type::Object, ir::Type::Value);
  return join.finish(out.select(out.is_true(is_object), returned, receiver));
}

Convention convention_of(const ir::Node& call) {
  if (call.op == ir::Op::CallEntry || call.op == ir::Op::ConstructEntry) return Convention::Entry;
  return call.op == ir::Op::Assert ? Convention::Sparing : Convention::Plain;
}

Id make_call(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  Convention convention = convention_of(node);
  bool has_entry = convention == Convention::Entry;
  boost::container::small_vector<Id, 10> arguments;
  for (size_t i = has_entry ? 1 : 0; i < node.inputs.size(); i++) arguments.push_back(context.input(node, i));
  Id target = has_entry ? context.input(node, 0) : out.word(node.helper().address);
  context.frame.note_call(node);
  Id result = out.call(kind_of(node.rep), target, {arguments.data(), arguments.size()}, convention);
  if (!node.is_call()) return result;
  if (node.op == ir::Op::ConstructEntry)
    result = result_of_construct(out, result, arguments[raw(ir::Parameter::Receiver)]);
  Id lowest_failure = context.frame.lowest_failure();
  Test goes_on = node.is_caught ? !out.equals(lowest_failure, 0) : Test{Condition::Below, result, lowest_failure};
  out.guard(goes_on, context.exits.after_call(node, result));
  return result;
}

void count_hotness(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  Departure departure = context.exits.for_check(node);
  Id code = out.address(&context.frame.code());
  Id budget = out.load(Width::Int32, code, offsetof(OptimizedCode, budget));
  Id rest = out.with_constant(Op::Subtract, budget, raw(node.cost()));
  out.store(Width::Int32, code, offsetof(OptimizedCode, budget), rest);
  Join join(out);
  join.arrive_if(out.test(Condition::NotLess, rest, 0), Odds::Mostly);
  out.guard(!out.is_true(call_sparingly(out, Kind::Bool, report_hot_code, {code})), departure);
  join.finish();
}

// Interrupt::Service can wait: a loop that needs new code calls something that polls for it.
void poll_interrupts(Context& context) {
  Writer& out = context.out;
  Id vm = out.address(&context.vm);
  Id interrupts = out.load({.width = Width::Int32, .is_volatile = true}, {vm, offsetof(Vm, interrupts)});
  Join join(out);
  join.arrive_if(out.test(Condition::BelowEqual, interrupts, raw(Interrupt::Service)), Odds::Mostly);
  context.frame.return_value(call_helper(out, Kind::Int64, terminate, {vm}));
  join.finish();
}

}  // namespace

Id lower_call(Context& context, const ir::Node& node) {
  switch (node.op) {
    case ir::Op::ValueList: return fill_list(context, node);
    case ir::Op::CountHotness: count_hotness(context, node); return Id::None;
    case ir::Op::PollInterrupt: poll_interrupts(context); return Id::None;
    default: return make_call(context, node);
  }
}

}  // namespace hunch::lowered
