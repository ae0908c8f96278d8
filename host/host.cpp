// host/host.cpp: the host's state, and conversions that its natives share.
#include "host/host.h"

#include <cstring>
#include <ctime>

#include "host/builtin_modules.h"
#include "host/files.h"
#include "runtime/builtins/text.h"
#include "runtime/objects/typed_array.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace hunch {
namespace {

double monotonic_milliseconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

}  // namespace

Host::Host() : start_(monotonic_milliseconds()) {}

double Host::milliseconds_since_start() const { return monotonic_milliseconds() - start_; }

Completion<> Host::write(Realm& realm, int stream, std::string_view bytes) {
  int error = write_all(descriptor_of(stream), bytes, &realm.vm);
  if (error == 0) return {};
  if (error == EINTR) return realm.vm.handle_interrupts();
  if (stream == 1) has_output_failed = true;
  TRY(require_builtin(realm, "internal/process/output"));
  TRY(call_hook(realm, "consoleFailed", {Value::int32(stream), Value::int32(-error)}));
  return {};
}

bool Host::has_color(int stream) {
  std::optional<bool>& known = has_color_[stream == 1 ? 0 : 1];
  if (!known) known = uses_color(descriptor_of(stream));
  return *known;
}

Thrown Host::exit(Realm& realm, int status) {
  requested_status = status;
  realm.vm.request_interrupt(Interrupt::Stop);
  HUNCH_CHECK(realm.vm.handle_interrupts().is_throw());
  return {};
}

Completion<Value> Host::call_hook(Realm& realm, const char* name, std::initializer_list<Value> arguments) {
  OwnProperty hook = hooks ? hooks->find_own(realm.key(name)) : OwnProperty();
  return hook ? call(realm, hook.value, Value::undefined(), arguments) : Value::undefined();
}

Completion<std::string> to_utf8_text(Realm& realm, Value value) { return TRY(to_string(realm, value))->to_utf8(); }

Completion<std::span<uint8_t>> bytes_of(Realm& realm, Value view) {
  auto* array = view.try_as<TypedArray>();
  if (!array) return throw_type_error(realm, describe_value(view) + " is not a typed array");
  return std::span(array->data, array->length * element_size(array->elements_kind()));
}

Completion<std::string_view> characters_of(Realm& realm, Value view) {
  std::span<uint8_t> bytes = TRY(bytes_of(realm, view));
  return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

Completion<std::string> path_of(Realm& realm, Value path) {
  if (!path.is(CellKind::TypedArray)) return to_utf8_text(realm, path);
  return std::string(TRY(characters_of(realm, path)));
}

Completion<std::vector<Value>> items_of(Realm& realm, Value array) {
  RootedVector<Value> items(realm.heap);
  TRY(append_array_like(realm, array, items));
  return std::vector<Value>(items.begin(), items.end());
}

Completion<Value> make_bytes(Realm& realm, std::string_view bytes) {
  Object* array = TRY(construct(realm, realm.builtin(Builtin::Uint8Array), {Value::integer(bytes.size())}));
  if (!bytes.empty()) std::memcpy(static_cast<TypedArray*>(array)->data, bytes.data(), bytes.size());
  return array;
}

Completion<Value> make_text(Realm& realm, std::string_view utf8) {
  TRY(check_string_length(realm, utf8.size()));
  return realm.string(utf8);
}

Array* make_texts(Realm& realm, const std::vector<std::string>& texts) {
  Array* array = realm.make_array();
  for (const std::string& text : texts) array->push(realm.string(text));
  return array;
}

Object* make_record(Realm& realm, std::initializer_list<std::pair<const char*, Value>> fields) {
  Object* record = realm.make_object();
  for (auto [name, value] : fields) record->put_own(realm.key(name), value);
  return record;
}

Thrown throw_coded_error(Realm& realm, std::string_view code, std::string_view message, Builtin prototype) {
  Object* error = make_error(realm, prototype, message);
  error->put_own(realm.key("code"), realm.string(code));
  return realm.vm.throw_value(error);
}

}  // namespace hunch
