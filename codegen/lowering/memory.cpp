// Loads, stores with their barrier, inline allocation, and calls.
#include "codegen/lowering/lowering.h"

namespace hunch::ir {
namespace {

[[clang::preserve_most]] void* allocate_slowly(Heap& heap, size_t bytes) { return heap.allocate(bytes); }
[[clang::preserve_most]] void join_rope(String* rope) {
  rope->visit([](auto) {});
}
[[clang::preserve_most]] bool report_hot_code(OptimizedCode& code) {
  return DeoptClient::of(code.vm()).quick_code_is_hot(code);
}

// No script can catch this, so no frame needs to be rebuilt.
Completion<Value> terminate(Vm& vm) {
  TRY(vm.handle_interrupts());
  unreachable();
}

}  // namespace

Lowering::Bits Lowering::pointer(Bits base, uint64_t offset) {
  if (auto* known = llvm::dyn_cast<llvm::ConstantInt>(base))
    return builder_.CreateIntToPtr(word(known->getZExtValue() + offset), builder_.getPtrTy());
  Bits start = builder_.CreateIntToPtr(base, builder_.getPtrTy());
  return offset == 0 ? start : builder_.CreateConstInBoundsGEP1_64(byte_, start, offset);
}

Lowering::Bits Lowering::load(llvm::Type* type, Bits base, uint64_t offset) {
  return builder_.CreateLoad(type, pointer(base, offset));
}

// The index is not negative. Widening it with zeros is free, but the vectorizer understands a signed index better.
Lowering::Bits Lowering::element(const Node& access, llvm::Type* type, Node* index, uint64_t offset) {
  bool is_signed = access.block->loop && access.block->loop->is_counted;
  return builder_.CreateInBoundsGEP(type, pointer(get(access.input(0)), offset),
                                    builder_.CreateIntCast(get(index), word_, is_signed));
}

llvm::CallInst* Lowering::call(llvm::Type* result, Bits target, llvm::ArrayRef<Bits> arguments) {
  llvm::SmallVector<llvm::Type*, 6> types;
  for (Bits argument : arguments) types.push_back(argument->getType());
  return builder_.CreateCall(llvm::FunctionType::get(result, types, false), pointer(target), arguments);
}

// The quick back end is fast only for the C convention, which is compatible.
Lowering::Bits Lowering::sparing_registers(llvm::CallInst* call) const {
  if (code_.effort == Effort::Thorough) call->setCallingConv(llvm::CallingConv::PreserveMost);
  return call;
}

void Lowering::store_value(const Node& node, Bits slot) {
  Bits value = get(node.input(1));
  builder_.CreateStore(value, slot);
  if (!node.needs_barrier) return;
  Bits owner = get(node.input(0));
  Join join;
  leave_if(builder_.CreateICmpNE(load(byte_, owner, Layout::gc_state), builder_.getInt8(raw(GcState::Old))), join,
           nullptr, Odds::Mostly);
  if (!is(node.input(1)->type, Type::Cell)) leave_if(builder_.CreateNot(is_cell_or_hole(value)), join, nullptr);
  sparing_registers(call(builder_.getVoidTy(), Heap::remember_slot, {owner, slot}));
  finish(join, nullptr);
}

Lowering::Bits Lowering::lower_typed_access(const Node& node) {
  auto kind = static_cast<ElementsKind>(node.detail);
  llvm::Type* type = kind == ElementsKind::Float64   ? double_
                     : kind == ElementsKind::Float32 ? builder_.getFloatTy()
                                                     : builder_.getIntNTy(element_size(kind) * 8);
  auto mode = static_cast<TypedAccess>(node.immediate);
  Bits slot = element(node, mode == TypedAccess::Element ? type : byte_, node.inputs.back());
  llvm::Align alignment(mode == TypedAccess::Element ? element_size(kind) : 1);
  auto in_order = [&](Bits value) {
    if (mode != TypedAccess::BigEndian || type == byte_) return value;
    Bits bits = builder_.CreateBitCast(value, builder_.getIntNTy(element_size(kind) * 8));
    return builder_.CreateBitCast(builder_.CreateUnaryIntrinsic(llvm::Intrinsic::bswap, bits), type);
  };
  if (node.op == Op::StoreTyped) {
    Bits value = get(node.input(1));
    value = type->isIntegerTy() ? builder_.CreateTrunc(value, type) : builder_.CreateFPTrunc(value, type);
    return builder_.CreateAlignedStore(in_order(value), slot, alignment);
  }
  Bits value = in_order(builder_.CreateAlignedLoad(type, slot, alignment));
  if (!type->isIntegerTy()) return builder_.CreateFPExt(value, double_);
  return builder_.CreateIntCast(value, int32_, kind == ElementsKind::Int8 || kind == ElementsKind::Int16);
}

Lowering::Bits Lowering::lower_allocate(const Node& node) {
  size_t size = Heap::round_size(node.detail);
  Join join;
  if (code_.effort == Effort::Thorough && size <= Heap::largest_exact_size) {
    Bits run = address(&vm_.heap.run_for(size));
    Bits cursor = load(word_, run, offsetof(Heap::Run, cursor));
    llvm::BasicBlock* bump = create_block();
    llvm::BasicBlock* refill = create_block(Odds::Rarely);
    branch(builder_.CreateICmpEQ(cursor, load(word_, run, offsetof(Heap::Run, limit))), refill, bump, Odds::Rarely);
    builder_.SetInsertPoint(bump);
    builder_.CreateStore(builder_.CreateAdd(cursor, word(size)), pointer(run, offsetof(Heap::Run, cursor)));
    join = {create_block(), {{cursor, bump}}};
    builder_.CreateBr(join.block);
    builder_.SetInsertPoint(refill);
  }
  Bits cell = finish(join, sparing_registers(call(word_, allocate_slowly, {address(&vm_.heap), word(size)})));
  builder_.CreateStore(word(node.immediate), pointer(cell));
  return cell;
}

Lowering::Bits Lowering::lower_call(const Node& node) {
  llvm::SmallVector<Bits, 6> arguments;
  for (Node* input : std::span(node.inputs).subspan(1)) arguments.push_back(get(input));
  auto field = [this](size_t offset) { return builder_.CreateConstGEP1_64(byte_, frame_, offset); };
  if (node.state || (options_.is_observed && code_.links_frame))
    builder_.CreateStore(builder_.getInt32(raw(node.site)), field(offsetof(OptimizedFrame, site)));
  Bits result = call(type_for(node.rep), get(node.input(0)), arguments);
  if (!node.state) return result;
  if (node.detail == 1) {
    Join join;
    leave_if(equals(result, Value::undefined_bits), join, arguments[1], Odds::Mostly);
    leave_if(equals(result, Value::exception_bits), join, result);
    result = finish(join, builder_.CreateSelect(has_type(result, Type::Object, Type::Value), result, arguments[1]));
  }
  Bits is_invalidated =
      builder_.CreateIsNotNull(builder_.CreateLoad(int32_, field(offsetof(OptimizedFrame, is_invalidated))));
  exit_after_call_if(builder_.CreateOr(equals(result, Value::exception_bits), is_invalidated), node, result);
  return result;
}

void Lowering::lower_poll(const Node& node) {
  Join join;
  if (node.op == Op::CountHotness) {
    Bits budget = pointer(address(&code_.budget));
    Bits rest = builder_.CreateSub(builder_.CreateLoad(int32_, budget), builder_.getInt32(node.detail));
    builder_.CreateStore(rest, budget);
    leave_if(builder_.CreateICmpSGE(rest, builder_.getInt32(0)), join, nullptr, Odds::Mostly);
    exit_if(sparing_registers(call(builder_.getInt1Ty(), report_hot_code, {address(&code_)})), node);
    finish(join, nullptr);
    return;
  }
  // Interrupt::Service can wait: a loop that needs new code calls something that polls for it.
  Bits interrupts = builder_.CreateLoad(int32_, pointer(address(&vm_), offsetof(Vm, interrupts)), true);
  llvm::BasicBlock* stop = create_block(Odds::Rarely);
  llvm::BasicBlock* rest = create_block();
  branch(builder_.CreateICmpUGT(interrupts, builder_.getInt32(raw(Interrupt::Service))), stop, rest, Odds::Rarely);
  builder_.SetInsertPoint(stop);
  return_value(call(word_, terminate, {address(&vm_)}));
  builder_.SetInsertPoint(rest);
}

Lowering::Bits Lowering::lower_memory(const Node& node) {
  switch (node.op) {
    case Op::HasType:
    case Op::HasShape: return lower_guard(node);
    case Op::ToBoolean: return lower_to_boolean(node);
    case Op::StrictEqual: return lower_strict_equal(node);
    case Op::Load:
      if (node.detail == 1) return builder_.CreateZExt(load(byte_, get(node.input(0)), node.immediate), int32_);
      return load(type_for(node.rep), get(node.input(0)), node.immediate);
    case Op::LoadElement: return builder_.CreateLoad(word_, element(node, word_, node.input(1), Layout::element(0)));
    case Op::Store: store_value(node, pointer(get(node.input(0)), node.immediate)); return nullptr;
    case Op::StoreElement: store_value(node, element(node, word_, node.input(2), Layout::element(0))); return nullptr;
    case Op::LoadTyped:
    case Op::StoreTyped: return lower_typed_access(node);
    case Op::TypedData: {
      llvm::AllocaInst* owner = nullptr;
      if (may_collect_) builder_.CreateStore(get(node.input(0)), reserve(owner, 1), true);
      return load(word_, get(node.input(0)), node.immediate);
    }
    case Op::Characters: {
      Bits string = get(node.input(0));
      Join join;
      leave_if(equals(builder_.CreateAnd(load(byte_, string, Layout::flags), String::rope), 0), join, nullptr,
               Odds::Mostly);
      sparing_registers(call(builder_.getVoidTy(), join_rope, {string}));
      finish(join, nullptr);
      return load(word_, string, Layout::characters);
    }
    case Op::LoadCodeUnit: {
      Join join;
      leave_if(builder_.CreateNot(get(node.input(2))), join,
               builder_.CreateZExt(builder_.CreateLoad(byte_, element(node, byte_, node.input(1))), int32_));
      llvm::Type* unit = builder_.getInt16Ty();
      return finish(join, builder_.CreateZExt(builder_.CreateLoad(unit, element(node, unit, node.input(1))), int32_));
    }
    case Op::ProbeStubCache: return lower_probe(node);
    case Op::Allocate: return lower_allocate(node);
    case Op::ValueList: {
      llvm::AllocaInst* list = reserve(lists_[node.detail], node.inputs.size());
      for (size_t i = 0; i < node.inputs.size(); i++)
        builder_.CreateStore(get(node.input(i)), i == 0 ? list : builder_.CreateConstGEP1_64(word_, list, i));
      return builder_.CreatePtrToInt(list, word_);
    }
    case Op::Call:
    case Op::CallPure: return lower_call(node);
    case Op::CountHotness:
    case Op::PollInterrupt: lower_poll(node); return nullptr;
    default: unreachable();
  }
}

}  // namespace hunch::ir
