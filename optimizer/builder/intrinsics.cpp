// The intrinsics on the hot paths of builtins that are written in JavaScript.
#include "frontend/bytecode/intrinsics.h"

#include "optimizer/builder/builder.h"
#include "optimizer/builder/helpers.h"
#include "runtime/builtins/array_like.h"
#include "runtime/intrinsics/intrinsics.h"
#include "runtime/regexp/regexp_state.h"

namespace hunch::ir {

Node* Builder::has_kind(Node* value, CellKind kind) {
  std::optional<ShapeSet> shapes = known_shapes(value);
  auto matches = [&](ShapeId id) { return id >= ShapeId::FirstObject && vm_.shapes[id]->object_kind() == kind; };
  if (shapes && std::ranges::all_of(*shapes, matches)) return graph_.boolean(true);
  if (shapes && std::ranges::none_of(*shapes, matches)) return graph_.boolean(false);
  Label done;
  jump_unless(has_type(value, type_of_kind(kind)), done, 0.9, {graph_.boolean(false)});
  jump(done, {test(Op::Equal, load_byte(tagged(value), Layout::kind, "kind"), graph_.int32(raw(kind)))});
  return bind_value(done);
}

// What `map` and `filter` fill, as long as no script has redefined the species of plain arrays.
Node* Builder::try_species_array(Node* original, Node* capacity) {
  std::optional<ShapeSet> shapes = known_shapes(original);
  if (!shapes || !std::ranges::includes(plain_array_shapes(), *shapes) || !may_assume(BreakReason::PrototypeChanged) ||
      !may_assume(BreakReason::ConstantChanged))
    return nullptr;
  std::optional<std::array<PropertyCell*, 2>> cells = default_species_cells(realm());
  if (!cells || !std::ranges::all_of(*cells, &PropertyCell::is_constant)) return nullptr;
  for (PropertyCell* each : *cells) assume(each->assumption());
  if (capacity == graph_.int32(0)) return allocate_array(ElementsKind::PackedInt32, {});
  return call_leaf(HELPER(helpers::create_array_with_room), Rep::Tagged, Type::Array,
                   {address(&realm()), to_int32(capacity)});
}

// The pattern is looked up once, here.
Node* Builder::try_regexp_literal(Node* source, Node* flags) {
  if (!constant_as<String>(source) || !constant_as<String>(flags)) return nullptr;
  RegExpPattern* pattern = RegExpPattern::find(vm_, constant_as<String>(source),
                                               MUST(parse_regexp_flags(realm(), constant_as<String>(flags))));
  if (!pattern) return nullptr;
  RegExpState& state = RegExpState::of(realm());
  return call(HELPER(helpers::create_regexp), {address(&realm()), cell(&state), cell(pattern)}, region::none);
}

// Gives null if it takes a call.
Node* Builder::try_intrinsic(Intrinsic intrinsic, const Values& arguments) {
  if (intrinsic == Intrinsic::IteratorSymbol) return cell(vm_.symbols.iterator.as_cell());
  if (arguments.empty() || caution() > 0) return nullptr;
  Node* value = arguments[0];
  switch (intrinsic) {
    case Intrinsic::ToObject: guard_type(value, Type::Object); return tagged(value);
    case Intrinsic::ToLength: return emit(Op::IntMax, Rep::Int32, {to_int32(value), graph_.int32(0)});
    case Intrinsic::ToIntegerOrInfinity: return is(type_of(value), Type::Int32) ? value : nullptr;
    case Intrinsic::IsTypedArray: return has_kind(value, CellKind::TypedArray);
    case Intrinsic::PlainSpeciesArray: return try_species_array(value, arguments[1]);
    case Intrinsic::CreateRegExp: return try_regexp_literal(value, arguments[1]);
    case Intrinsic::MapTable:
    case Intrinsic::SetTable:
      guard(has_kind(value, intrinsic == Intrinsic::MapTable ? CellKind::Map : CellKind::Set),
            DeoptReason::UnexpectedType, value);
      return load(tagged(value), Layout::table, Rep::Tagged, Type::Internal, region::tables, "table");
    case Intrinsic::SeekEntry:
      return call_pure(HELPER(helpers::seek_entry), Rep::Int32, Type::Int32, {value, to_int32(arguments[1])},
                       region::tables);
    case Intrinsic::EntryKey:
    case Intrinsic::EntryValue: {
      using Entry = OrderedTable::Entry;
      Node* offset = emit(Op::IntMultiply, Rep::Word,
                          {emit(Op::Int32ToWord, Rep::Word, {to_int32(arguments[1])}), graph_.word(sizeof(Entry))});
      size_t field = intrinsic == Intrinsic::EntryKey ? offsetof(Entry, key) : offsetof(Entry, value);
      Node* entry = emit(Op::IntAdd, Rep::Word, {value, offset});
      return load(entry, sizeof(OrderedTable) + field, Rep::Tagged, Type::Value, region::tables, "entry");
    }
    default: return nullptr;
  }
}

void Builder::visit(const bytecode::CallRuntime& op) {
  Values arguments = get_list(op);
  bool appends = op.intrinsic == Intrinsic::AppendSpread || op.intrinsic == Intrinsic::AppendElements;
  if (appends && try_append(op, arguments)) return;
  if (Node* result = try_intrinsic(op.intrinsic, arguments)) return set(op.result, result);
  IntrinsicEffects effects = effects_of(op.intrinsic);
  Helper helper(code_of(op.intrinsic), name_of(op.intrinsic));
  std::initializer_list<Node*> operands = {address(&realm()), cell(&frame_->vector.function), value_list(arguments),
                                           graph_.word(std::ssize(arguments))};
  if (effects == IntrinsicEffects::Pure) return set(op.result, call_leaf(helper, Rep::Tagged, Type::Any, operands));
  Node* result = call(helper, operands, effects == IntrinsicEffects::Anything ? region::all : region::none);
  result->type = Type::Any;
  set(op.result, result);
  if (effects == IntrinsicEffects::Throws) terminate(graph_.create(Op::Unreachable, Rep::None, {}));
}

}  // namespace hunch::ir
