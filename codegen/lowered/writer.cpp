#include "codegen/lowered/writer.h"

namespace hunch::lowered {

Id Writer::add(Instruction instruction, Ids inputs, Ids more) {
  if (!is_reachable_ && !instruction.is_constant()) return constant(instruction.kind, 0);
  instruction.is_cold = is_cold_;
  instruction.site = site_;
  instruction.guard = guard_;
  instruction.first_input = static_cast<uint32_t>(code_.inputs.size());
  instruction.input_count = static_cast<uint32_t>(inputs.size() + more.size());
  for (Id input : inputs) code_.inputs.push_back(input);
  for (Id input : more) code_.inputs.push_back(input);
  code_.instructions.push_back(instruction);
  return Id(code_.instructions.size() - 1);
}

Id Writer::constant(Kind kind, int64_t bits) {
  code_.instructions.push_back({.op = Op::Constant, .kind = kind, .bits = bits});
  return Id(code_.instructions.size() - 1);
}

BufferId Writer::add_buffer(uint32_t words) {
  code_.buffer_words.push_back(words);
  return BufferId(code_.buffer_words.size() - 1);
}

void Writer::grow(BufferId buffer, uint32_t words) {
  code_.buffer_words[raw(buffer)] = std::max(code_.buffer_words[raw(buffer)], words);
}

Id Writer::address_of(BufferId buffer) {
  return add({.op = Op::BufferAddress, .kind = Kind::Int64, .buffer = buffer}, {});
}

Test Writer::is_true(Id boolean) {
  const Instruction& source = code_[boolean];
  if (source.op != Op::Compare) return !equals(boolean, false);
  return {source.condition, code_.inputs_of(source)[0], code_.inputs_of(source)[1]};
}

std::optional<bool> Writer::decide(Test test) const {
  const Instruction& left = code_[test.left];
  const Instruction& right = code_[test.right];
  if (left.op != Op::Constant || right.op != Op::Constant || left.kind == Kind::Float64) return {};
  if (test.condition == Condition::Equal) return left.bits == right.bits;
  if (test.condition == Condition::NotEqual) return left.bits != right.bits;
  return {};
}

Id Writer::to_boolean(Test test) {
  if (std::optional<bool> outcome = decide(test)) return boolean(*outcome);
  return add({.op = Op::Compare, .kind = Kind::Bool, .condition = test.condition}, {test.left, test.right});
}

Id Writer::select(Test test, Id if_true, Id if_false) {
  if (std::optional<bool> outcome = decide(test)) return *outcome ? if_true : if_false;
  return add({.op = Op::Select, .kind = kind_of(if_true), .condition = test.condition},
             {test.left, test.right, if_true, if_false});
}

Id Writer::add_access(Instruction instruction, Address address, Ids before) {
  if (address.index != Id::None && code_[address.index].op == Op::Constant) {
    int64_t offset = address.offset + code_[address.index].bits * address.scale;
    if (std::in_range<int32_t>(offset)) address = {address.base, offset};
  }
  instruction.access.scale = address.scale;
  instruction.offset = static_cast<int32_t>(address.offset);
  Id parts[] = {address.base, address.index};
  return add(instruction, before, Ids(parts, address.index == Id::None ? 1 : 2));
}

Id Writer::load(Access access, Address address) {
  return add_access({.op = Op::Load, .kind = lowered::kind_of(access.width), .access = access}, address, {});
}

void Writer::store(Access access, Address address, Id value) {
  add_access({.op = Op::Store, .access = access}, address, {&value, 1});
}

Id Writer::call(Kind result, Id target, Ids arguments, Convention convention) {
  Id call = add({.op = Op::Call, .kind = result, .convention = convention}, {target}, arguments);
  if (!is_cold_) last_hot_call_ = call;
  return call;
}

void Writer::pass_on(Id entry, Ids parameters) {
  add({.op = Op::PassOn, .convention = Convention::Entry}, {entry}, parameters);
  is_reachable_ = false;
}

ExitId Writer::add_exit(Ids values, bool follows_call) {
  code_.exits.push_back(
      {static_cast<uint32_t>(code_.inputs.size()), static_cast<uint32_t>(values.size()), follows_call});
  code_.inputs.insert(code_.inputs.end(), values.begin(), values.end());
  return ExitId(code_.exits.size() - 1);
}

Id Writer::add_departure(Instruction instruction, std::initializer_list<Id> inputs, Departure departure) {
  instruction.exit = departure.exit;
  instruction.reports_value = departure.reported != Id::None;
  return add(instruction, inputs, Ids(&departure.reported, instruction.reports_value ? 1 : 0));
}

void Writer::guard(Test test, Departure departure) {
  if (decide(test) == true) return;
  add_departure({.op = Op::Guard, .condition = test.condition}, {test.left, test.right}, departure);
}

Id Writer::checked(Op op, Id left, Id right, Departure departure) {
  return add_departure({.op = op, .kind = Kind::Int32}, {left, right}, departure);
}

void Writer::leave(Departure departure) {
  add_departure({.op = Op::Leave}, {}, departure);
  is_reachable_ = false;
}

Label Writer::add_label(bool is_cold) {
  code_.labels.push_back({.is_cold = is_cold});
  return Label(code_.labels.size() - 1);
}

void Writer::note_jump(Label label, Id jump, size_t value_count) {
  if (!is_reachable_) return;
  LabelInfo& info = code_.labels[raw(label)];
  if (info.position != Id::None) {
    info.loop_end = jump;
    info.has_call = last_hot_call_ > info.position;
  }
  if (info.first_jump != Id::None) return;
  info.first_jump = jump;
  info.phi_count = static_cast<uint32_t>(value_count);
}

void Writer::jump(Label label, Ids values) {
  note_jump(label, add({.op = Op::Jump, .label = label}, values), values.size());
  is_reachable_ = false;
}

void Writer::add_jump_if(Instruction jump_if, Test test, Ids values) {
  if (std::optional<bool> outcome = decide(test)) {
    if (*outcome) jump(jump_if.label, values);
    return;
  }
  jump_if.condition = test.condition;
  note_jump(jump_if.label, add(jump_if, {test.left, test.right}, values), values.size());
  is_cold_ |= jump_if.odds == Odds::Mostly;
}

void Writer::jump_if(Test test, Label label, Odds odds, Ids values) {
  add_jump_if({.op = Op::JumpIf, .odds = odds, .label = label}, test, values);
}

void Writer::jump_if(Test test, Label label, float probability) {
  add_jump_if({.op = Op::JumpIf, .odds = Odds::Counted, .label = label, .probability = probability}, test, {});
}

void Writer::jump_by(Id key, SwitchTable table) {
  Id jump = add({.op = Op::Switch, .table = static_cast<uint32_t>(code_.tables.size())}, {key});
  for (const SwitchTable::Target& target : table.targets) note_jump(target.label, jump, 0);
  code_.tables.push_back(std::move(table));
  is_reachable_ = false;
}

void Writer::bind(Label label) {
  HUNCH_ASSERT(!is_reachable_);
  if (!is_used(label)) return;
  is_reachable_ = true;
  LabelInfo& info = code_.labels[raw(label)];
  is_cold_ = info.is_cold;
  info.position = add({.op = Op::Label, .label = label}, {});
  for (uint32_t i = 0; i < info.phi_count; i++) {
    Id first_value = code_.inputs_of(code_[info.first_jump]).last(info.phi_count)[i];
    add({.op = Op::Phi, .kind = kind_of(first_value), .label = label}, {});
  }
}

Id Writer::phi(Label label, size_t index) {
  return is_used(label) ? phi_at(code_[label], index) : constant(Kind::Int64, 0);
}

void Writer::end(Op terminator, std::initializer_list<Id> inputs) {
  add({.op = terminator}, inputs);
  is_reachable_ = false;
}

}  // namespace hunch::lowered
