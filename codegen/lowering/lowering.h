// codegen/lowering/lowering.h: the state of one graph's translation to LLVM IR. Every value is an integer or a double.
// All reasoning about JavaScript is done by now, so each node becomes a few instructions, whatever surrounds it.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "codegen/lowering/lower.h"
#include "optimizer/graph/layout.h"

namespace hunch::ir {

class Lowering {
 public:
  Lowering(const Graph& graph, const CodegenOptions& options, RegisterExits* register_exits, llvm::Module& module);
  llvm::Function& run();

 private:
  using Bits = llvm::Value*;
  enum class Odds : uint8_t { Even, Rarely, Mostly };

  // Where the arms of a small choice within one node meet.
  struct Join {
    llvm::BasicBlock* block = nullptr;
    llvm::SmallVector<std::pair<Bits, llvm::BasicBlock*>, 4> arms;
  };
  struct SharedExit {
    llvm::BasicBlock* block = nullptr;
    llvm::PHINode* guard = nullptr;
    llvm::PHINode* tested = nullptr;
  };

  // function.cpp: the frame, blocks, and what ends them.
  void survey();
  void begin_function();
  void load_arguments();
  void lower(const Block& block);
  Bits lower(const Node& node);
  void lower_terminator(const Node& node);
  void set_position(const Node& node);
  void return_value(Bits value);
  llvm::BasicBlock* create_block(Odds odds = Odds::Even);
  void branch(Bits condition, llvm::BasicBlock* if_true, llvm::BasicBlock* if_false, Odds odds);
  // Goes on where `condition` is false.
  void leave_if(Bits condition, Join& join, Bits result, Odds odds = Odds::Even);
  Bits finish(Join& join, Bits result);

  // values.cpp: constants, boxing, and tests of type and shape.
  llvm::Type* type_for(Rep rep);
  Bits get(Node* node);
  Bits word(uint64_t bits) { return builder_.getInt64(bits); }
  Bits address(const void* pointer) { return word(reinterpret_cast<uintptr_t>(pointer)); }
  Bits real(double number) { return llvm::ConstantFP::get(double_, number); }
  Bits equals(Bits value, uint64_t bits);
  Bits box(const Node& node);
  Bits box_int32(Bits integer);
  Bits box_double(Bits number);
  Bits unbox_int32(Bits value);
  Bits unbox_double(Bits value);
  Bits unbox_number(Bits value);
  Bits is_int32(Bits value);
  Bits is_number(Bits value);
  Bits is_cell_or_hole(Bits value);
  Bits is_primitive_in(Bits value, Type wanted, Type possible);
  Bits has_kind_in(Bits cell, Type wanted, Type possible);
  Bits has_type(Bits value, Type wanted, Type possible);
  Bits has_shape_in(Bits cell, const Shapes& shapes);
  Bits lower_has_shape(const Node& node);
  Bits lower_to_boolean(const Node& node);
  Bits lower_strict_equal(const Node& node);

  // guards.cpp
  Bits lower_guard(const Node& node);
  void guard_type(const Node& node, Type wanted);
  Bits guard_number(const Node& node);

  // arithmetic.cpp
  Bits lower_pure(const Node& node);
  Bits lower_arithmetic(const Node& node);
  Bits lower_checked(const Node& node);
  Bits convert_if_small(Bits number);
  Bits lower_truncate(const Node& node);
  Bits lower_clamp(Node* value);
  Bits purify(Bits number);

  // memory.cpp: loads, stores, barriers and allocation.
  Bits pointer(Bits base, uint64_t offset = 0);
  Bits load(llvm::Type* type, Bits base, uint64_t offset = 0);
  Bits element(const Node& access, llvm::Type* type, Node* base, Node* index, uint64_t offset = 0);
  Bits slot_of(const Node& access);
  Bits decode(const Field& field, Bits slot);
  Bits encode(const Field& field, Node* value);
  Bits is_present(const Node& test);
  Bits lower_memory(const Node& node);
  Bits lower_typed_access(const Node& node);
  Bits lower_allocate(const Node& node);
  void lower_barrier(const Node& node);

  // strings.cpp
  Bits lower_characters(const Node& node);
  Bits lower_code_unit(const Node& node);
  Bits lower_from_code_unit(const Node& node);

  // calls.cpp
  Bits lower_value_list(const Node& node);
  Bits lower_call(const Node& node);
  Bits result_of_construct(Bits returned, Bits receiver);
  void lower_count_hotness(const Node& node);
  void lower_poll();
  llvm::CallInst* call(llvm::Type* result, Bits target, llvm::ArrayRef<Bits> arguments);
  template <class Function>
  llvm::CallInst* call(llvm::Type* result, Function* helper, llvm::ArrayRef<Bits> arguments) {
    return call(result, word(reinterpret_cast<uintptr_t>(helper)), arguments);
  }
  // For a helper that is marked `preserve_most`.
  Bits sparing_registers(llvm::CallInst* call) const;

  // stub_cache.cpp
  Bits lower_probe(const Node& node);

  // exits.cpp
  void exit_unless(Bits condition, const Node& guard) { test_guard(condition, true, guard); }
  void exit_if(Bits condition, const Node& guard) { test_guard(condition, false, guard); }
  void test_guard(Bits condition, bool expected, const Node& guard);
  llvm::BasicBlock* exit_for(const Node& guard);
  void exit_after_call_if(Bits condition, const Node& call, Bits result);
  Bits widen_bool(Bits value);
  size_t exit_slot_of(Bits value);
  void take_exit(Node* state, bool follows_call, Bits first, Bits second);

  const Graph& graph_;
  OptimizedCode& code_;
  Vm& vm_;
  const CodegenOptions& options_;
  RegisterExits* register_exits_;
  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  llvm::IntegerType* const byte_ = builder_.getInt8Ty();
  llvm::IntegerType* const int32_ = builder_.getInt32Ty();
  llvm::IntegerType* const word_ = builder_.getInt64Ty();
  llvm::Type* const double_ = builder_.getDoubleTy();
  llvm::Function* function_ = nullptr;
  llvm::DISubprogram* subprogram_ = nullptr;
  llvm::MDNode* weights_[3] = {};  // By Odds.

  std::vector<Bits> values_;
  std::vector<llvm::BasicBlock*> blocks_;
  std::vector<llvm::BasicBlock*> cold_blocks_;
  boost::unordered_flat_map<Node*, SharedExit> exits_;

  bool may_collect_ = false;
  uint32_t argument_count_ = 0;  // That the function reads by name.
  Bits arguments_ = nullptr;
  Bits frame_ = nullptr;
  llvm::AllocaInst* lists_[2] = {};
  llvm::AllocaInst* exit_buffer_ = nullptr;
  boost::unordered_flat_map<Bits, size_t> exit_slots_;
  llvm::BasicBlock* leave_ = nullptr;  // Where exits go once they have filled the buffer.
  llvm::AllocaInst* reserve(llvm::AllocaInst*& buffer, size_t words);
};

}  // namespace hunch::ir
