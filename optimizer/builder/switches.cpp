// `switch` on small integers: one successor for each target that has been taken, and one exit for all the others.
#include "optimizer/builder/branches.h"
#include "optimizer/builder/cold_code.h"
#include "optimizer/helpers/helpers.h"

namespace hunch::ir {
namespace {

struct Successor {
  std::optional<BytecodeOffset> target;  // Empty for the exit.
  double count = 0.01;
};

Node* key_of(Emitter& out, const Activation& frame, Node* value, const JumpTable& table) {
  if (frame.caution() == 0 && may_be(out.type_of(value), Type::Number)) return to_int32(out, value);
  Node* no_case = out.int32(int64_t{table.low} - 1);
  return out.call_pure(HELPER(helpers::switch_key), {guard_is_value(out, value), no_case}, Type::Int32);
}

}  // namespace

void build(Builder& builder, Activation& frame, const bytecode::Switch& op) {
  if (frame.analysis.is_way_to_resume(op)) return;
  Emitter& out = builder.out;
  const JumpTable& table = frame.code.jump_tables[raw(op.table)];
  Node* key = key_of(out, frame, frame.get(op.value), table);
  if (!out.is_reachable()) return;
  if (key->is_constant()) {
    int64_t index = key->integer() - table.low;
    if (index >= 0 && index < std::ssize(table.targets)) jump_to(out, frame, table.targets[index]);
    return;
  }

  const CaseSlot* slots = &frame.feedback(op);
  auto unless_cold = [&](BytecodeOffset target, CaseSlot slot) {
    return slot.count == 0 && leads_to_exit(out.graph, frame, target) ? std::nullopt : std::optional(target);
  };
  std::vector<Successor> successors;
  SwitchCases cases;
  for (size_t i = 0; i < table.targets.size(); i++) {
    std::optional<BytecodeOffset> target = unless_cold(table.targets[i], slots[i]);
    auto found = std::ranges::find(successors, target, &Successor::target);
    if (found == successors.end()) found = successors.insert(found, {target});
    found->count += slots[i].count;
    cases.push_back({static_cast<int32_t>(table.low + i), static_cast<uint32_t>(found - successors.begin())});
  }
  CaseSlot default_slot = slots[table.targets.size()];
  successors.push_back({unless_cold(frame.next_offset(), default_slot)});
  successors.back().count += default_slot.count;

  double total = 1;
  for (const Successor& successor : successors) total += successor.count;
  std::vector<double> frequencies;
  for (const Successor& successor : successors) frequencies.push_back(out.block()->frequency * successor.count / total);
  std::vector<Path> paths =
      out.fork(out.graph.create(Op::Switch, {key}, out.graph.keep(std::move(cases))), frequencies);
  for (size_t i = 0; i < paths.size(); i++) {
    out.resume(std::move(paths[i]));
    if (!leave_out_if(out, frame, !successors[i].target)) jump_to(out, frame, *successors[i].target);
  }
}

}  // namespace hunch::ir
