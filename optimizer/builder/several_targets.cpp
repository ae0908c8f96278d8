#include "optimizer/builder/several_targets.h"

#include <cfloat>

#include "feedback/call_targets.h"
#include "optimizer/builder/calls.h"
#include "optimizer/builder/closure_calls.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

struct Target {
  Node* function;
  double frequency;
};

// Empty if `callee` is no merge of constant functions.
std::vector<Target> merged_targets(Node* callee) {
  constexpr size_t most_targets = 6;
  Node* phi = origin(callee);
  // A loop's phi has no narrow type yet.
  if (phi->op != Op::Phi || phi->rep != Rep::Tagged || !is(phi->type, Type::Callable)) return {};
  std::vector<Target> targets;
  for (size_t i = 0; i < phi->inputs.size(); i++) {
    Node* function = origin(phi->input(i));
    if (!constant_as<Closure>(function) && !constant_as<NativeFunction>(function)) return {};
    auto same = std::ranges::find(targets, function, &Target::function);
    if (same == targets.end()) same = targets.insert(same, {function, 0});
    same->frequency += phi->block->predecessors[i]->frequency + DBL_MIN;
  }
  return targets.size() <= most_targets ? targets : std::vector<Target>();
}

Node* call_each_target(Builder& builder, Node* callee, std::span<const Target> targets,
                       const CallArguments& arguments) {
  Emitter& out = builder.out;
  Label done;
  for (; !targets.empty(); targets = targets.subspan(1)) {
    const Target& target = targets.front();
    Path otherwise;
    if (targets.size() > 1) {
      double remaining = 0;
      for (const Target& each : targets) remaining += each.frequency;
      otherwise = out.split(is_same(out, callee, target.function), target.frequency / remaining);
    }
    if (out.is_reachable()) out.jump(done, {build_call(builder, target.function, arguments, nullptr)});
    out.resume(std::move(otherwise));
  }
  return out.bind_value(done);
}

// The interpreter has seen only the first calls. Thorough code will want to know of those that come later.
void keep_sampling(Emitter& out, CallTargets& targets, Node* callee) {
  constexpr Field calls = field::integer("calls", Type::None, 0, region::engine);
  Node* counter = out.address(&targets.calls_in_quick_code);
  Node* next = out.emit(Op::IntAdd, {out.load(counter, calls), out.int32(1)});
  Node* number = out.emit(Op::BitAnd, {next, out.int32(sampling_period - 1)});
  out.store(counter, calls, number);
  Label done;
  constexpr double share_sampled = static_cast<double>(sampling_burst) / sampling_period;
  out.jump_unless(out.emit(Op::Less, {number, out.int32(sampling_burst)}), done, share_sampled);
  out.call_leaf(HELPER(helpers::sample_call), {out.cell(&targets), out.tagged(callee)}, Type::Undefined,
                region::engine);
  out.jump(done);
  out.bind(done);
}

// Leaves the path on which the callee is none of them.
void inline_frequent_bodies(Builder& builder, const CallTargets& targets, Node* callee, const CallArguments& arguments,
                            Label& done) {
  constexpr double lowest_share = 0.12;
  constexpr double least_left = 0.01;
  Emitter& out = builder.out;
  const double frequency = out.block()->frequency;
  double share_left = 1 + least_left;
  Label others;
  Node* closure = nullptr;
  Node* body = nullptr;
  for (const CallTargets::Entry& entry : targets.entries()) {
    const double share = targets.share_of(entry);
    if (share < lowest_share || refusal_to_inline(builder, *entry.body, arguments, frequency * share)) continue;
    if (!closure) {
      out.jump_unless(has_type(out, callee, Type::Closure), others, 1 - least_left);
      closure = out.refine(callee, Type::Closure);
      body = out.load(closure, field::closure_function);
    }
    Path otherwise = out.split(is_same(out, body, out.cell(entry.body)), share / share_left);
    share_left -= share;
    if (out.is_reachable())
      out.jump(done, {try_call_closure(builder, *entry.body, out.emit(Op::OfFunction, {closure}), arguments)});
    out.resume(std::move(otherwise));
  }
  if (!closure) return;
  out.jump(others);
  out.bind(others);
}

}  // namespace

Node* try_call_merged_targets(Builder& builder, Node* callee, const CallArguments& arguments) {
  std::vector<Target> targets = merged_targets(callee);
  if (targets.empty() || arguments.new_target) return nullptr;
  return call_each_target(builder, callee, targets, arguments);
}

Node* call_sampled_targets(Builder& builder, Node* callee, const CallArguments& arguments, CallSlot& slot) {
  Emitter& out = builder.out;
  auto* targets = slot.target ? slot.target->try_as<CallTargets>() : nullptr;
  bool is_plain_call = !slot.is_forwarded && !arguments.new_target && !arguments.forwards;
  if (!targets || !is_plain_call || callee->rep != Rep::Tagged)
    return call_unknown(out, builder.frame(), callee, arguments, slot);
  Label done;
  if (out.graph.code.effort == Effort::Quick) {
    keep_sampling(out, *targets, callee);
  } else {
    inline_frequent_bodies(builder, *targets, callee, arguments, done);
  }
  if (out.is_reachable()) out.jump(done, {call_unknown(out, builder.frame(), callee, arguments, slot)});
  return out.bind_value(done);
}

}  // namespace hunch::ir
