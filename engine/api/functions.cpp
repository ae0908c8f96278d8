// There are two ways into a function. The general one takes Values. Optimized code may take the direct one, which the
// public header makes for each function of numbers and booleans.
#include "engine/api/functions.h"

namespace hunch::v1::detail {

struct FunctionRecord : HostFunction {
  FunctionRecord(Core& core, Callback callback, const ClassRecord* receiver_class)
      : core(core), callback(std::make_shared<Callback>(std::move(callback))), receiver_class(receiver_class) {}
  ~FunctionRecord() { core.discard(std::move(callback)); }

  Core& core;
  std::shared_ptr<Callback> callback;
  const ClassRecord* const receiver_class;
};

namespace {

FunctionRecord& record_of(const NativeFunction& function) { return *function.data.get().as<FunctionRecord>(); }

Completion<RawValue> call_generally(Realm&, const Arguments& arguments) {
  FunctionRecord& function = record_of(*arguments.callee);
  Core& core = function.core;
  Completion<RawValue> result = core.call_host([&]() -> Completion<RawValue> {
    Handles handles = wrap_all(core, arguments);
    return core.unwrap((*function.callback)(core.wrap(arguments.receiver), {handles.data(), handles.size()}));
  });
  keep_alive(&function);
  return result;
}

DirectCall describe_for_optimizer(const DirectEntry& direct) {
  static_assert(DirectEntry::most_parameters <= DirectCall::most_parameters);
  DirectCall call{.entry = direct.code, .context = direct.callable};
  for (bool is_boolean : direct.is_boolean)
    call.parameters.push_back(is_boolean ? DirectCall::Parameter::Boolean : DirectCall::Parameter::Number);
  return call;
}

uint64_t finish_with(FunctionRecord& function, RawValue result) {
  return std::bit_cast<uint64_t>(function.core.call_host([&]() -> Completion<RawValue> { return result; }));
}

}  // namespace

Handles wrap_all(Core& core, const Arguments& arguments) {
  Handles handles;
  for (RawValue argument : arguments.values) handles.push_back(core.wrap(argument));
  return handles;
}

RawValue create_function(Core& core, std::string_view name, Function function, const ClassRecord* receiver_class) {
  if (!function.callback) return RawValue::undefined();
  Realm& realm = core.runtime().realm();
  auto* record = realm.heap.make<FunctionRecord>(core, std::move(function.callback), receiver_class);
  NativeFunction* native = NativeFunction::create(realm, realm.string(name), function.length, call_generally, record);
  if (function.direct.code) {
    native->known = KnownFunction::HostCall;
    record->call = describe_for_optimizer(function.direct);
  }
  return native;
}

void add_shortcut(RawValue accessor, MemberAccess access, Storage storage) {
  auto* native = accessor.try_as<NativeFunction>();
  if (!native) return;
  FunctionRecord& record = record_of(*native);
  native->known = access == MemberAccess::Load ? KnownFunction::HostLoad : KnownFunction::HostStore;
  record.member.kind = elements_kind_of(storage.element);
  record.member.is_boolean = storage.is_boolean;
  record.member.offset_in = [&record, storage](uint16_t host_class) {
    std::optional<ptrdiff_t> of_base = record.core.classes.numbered(host_class).offset_of(*record.receiver_class);
    return of_base ? std::optional(*of_base + storage.offset) : std::nullopt;
  };
}

Value make_function(Engine& engine, Function function) {
  Core& core = Core::of(engine);
  return core.run_for_value(
      [&](Realm&) -> Completion<RawValue> { return create_function(core, "", std::move(function)); });
}

Engine& engine_of(FunctionRecord& function) { return function.core.wrap(RawValue::undefined()).engine(); }

void* receiver_of(FunctionRecord& function, uint64_t receiver) {
  return object_in(function.core, RawValue::from_bits(receiver), *function.receiver_class);
}

uint64_t finish_direct_call(FunctionRecord& function, uint64_t /*receiver*/, double result) {
  return finish_with(function, RawValue::purified(result));
}

uint64_t finish_direct_call(FunctionRecord& function, uint64_t /*receiver*/, bool result) {
  return finish_with(function, RawValue::boolean(result));
}

uint64_t finish_direct_call(FunctionRecord& function, uint64_t /*receiver*/, const Value& result) {
  return finish_with(function, function.core.unwrap(result));
}

uint64_t fail_direct_call(FunctionRecord& function) {
  return std::bit_cast<uint64_t>(Completion<RawValue>(function.core.throw_to_script()));
}

}  // namespace hunch::v1::detail
