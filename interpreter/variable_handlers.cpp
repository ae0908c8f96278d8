// The handlers that move values between registers, constants, scopes and globals.
#include "feedback/property_cache.h"
#include "interpreter/handlers.h"
#include "interpreter/slow_paths.h"

namespace hunch {

#define LOAD_HANDLER(name, ...)       \
  HANDLER(name) {                     \
    OPERANDS(name);                   \
    REGISTER(result) = (__VA_ARGS__); \
    NEXT();                           \
  }
#define SCOPE() REGISTER(scope).as<Scope>()->ancestor(op.depth)

static Value read_import(Value variable) {
  auto* binding = variable.as<ImportBinding>();
  return binding->scope->at(binding->index);
}

LOAD_HANDLER(Move, REGISTER(value))
LOAD_HANDLER(LoadConstant, vector.constants[raw(op.constant)])
LOAD_HANDLER(LoadInt, Value::int32(op.value))
LOAD_HANDLER(LoadUndefined, Value::undefined())
LOAD_HANDLER(LoadNull, Value::null())
LOAD_HANDLER(LoadTrue, Value::boolean(true))
LOAD_HANDLER(LoadFalse, Value::boolean(false))
LOAD_HANDLER(LoadHole, Value::hole())
LOAD_HANDLER(CreateScope, Scope::create(vm.heap, REGISTER(parent).as<Scope>(), op.size))
LOAD_HANDLER(CopyScope, REGISTER(scope).as<Scope>()->copy())
LOAD_HANDLER(GetImport, read_import(SCOPE()->at(op.index)))

// A scoped variable has a form for each depth below this, and one for any depth.
constexpr uint32_t any_depth = 5;

template <uint32_t depth>
[[gnu::always_inline]] static inline Scope* scope_of(const auto& op, const Value* registers) {
  auto* scope = REGISTER(scope).template as<Scope>();
  if (depth == any_depth) return scope->ancestor(op.depth);
  for_each_constant<depth>([&]<size_t> { scope = scope->parent(); });
  return scope;
}

template <uint32_t depth>
LOCAL_HANDLER(get_scoped) {
  OPERANDS(GetScoped);
  REGISTER(result) = scope_of<depth>(op, registers)->at(op.index);
  NEXT();
}

template <uint32_t depth>
LOCAL_HANDLER(set_scoped) {
  OPERANDS(SetScoped);
  scope_of<depth>(op, registers)->set(op.index, REGISTER(value));
  NEXT();
}

#define SCOPED_HANDLER(name)                                   \
  HANDLER(name) {                                              \
    OPERANDS(name);                                            \
    set_form(pc, 1 + std::min<uint32_t>(op.depth, any_depth)); \
    DISPATCH(pc);                                              \
  }
SCOPED_HANDLER(GetScoped)
SCOPED_HANDLER(GetScopedConstant)
SCOPED_HANDLER(SetScoped)

void add_variable_forms(HandlerTable& table) {
  for_each_constant<any_depth + 1>([&]<size_t depth> {
    for (Opcode load : {Opcode::GetScoped, Opcode::GetScopedConstant}) table.add(load, 1 + depth, get_scoped<depth>);
    table.add(Opcode::SetScoped, 1 + depth, set_scoped<depth>);
  });
}

HANDLER(CheckInitialized) {
  OPERANDS(CheckInitialized);
  if (REGISTER(value).is_hole()) [[unlikely]]
    CHECKED(slow::throw_uninitialized(vector.realm, vector.constants[raw(op.name)]));
  NEXT();
}

HANDLER(CoerceThis) {
  OPERANDS(CoerceThis);
  Value value = REGISTER(value);
  if (value.is_object()) [[likely]] {
    vector[op.slot].add(Seen::object, 0);
    if (pc == vector.bytecode && op.result.id == op.value.id) vector.start_with_object = pc + sizeof(op);
  } else {
    value = CHECKED(slow::unary(vector, vector[op.slot], slow::coerce_this, value));
  }
  REGISTER(result) = value;
  NEXT();
}

#define GLOBAL_HANDLER(opcode, slow_path)                                       \
  HANDLER(opcode) {                                                             \
    OPERANDS(opcode);                                                           \
    GlobalSlot& slot = vector[op.slot];                                         \
    Value value = slot.cell ? slot.cell->value() : Value::hole();               \
    if (value.is_hole()) [[unlikely]]                                           \
      value = CHECKED(slow_path(vector, slot, vector.constants[raw(op.name)])); \
    REGISTER(result) = value;                                                   \
    NEXT();                                                                     \
  }
GLOBAL_HANDLER(GetGlobal, load_global)
GLOBAL_HANDLER(GetGlobalOrUndefined, load_global_or_undefined)

HANDLER(SetGlobal) {
  OPERANDS(SetGlobal);
  GlobalSlot& slot = vector[op.slot];
  if (slot.cell && !slot.cell->value().is_hole()) [[likely]] {
    slot.cell->set(REGISTER(value));
    NEXT();
  }
  CHECKED(store_global(vector, slot, vector.constants[raw(op.name)], REGISTER(value)));
  NEXT();
}

}  // namespace hunch
