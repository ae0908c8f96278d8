// Loads, stores, barriers and inline allocation. This is where a field becomes an address and an encoding.
#include "codegen/lowering/context.h"

namespace hunch::lowered {
namespace {

using ir::Storage;

[[clang::preserve_most]] void* allocate_slowly(Heap& heap, size_t bytes) { return heap.allocate(bytes); }
[[clang::preserve_most]] void remember(Cell* cell) { cell->write_barrier(); }

Address slot_of(Context& context, const ir::Node& access) {
  Id owner = context.values.of(access.owner());
  if (!access.index()) return {owner, access.field().offset};
  return {owner, access.field().offset, context.values.of(access.index()), sizeof(Value)};
}

Width width_of(Storage storage) {
  if (storage == Storage::RawByte) return Width::Uint8;
  return storage == Storage::RawInt32 ? Width::Int32 : Width::Int64;
}

Id load_field(Context& context, const ir::Node& load) {
  Storage storage = load.field().storage;
  // An int32 is in the low half. LLVM narrows a load by itself, unless it has a use for the whole word.
  bool reads_low_half = storage == Storage::Int32 && context.effort == Effort::Quick;
  Width width = reads_low_half ? Width::Int32 : width_of(storage);
  Id bits = context.out.load(access_in(*load.block, width), slot_of(context, load));
  if (reads_low_half || (storage != Storage::Int32 && storage != Storage::Double)) return bits;
  Id number = storage == Storage::Int32 ? low_half(context.out, bits) : unbox_double(context.out, bits);
  context.values.note_boxed_source(number, bits);
  return number;
}

Id encode(Context& context, Storage storage, ir::Node* value) {
  ir::Node* held = unboxed(value);
  bool is_seldom_whole = held->rep == ir::Rep::Float64 && held->op != ir::Op::Uint32ToFloat64;
  if (storage == Storage::Double || (storage == Storage::Number && is_seldom_whole))
    return box_double(context.out, context.values.of(held));
  Id bits = context.values.of(value);
  if (storage != Storage::Int32) return bits;
  std::optional<Id> source = context.values.boxed_source(bits);
  return source ? *source : box_int32(context.out, bits);
}

void store_field(Context& context, const ir::Node& store) {
  Storage storage = store.field().storage;
  Id bits = encode(context, storage, store.stored());
  context.out.store(access_in(*store.block, width_of(storage)), slot_of(context, store), bits);
}

Id address_as_value(Writer& out, Address address) {
  Id start = out.with_constant(Op::Add, address.base, address.offset);
  if (address.index == Id::None) return start;
  Id distance = out.with_constant(Op::ShiftLeft, with_zeros(out, address.index), std::countr_zero(address.scale));
  return out.binary(Op::Add, start, distance);
}

void lower_barrier(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  Id owner = context.values.of(node.owner());
  Join join(out);
  join.arrive_if(!out.equals(out.load(Width::Uint8, owner, Layout::gc_state), raw(GcState::Old)), Odds::Mostly);
  if (node.op == ir::Op::BarrierForAll) {
    call_sparingly(out, Kind::None, remember, {owner});
  } else {
    if (!is(node.stored()->type, ir::Type::Cell))
      join.arrive_if(!is_cell_or_hole(out, context.values.of(node.stored())), Odds::Unknown);
    Id slot = address_as_value(out, slot_of(context, node));
    call_sparingly(out, Kind::None, Heap::remember_slot, {owner, slot, context.values.of(node.stored())});
  }
  join.finish();
}

Id take_memory(Context& context, const ir::Node& allocation) {
  Writer& out = context.out;
  Heap& heap = context.vm.heap;
  size_t size = Heap::round_size(allocation.object().size);
  Join join(out);
  if (size <= Heap::largest_exact_size) {
    Label refill = out.add_label(true);
    Id run = out.address(&heap.run_for(size));
    Id cursor = out.load(Width::Int64, run, offsetof(Heap::Run, cursor));
    out.jump_if({Condition::Equal, cursor, out.load(Width::Int64, run, offsetof(Heap::Run, limit))}, refill,
                Odds::Rarely);
    out.store(Width::Int64, run, offsetof(Heap::Run, cursor), out.with_constant(Op::Add, cursor, size));
    join.arrive(cursor);
    out.bind(refill);
  }
  context.frame.note_call(allocation);
  return join.finish(call_sparingly(out, Kind::Int64, allocate_slowly, {out.address(&heap), out.word(size)}));
}

Id allocate(Context& context, const ir::Node& node) {
  Writer& out = context.out;
  const ir::ObjectLayout& layout = node.object();
  Id cell = take_memory(context, node);
  out.store(Width::Int64, cell, 0, out.word(Layout::header(layout)));
  for (size_t i = 0; i < layout.fields.size(); i++) {
    const ir::Field& field = *layout.fields[i];
    out.store(width_of(field.storage), cell, field.offset, encode(context, field.storage, node.input(i)));
  }
  return cell;
}

}  // namespace

Access access_in(const ir::Block& block, Width width) {
  return {.width = width, .is_in_counted_loop = block.loop && block.loop->is_counted()};
}

Test is_present(Context& context, const ir::Node& node) {
  return !is_hole(context.out, context.out.load(access_in(*node.block, Width::Int64), slot_of(context, node)));
}

Id lower_memory(Context& context, const ir::Node& node) {
  switch (node.op) {
    case ir::Op::HasElement: return context.out.to_boolean(is_present(context, node));
    case ir::Op::LoadBytes: context.frame.hold(context.values.of(node.owner())); return load_field(context, node);
    case ir::Op::LoadField:
    case ir::Op::LoadElement: return load_field(context, node);
    case ir::Op::StoreField:
    case ir::Op::AddField:
    case ir::Op::StoreElement: store_field(context, node); return Id::None;
    case ir::Op::Barrier:
    case ir::Op::BarrierForAll: lower_barrier(context, node); return Id::None;
    case ir::Op::Allocate: return allocate(context, node);
    case ir::Op::StoreShape: {
      Id object = context.input(node, 0);
      context.out.store(Width::Int32, object, Layout::shape_id, context.out.int32(raw(node.shapes->ids[0])));
      return object;
    }
    default: unreachable();
  }
}

}  // namespace hunch::lowered
