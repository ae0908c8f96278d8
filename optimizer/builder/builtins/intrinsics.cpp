// The intrinsics on the hot paths of builtins that are written in JavaScript.
#include "frontend/bytecode/intrinsics.h"

#include "optimizer/builder/allocation.h"
#include "optimizer/builder/elements.h"
#include "optimizer/builder/generators.h"
#include "optimizer/builder/spread.h"
#include "optimizer/helpers/helpers.h"
#include "runtime/builtins/array_like.h"
#include "runtime/intrinsics/intrinsics.h"
#include "runtime/regexp/regexp_state.h"

namespace hunch::ir {
namespace {

// What `map` and `filter` fill, as long as no script has redefined the species of plain arrays.
Node* try_species_array(Emitter& out, Realm& realm, Node* original, Node* capacity) {
  Assumptions& assumptions = out.assumptions;
  const Shapes* shapes = likely_shapes(out, original);
  if (!shapes || !assumptions.shapes(plain_array_shapes(realm))->includes(*shapes)) return nullptr;
  if (!assumptions.may_assume(BreakReason::PrototypeChanged) || !assumptions.may_assume(BreakReason::ConstantChanged))
    return nullptr;
  std::optional<std::array<PropertyCell*, 2>> cells = default_species_cells(realm);
  if (!cells || !std::ranges::all_of(*cells, &PropertyCell::is_constant)) return nullptr;
  for (PropertyCell* each : *cells) assumptions.assume(each->assumption());
  guard_shapes(out, original, plain_array_shapes(realm));
  if (capacity == out.int32(0)) return allocate_array(out, realm, ElementsKind::PackedInt32, {});
  return out.call_leaf(HELPER(helpers::create_array_with_room), {out.address(&realm), to_int32(out, capacity)},
                       Type::Array);
}

// The pattern is looked up once, here.
Node* try_regexp_literal(Emitter& out, Realm& realm, String* source, String* flags) {
  if (!source || !flags) return nullptr;
  RegExpPattern* pattern = RegExpPattern::find(out.vm, source, MUST(parse_regexp_flags(realm, flags)));
  if (!pattern) return nullptr;
  Node* state = out.cell(&RegExpState::of(realm));
  return out.call(HELPER(helpers::create_regexp), {out.address(&realm), state, out.cell(pattern)}, region::none);
}

// A builtin calls this only with a table, and with an index that it has just found in it.
Node* load_entry(Emitter& out, Node* table, Node* index, size_t offset_in_entry) {
  constexpr int32_t words_per_entry = sizeof(OrderedTable::Entry) / sizeof(Value);
  Node* word = out.emit(Op::IntMultiply, {to_int32(out, index), out.int32(words_per_entry)});
  Field entries =
      field::pointer("entry", Type::Handle, sizeof(OrderedTable) + offset_in_entry, Type::Value, region::tables);
  return out.load(out.refine(table, Type::Handle), out.emit(Op::InBounds, {word, out.int32(INT32_MAX)}), entries);
}

Node* seek_entry(Emitter& out, Node* table, Node* index) {
  Inputs arguments = {out.refine(table, Type::Handle), to_int32(out, index)};
  return out.call_pure(HELPER(helpers::seek_entry), arguments, Type::Int32, region::tables);
}

// Gives null if it takes a call.
Node* try_intrinsic(Emitter& out, const Activation& frame, Intrinsic intrinsic, const Values& arguments) {
  if (intrinsic == Intrinsic::IteratorSymbol) return out.cell(out.vm.symbols.iterator.as_cell());
  if (arguments.empty() || frame.caution() > 0) return nullptr;
  Node* value = arguments[0];
  switch (intrinsic) {
    case Intrinsic::ToObject: return guard_type(out, value, Type::Object);
    case Intrinsic::ToLength: return out.emit(Op::IntMax, {to_int32(out, value), out.int32(0)});
    case Intrinsic::ToIntegerOrInfinity: return out.type_of(value) == Type::Int32 ? value : nullptr;
    case Intrinsic::IsTypedArray: return has_type(out, value, Type::TypedArray);
    case Intrinsic::PlainSpeciesArray: return try_species_array(out, frame.realm(), value, arguments[1]);
    case Intrinsic::CreateRegExp:
      return try_regexp_literal(out, frame.realm(), constant_as<String>(value), constant_as<String>(arguments[1]));
    case Intrinsic::MapTable: return out.load(guard_type(out, value, Type::Map), field::table);
    case Intrinsic::SetTable: return out.load(guard_type(out, value, Type::Set), field::table);
    case Intrinsic::SeekEntry: return seek_entry(out, value, arguments[1]);
    case Intrinsic::EntryKey: return load_entry(out, value, arguments[1], offsetof(OrderedTable::Entry, key));
    case Intrinsic::EntryValue: return load_entry(out, value, arguments[1], offsetof(OrderedTable::Entry, value));
    case Intrinsic::CreateGenerator: return try_create_generator(out, frame);
    case Intrinsic::FinishGenerator: return try_finish_generator(out, frame);
    case Intrinsic::AppendSpread:
    case Intrinsic::AppendElements: return try_append(out, frame, intrinsic, arguments);
    default: return nullptr;
  }
}

Node* call_intrinsic(Emitter& out, const Activation& frame, Intrinsic intrinsic, const Values& arguments) {
  IntrinsicEffects effects = effects_of(intrinsic);
  Helper helper(code_of(intrinsic), name_of(intrinsic));
  Inputs operands = {out.address(&frame.realm()), out.cell(&frame.vector.function), out.value_list(arguments),
                     out.graph.word(std::ssize(arguments))};
  if (effects == IntrinsicEffects::Pure) return out.call_leaf(helper, operands, Type::Any);
  Node* result =
      out.call(helper, operands, effects == IntrinsicEffects::Anything ? region::all : region::none, Type::Any);
  if (effects == IntrinsicEffects::Throws) out.terminate(Op::Unreachable);
  return result;
}

}  // namespace

void build(Builder& builder, Activation& frame, const bytecode::CallRuntime& op) {
  Values arguments = frame.get_list(op);
  Node* result = try_intrinsic(builder.out, frame, op.intrinsic, arguments);
  if (!result) result = call_intrinsic(builder.out, frame, op.intrinsic, arguments);
  // These give the array as it is now, which the rest of the literal goes on with.
  if (op.intrinsic == Intrinsic::AppendSpread || op.intrinsic == Intrinsic::AppendElements)
    frame.set(Out{bytecode::register_list(op).front()}, result);
  frame.set(op.result, result);
}

}  // namespace hunch::ir
