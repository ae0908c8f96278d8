// codegen/lowered/writer.h: appends instructions to lowered code.
// After a jump, and after a label that nothing jumps to, it writes nothing, and gives a constant for each value.
#pragma once

#include <bit>

#include "codegen/lowered/code.h"

namespace hunch::lowered {

using Ids = std::span<const Id>;

// A comparison that is yet to be made, by whatever takes it.
struct Test {
  Test operator!() const { return {opposite(condition), left, right}; }

  Condition condition;
  Id left;
  Id right;
};

struct Address {
  Id base;
  int64_t offset = 0;
  Id index = Id::None;
  uint8_t scale = 1;
};

// Where an instruction leaves to, and what it tells the exit.
struct Departure {
  ExitId exit;
  Id reported = Id::None;
};

class Writer {
 public:
  explicit Writer(Code& code) : code_(code) {}

  // For what follows.
  void set_origin(SiteId site, std::optional<uint32_t> guard) {
    site_ = site;
    guard_ = guard;
  }
  Kind kind_of(Id value) const { return code_[value].kind; }
  const Instruction& operator[](Id value) const { return code_[value]; }

  Id constant(Kind kind, int64_t bits);
  Id int32(int64_t value) { return constant(Kind::Int32, static_cast<int32_t>(value)); }
  Id word(uint64_t bits) { return constant(Kind::Int64, static_cast<int64_t>(bits)); }
  Id address(const void* pointer) { return word(reinterpret_cast<uintptr_t>(pointer)); }
  Id real(double number) { return constant(Kind::Float64, std::bit_cast<int64_t>(number)); }
  Id boolean(bool value) { return constant(Kind::Bool, value); }
  BufferId add_buffer(uint32_t words);
  void grow(BufferId buffer, uint32_t words);
  Id address_of(BufferId buffer);

  Id emit(Op op, Kind kind, std::initializer_list<Id> inputs) { return add({.op = op, .kind = kind}, inputs); }
  // These have the kind of their inputs.
  Id unary(Op op, Id value) { return emit(op, kind_of(value), {value}); }
  Id binary(Op op, Id left, Id right) { return emit(op, kind_of(left), {left, right}); }
  Id with_constant(Op op, Id left, uint64_t right) { return binary(op, left, like(left, right)); }
  Id exact(Op op, Kind kind, std::initializer_list<Id> inputs) {
    return add({.op = op, .kind = kind, .is_exact = true}, inputs);
  }

  Test test(Condition condition, Id value, uint64_t constant) { return {condition, value, like(value, constant)}; }
  Test equals(Id value, uint64_t constant) { return test(Condition::Equal, value, constant); }
  Test is_true(Id boolean);
  Id to_boolean(Test test);
  Id select(Test test, Id if_true, Id if_false);

  Id load(Access access, Address address);
  Id load(Width width, Id base, int64_t offset = 0) { return load({width}, {base, offset}); }
  void store(Access access, Address address, Id value);
  void store(Width width, Id base, int64_t offset, Id value) { store({width}, {base, offset}, value); }

  Id call(Kind result, Id target, Ids arguments, Convention convention = Convention::Plain);
  void pass_on(Id entry, Ids parameters);

  ExitId add_exit(Ids values, bool follows_call);
  void guard(Test test, Departure departure);
  Id checked(Op op, Id left, Id right, Departure departure);
  void leave(Departure departure);

  bool is_reachable() const { return is_reachable_; }
  Label add_label(bool is_cold);
  Label add_label() { return add_label(is_cold_); }  // As cold as the code here.
  bool is_used(Label label) const { return code_[label].first_jump != Id::None; }
  void jump(Label label, Ids values = {});
  void jump_if(Test test, Label label, Odds odds = Odds::Unknown, Ids values = {});
  void jump_if(Test test, Label label, float probability);
  void jump_by(Id key, SwitchTable table);
  // What is reachable must have jumped away. The label's phis are the values that follow it.
  void bind(Label label);
  Id phi(Label label, size_t index);
  void end(Op terminator, std::initializer_list<Id> inputs = {});

 private:
  Id like(Id value, uint64_t bits) {
    return kind_of(value) == Kind::Int32 ? int32(bits) : constant(kind_of(value), bits);
  }
  Id add(Instruction instruction, Ids inputs, Ids more = {});
  Id add(Instruction instruction, std::initializer_list<Id> inputs, Ids more = {}) {
    return add(instruction, Ids(inputs.begin(), inputs.size()), more);
  }
  Id add_access(Instruction instruction, Address address, Ids before);
  Id add_departure(Instruction instruction, std::initializer_list<Id> inputs, Departure departure);
  void add_jump_if(Instruction jump, Test test, Ids values);
  void note_jump(Label label, Id jump, size_t value_count);
  std::optional<bool> decide(Test test) const;

  Code& code_;
  SiteId site_ = SiteId::None;
  std::optional<uint32_t> guard_;
  bool is_reachable_ = true;
  bool is_cold_ = false;
  std::optional<Id> last_hot_call_;
};

}  // namespace hunch::lowered
