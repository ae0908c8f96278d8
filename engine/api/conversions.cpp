// engine/api/conversions.cpp: numbers, strings, arrays and buffers, from C++ and back. Nothing is coerced or rounded.
#include <fmt/core.h>

#include <cmath>

#include "engine/api/core.h"
#include "frontend/support/text.h"
#include "runtime/builtins/text.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"

namespace hunch::v1::detail {
namespace {

constexpr int64_t largest_safe_integer = (int64_t{1} << 53) - 1;

struct ViewType {
  ElementsKind kind;
  Builtin constructor;
  const char* description;
};

ViewType view_type_of(Element element) {
#define HUNCH_VIEW(name)                                                \
  {                                                                     \
    ElementsKind::name, Builtin::name##Array, "elements of type " #name \
  }
  switch (element) {
    case Element::Byte:
    case Element::Uint8: return HUNCH_VIEW(Uint8);
    case Element::Int8: return HUNCH_VIEW(Int8);
    case Element::Int16: return HUNCH_VIEW(Int16);
    case Element::Uint16: return HUNCH_VIEW(Uint16);
    case Element::Int32: return HUNCH_VIEW(Int32);
    case Element::Uint32: return HUNCH_VIEW(Uint32);
    case Element::Int64: return HUNCH_VIEW(BigInt64);
    case Element::Uint64: return HUNCH_VIEW(BigUint64);
    case Element::Float32: return HUNCH_VIEW(Float32);
    case Element::Float64: return HUNCH_VIEW(Float64);
  }
#undef HUNCH_VIEW
  unreachable();
}

// Describing a string may join its pieces, which allocates.
std::string describe(const Value& value) {
  RawValue raw_value = Core::peek(value);
  if (!raw_value.is_cell()) return describe_value(raw_value);
  return Core::of(value).run([&](Realm&) -> Completion<std::string> { return describe_value(raw_value); });
}

template <class Integer>
Integer read_integer(const Value& value, Integer lowest, Integer highest) {
  RawValue number = Core::peek(value);
  std::optional<__int128> exact;
  if (number.is_bigint()) {
    const BigInt& big = *number.as_bigint();
    __int128 magnitude = big.is_zero() ? 0 : big.limbs()[0];
    if (big.bit_length() <= 64) exact = big.is_negative() ? -magnitude : magnitude;
  } else if (double real = read_number(value); std::fabs(real) < 0x1p64 && std::trunc(real) == real) {
    exact = static_cast<__int128>(real);
  }
  if (exact && *exact >= lowest && *exact <= highest) return static_cast<Integer>(*exact);
  throw Error("RangeError", fmt::format("Expected an integer from {} to {}, not {}", lowest, highest, describe(value)));
}

}  // namespace

ElementsKind elements_kind_of(Element element) { return view_type_of(element).kind; }

Completion<String*> make_text(Realm& realm, std::string_view utf8) {
  TRY(check_string_length(realm, static_cast<double>(utf8.size())));
  // A short text may be the name or the command that frees a full heap.
  constexpr size_t longest_unchecked = 256;
  if (utf8.size() > longest_unchecked && !realm.heap.has_room_for(utf8.size())) {
    realm.vm.request_interrupt(Interrupt::HeapLimit);
    TRY(realm.vm.handle_interrupts());
  }
  return realm.string(utf8);
}

std::string_view without_byte_order_mark(std::string_view utf8) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return utf8.starts_with(mark) ? utf8.substr(mark.size()) : utf8;
}

std::string too_large(const std::string& source_name) { return source_name + " is larger than 512 MiB"; }

std::shared_ptr<const Source> decode_source(const std::string& name, std::string_view utf8) {
  return std::make_shared<const Source>(name, to_utf16(without_byte_order_mark(utf8)));
}

Completion<std::shared_ptr<const Source>> make_source(Realm& realm, const std::string& name, std::string_view utf8) {
  if (utf8.size() > String::max_length) return throw_range_error(realm, too_large(name));
  return decode_source(name, utf8);
}

void throw_wrong_type(const Value& value, const std::string& expected) {
  throw Error("TypeError", "Expected " + expected + ", not " + describe(value));
}

Value make_null(Engine& engine) { return Core::of(engine).wrap(RawValue::null()); }
Value make_boolean(Engine& engine, bool value) { return Core::of(engine).wrap(RawValue::boolean(value)); }
Value make_number(Engine& engine, double value) { return Core::of(engine).wrap(RawValue::purified(value)); }

Value make_signed(Engine& engine, int64_t value) {
  Core& core = Core::of(engine);
  if (value >= -largest_safe_integer && value <= largest_safe_integer) return core.wrap(RawValue::integer(value));
  return core.run_for_value([&](Realm& realm) -> Completion<RawValue> { return BigInt::from_int64(realm.vm, value); });
}

Value make_unsigned(Engine& engine, uint64_t value) {
  if (value <= INT64_MAX) return make_signed(engine, static_cast<int64_t>(value));
  return Core::of(engine).run_for_value(
      [&](Realm& realm) -> Completion<RawValue> { return BigInt::from_uint64(realm.vm, value); });
}

Value make_string(Engine& engine, std::string_view text) {
  return Core::of(engine).run_for_value([&](Realm& realm) -> Completion<RawValue> { return make_text(realm, text); });
}

Value make_array(Engine& engine, std::span<const Value> elements) {
  Core& core = Core::of(engine);
  return core.run_for_value([&](Realm& realm) -> Completion<RawValue> {
    Array* array = realm.make_array();
    for (const Value& element : elements) array->push(core.unwrap(element));
    return array;
  });
}

Value make_view(Engine& engine, Element element, std::span<std::byte> bytes, std::shared_ptr<void> owner) {
  Core& core = Core::of(engine);
  return core.run_for_value([&](Realm& realm) -> Completion<RawValue> {
    Cell* keeper = core.shared_memory.keep(core, std::move(owner), bytes.size());
    ArrayBuffer* buffer =
        TRY(ArrayBuffer::borrow(realm, {reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()}, keeper));
    return hunch::construct(realm, realm.builtin(view_type_of(element).constructor), {buffer});
  });
}

bool read_boolean(const Value& value) {
  RawValue boolean = Core::peek(value);
  if (!boolean.is_boolean()) throw_wrong_type(value, "a boolean");
  return boolean.as_boolean();
}

double read_number(const Value& value) {
  RawValue number = Core::peek(value);
  if (!number.is_number()) throw_wrong_type(value, "a number");
  return number.as_number();
}

int64_t read_signed(const Value& value, int64_t lowest, int64_t highest) {
  return read_integer(value, lowest, highest);
}
uint64_t read_unsigned(const Value& value, uint64_t highest) { return read_integer<uint64_t>(value, 0, highest); }

std::string read_string(const Value& value) {
  if (value.type() != Value::Type::String) throw_wrong_type(value, "a string");
  Core& core = Core::of(value);
  Core::Occupancy occupancy(core);
  if (core.copy_depth > 0) CopyInProgress(value).count(Core::peek(value).as_string()->length());
  return value.to_string();
}

CopyInProgress::CopyInProgress(const Value& container) : core_(Core::of(container)) {
  core_.occupy();
  if (core_.copy_depth == 0) core_.copied_bytes = 0;
  core_.copy_depth++;
}

CopyInProgress::~CopyInProgress() {
  core_.copy_depth--;
  core_.vacate();
}

void CopyInProgress::count(size_t bytes) const {
  core_.copied_bytes += bytes;
  if (core_.copied_bytes > core_.runtime().vm().heap.limit())
    throw Error("RangeError", "The value is too large to copy");
}

void require_function(const Value& value) {
  if (value.type() != Value::Type::Function) throw_wrong_type(value, "a function");
}

std::vector<Value> read_array(const Value& value) {
  RawValue list = Core::peek(value);
  if (!list.is(CellKind::Array) && !list.is(CellKind::TypedArray)) throw_wrong_type(value, "an array");
  Core& core = Core::of(value);
  return core.run([&](Realm& realm) -> Completion<std::vector<Value>> {
    auto* typed = list.try_as<TypedArray>();
    uint32_t length = typed ? typed->length : list.as<Array>()->length();
    // An array of holes costs a script nothing, and must not cost the host more than the script could have had.
    if (!realm.heap.has_room_for(length * sizeof(Value))) return throw_range_error(realm, "The array is too long");
    std::vector<Value> elements;
    for (uint32_t index = 0; index < length; index++) {
      TRY(realm.vm.poll_interrupts());
      elements.push_back(core.wrap(TRY(get(realm, list.as_object(), PropertyKey::from_index(index)))));
    }
    return elements;
  });
}

std::span<std::byte> read_view(const Value& value, Element element) {
  RawValue view = Core::peek(value);
  std::optional<Core::Occupancy> occupancy;
  if (view.is_cell()) occupancy.emplace(Core::of(value));
  auto pinned = [](ArrayBuffer* buffer, size_t offset, size_t size) {
    buffer->is_pinned = true;
    return size == 0 ? std::span<std::byte>() : std::as_writable_bytes(buffer->bytes().subspan(offset, size));
  };
  if (auto* array = view.try_as<TypedArray>()) {
    ElementsKind kind = array->elements_kind();
    bool fits = element == Element::Byte || view_type_of(element).kind == kind ||
                (element == Element::Uint8 && kind == ElementsKind::Uint8Clamped);
    if (fits) return pinned(array->buffer, array->byte_offset, array->length * element_size(kind));
  }
  if (element != Element::Byte) throw_wrong_type(value, view_type_of(element).description);
  if (auto* buffer = view.try_as<ArrayBuffer>()) return pinned(buffer, 0, buffer->byte_length());
  auto* data = view.try_as<DataView>();
  if (!data) throw_wrong_type(value, "an ArrayBuffer or a view of one");
  return pinned(data->buffer, data->byte_offset, data->is_out_of_bounds() ? 0 : data->byte_length());
}

}  // namespace hunch::v1::detail
