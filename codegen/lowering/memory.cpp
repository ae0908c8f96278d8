// Loads, stores, barriers and inline allocation. This is where a field becomes an address and an encoding.
#include "codegen/lowering/lowering.h"

namespace hunch::ir {
namespace {

[[clang::preserve_most]] void* allocate_slowly(Heap& heap, size_t bytes) { return heap.allocate(bytes); }
[[clang::preserve_most]] void remember(Cell* cell) { cell->write_barrier(); }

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
Lowering::Bits Lowering::element(const Node& access, llvm::Type* type, Node* base, Node* index, uint64_t offset) {
  bool is_signed = access.block->loop && access.block->loop->is_counted();
  return builder_.CreateInBoundsGEP(type, pointer(get(base), offset),
                                    builder_.CreateIntCast(get(index), word_, is_signed));
}

Lowering::Bits Lowering::slot_of(const Node& access) {
  uint32_t offset = access.field().offset;
  if (!access.index()) return pointer(get(access.owner()), offset);
  return element(access, word_, access.owner(), access.index(), offset);
}

Lowering::Bits Lowering::decode(const Field& field, Bits slot) {
  switch (field.storage) {
    case Storage::Value:
    case Storage::Number:
    case Storage::RawWord: return builder_.CreateLoad(word_, slot);
    case Storage::Int32: return builder_.CreateTrunc(builder_.CreateLoad(word_, slot), int32_);
    case Storage::Double: return unbox_double(builder_.CreateLoad(word_, slot));
    case Storage::RawByte: return builder_.CreateZExt(builder_.CreateLoad(byte_, slot), int32_);
    case Storage::RawInt32: return builder_.CreateLoad(int32_, slot);
  }
  unreachable();
}

Lowering::Bits Lowering::encode(const Field& field, Node* value) {
  switch (field.storage) {
    case Storage::Value:
    case Storage::RawWord:
    case Storage::RawInt32: return get(value);
    case Storage::Int32: return box_int32(get(value));
    case Storage::Double: return box_double(get(value));
    case Storage::RawByte: return builder_.CreateTrunc(get(value), byte_);
    case Storage::Number: {
      Node* held = unboxed(value);
      bool is_seldom_whole = held->rep == Rep::Float64 && held->op != Op::Uint32ToFloat64;
      return is_seldom_whole ? box_double(get(held)) : get(value);
    }
  }
  unreachable();
}

Lowering::Bits Lowering::is_present(const Node& test) {
  return builder_.CreateICmpNE(builder_.CreateLoad(word_, slot_of(test)), word(Value::hole_bits));
}

void Lowering::lower_barrier(const Node& node) {
  Bits owner = get(node.owner());
  Join join;
  Bits is_old = equals(load(byte_, owner, Layout::gc_state), raw(GcState::Old));
  leave_if(builder_.CreateNot(is_old), join, nullptr, Odds::Mostly);
  if (node.op == Op::BarrierForAll) {
    sparing_registers(call(builder_.getVoidTy(), remember, {owner}));
  } else {
    if (!is(node.stored()->type, Type::Cell))
      leave_if(builder_.CreateNot(is_cell_or_hole(get(node.stored()))), join, nullptr);
    sparing_registers(call(builder_.getVoidTy(), Heap::remember_slot, {owner, slot_of(node)}));
  }
  finish(join, nullptr);
}

Lowering::Bits Lowering::lower_typed_access(const Node& node) {
  using Mode = TypedAccess::Mode;
  ElementsKind kind = node.typed_access().kind;
  llvm::Type* type = kind == ElementsKind::Float64   ? double_
                     : kind == ElementsKind::Float32 ? builder_.getFloatTy()
                                                     : builder_.getIntNTy(element_size(kind) * 8);
  Mode mode = node.typed_access().mode;
  Bits slot = element(node, mode == Mode::Element ? type : byte_, node.input(0), node.inputs.back());
  llvm::Align alignment(mode == Mode::Element ? element_size(kind) : 1);
  auto in_order = [&](Bits value) {
    if (mode != Mode::BigEndian || type == byte_) return value;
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
  const ObjectLayout& layout = node.object();
  size_t size = Heap::round_size(layout.size);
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
  builder_.CreateStore(word(Layout::header(layout)), pointer(cell));
  for (size_t i = 0; i < layout.fields.size(); i++)
    builder_.CreateStore(encode(*layout.fields[i], node.input(i)), pointer(cell, layout.fields[i]->offset));
  return cell;
}

Lowering::Bits Lowering::lower_memory(const Node& node) {
  switch (node.op) {
    case Op::HasShape: return lower_has_shape(node);
    case Op::HasElement: return is_present(node);
    case Op::LoadField:
    case Op::LoadElement: return decode(node.field(), slot_of(node));
    case Op::LoadBytes: {
      llvm::AllocaInst* owner = nullptr;
      if (may_collect_) builder_.CreateStore(get(node.owner()), reserve(owner, 1), true);
      return decode(node.field(), slot_of(node));
    }
    case Op::StoreField:
    case Op::AddField:
    case Op::StoreElement: {
      Bits bits = encode(node.field(), node.stored());
      return builder_.CreateStore(bits, slot_of(node));
    }
    case Op::StoreShape: {
      Bits object = get(node.input(0));
      builder_.CreateStore(builder_.getInt32(raw(node.shapes->ids[0])), pointer(object, Layout::shape_id));
      return object;
    }
    case Op::Barrier:
    case Op::BarrierForAll: lower_barrier(node); return nullptr;
    case Op::LoadTyped:
    case Op::StoreTyped: return lower_typed_access(node);
    case Op::LoadCodeUnit: return lower_code_unit(node);
    case Op::ProbeStubCache: return lower_probe(node);
    case Op::Allocate: return lower_allocate(node);
    case Op::ValueList: return lower_value_list(node);
    case Op::Assert:
    case Op::CallPure:
    case Op::CallLeaf:
    case Op::Call:
    case Op::CallEntry:
    case Op::ConstructEntry: return lower_call(node);
    case Op::CountHotness: lower_count_hotness(node); return nullptr;
    case Op::PollInterrupt: lower_poll(); return nullptr;
    default: unreachable();
  }
}

}  // namespace hunch::ir
