// frontend/generator/generator.cpp: registers, constants and calls into the runtime.
#include "frontend/generator/generator.h"

#include <cmath>

namespace hunch::generator {
namespace {

std::optional<int32_t> as_int32(double value) {
  const bool is_exact = value >= INT32_MIN && value <= INT32_MAX && static_cast<int32_t>(value) == value;
  if (!is_exact || (value == 0 && std::signbit(value))) return std::nullopt;
  return static_cast<int32_t>(value);
}

}  // namespace

std::optional<int32_t> integer_value_of(Node& node) {
  return node.is(NodeKind::Number) ? as_int32(node.as<NumberNode>().value) : std::nullopt;
}

bool is_anonymous_function(Node& node) {
  if (node.is(NodeKind::Class)) return !node.as<ClassNode>().name;
  return node.is(NodeKind::Function) && !node.as<FunctionNode>().summary->head.name;
}

Generator::Generator(FunctionTree& tree, const ReparseData& context, std::span<const Write> writes, StackLimit limit)
    : tree_(tree),
      context_(context),
      writes_(writes),
      limit_(limit),
      atoms_(*context.unit->atoms),
      names_(atoms_.names()),
      visit_(atoms_.new_visit()) {
  variable_names_.reserve(32);
  heap_scopes_.push_back({context.outer, fixed_register::scope});
  while (next_register_ < raw(fixed_register::first_parameter)) allocate();
  code_->variable_end = next_register_;
  at(head().start);
}

Register Generator::allocate() {
  if (next_register_ == UINT16_MAX) fail(head().start, "This function needs more than 65,535 registers");
  if (next_register_ == variable_names_.size()) variable_names_.push_back(nullptr);
  variable_names_[next_register_] = nullptr;
  return Register(next_register_++);
}

ConstantIndex Generator::constant(Atom* text) {
  if (text->visit != visit_) {
    text->visit = visit_;
    text->index = raw(assembler_.add_constant({.kind = Constant::Kind::String, .text = std::u16string(text->text)}));
  }
  return ConstantIndex(text->index);
}

void Generator::load_number(double value, Register destination) {
  if (const std::optional<int32_t> integer = as_int32(value)) return emit(Opcode::LoadInt, {destination, *integer});
  emit(Opcode::LoadConstant, {destination, assembler_.add_constant({.number = std::isnan(value) ? NAN : value})});
}

Register Generator::load(Opcode opcode) {
  const Register result = allocate();
  emit(opcode, {result});
  return result;
}

Register Generator::load_text(Atom* text) {
  const Register result = allocate();
  emit(Opcode::LoadConstant, {result, constant(text)});
  return result;
}

void Generator::call_runtime(Intrinsic intrinsic, Register destination, std::initializer_list<Register> arguments) {
  emit(Opcode::CallRuntime, {destination, intrinsic}, arguments);
  // Never run, but it shows that control does not go on.
  if (effects_of(intrinsic) == IntrinsicEffects::Throws) emit(Opcode::Throw, {destination});
}

void Generator::call_runtime(Intrinsic intrinsic, std::initializer_list<Register> arguments) {
  const RegisterScope registers(*this);
  call_runtime(intrinsic, allocate(), arguments);
}

void Generator::throw_error(Intrinsic thrower, std::u16string_view message) {
  const RegisterScope registers(*this);
  const Register text = load_text(atoms_.intern(message));
  call_runtime(thrower, text, {text});
}

std::shared_ptr<const FunctionCode> Generator::finish() {
  assembler_.end_switch(resume_dispatch_, {0, resume_targets_});
  assembler_.finish();
  code_->register_count = variable_names_.size();
  if (resume_dispatch_.instruction) code_->variable_end = code_->register_count;
  return code_;
}

}  // namespace hunch::generator
