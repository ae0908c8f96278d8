// The methods of Map and Set, as calls that can neither throw nor run JavaScript.
#include "optimizer/builder/builtins/builtins.h"

namespace hunch::ir {

Node* try_collection_method(Emitter& out, KnownFunction known, Type type, const CallArguments& call) {
  using Known = KnownFunction;
  Node* collection = try_guard_likely_shapes(out, call.receiver, type);
  if (!collection) return nullptr;
  if (known == Known::MapSize || known == Known::SetSize)
    return out.load(out.load(collection, field::table), field::table_count);
  auto argument = [&](size_t index) {
    return index < call.values.size() ? out.tagged(call.values[index]) : out.undefined();
  };
  Node* key = argument(0);
  switch (known) {
    case Known::MapGet:
      return out.call_pure(HELPER(map_get), {collection, guard_is_value(out, key)}, Type::Value, region::tables);
    case Known::MapHas:
    case Known::SetHas:
      return out.call_pure(HELPER(collection_has), {collection, guard_is_value(out, key)}, Type::Boolean,
                           region::tables);
    case Known::MapDelete:
    case Known::SetDelete:
      return out.call_leaf(HELPER(collection_delete), {collection, key}, Type::Boolean, region::tables);
    case Known::MapSet:
      out.call_leaf(HELPER(map_set), {collection, key, argument(1)}, Type::None, region::tables);
      return collection;
    case Known::SetAdd:
      out.call_leaf(HELPER(set_add), {collection, key}, Type::None, region::tables);
      return collection;
    default: unreachable();
  }
}

}  // namespace hunch::ir
