// engine/api/c/values.cpp: making and reading values, their properties, and buffers.
#include <cstring>

#include "engine/api/c/border.h"

using namespace hunch::v1;
using namespace hunch::v1::c;

namespace {

template <class T>
hunch_status make(hunch_engine* engine, T from, hunch_value** result) {
  return give_value(engine, result, [&](HandledEngine& host) { return host.engine.make_value(from); });
}

template <class T>
hunch_status read(hunch_engine* engine, hunch_value* value, T* result) {
  return with_engine(engine, [&](HandledEngine& host) { *required(result, "result") = host.value_of(value).as<T>(); });
}

template <class Convert>
hunch_status give_text(hunch_engine* engine, hunch_value* value, char** text, size_t* length, Convert convert) {
  if (text) *text = nullptr;
  return with_engine(engine, [&](HandledEngine& host) {
    required(text, "text");
    std::string converted = convert(host.value_of(value));
    *text = new char[converted.size() + 1];
    std::memcpy(*text, converted.c_str(), converted.size() + 1);
    if (length) *length = converted.size();
  });
}

template <class T>
Value share_as(Engine& engine, const std::shared_ptr<void>& elements, size_t count) {
  if (count != 0) required(elements.get(), "elements");
  if (count > PTRDIFF_MAX / sizeof(T)) throw std::logic_error("There cannot be that many elements");
  if (reinterpret_cast<uintptr_t>(elements.get()) % alignof(T) != 0)
    throw std::logic_error("The elements are not aligned for their type");
  return engine.share(std::span(static_cast<T*>(elements.get()), count), elements);
}

Value share(Engine& engine, int type, const std::shared_ptr<void>& elements, size_t count) {
  switch (type) {
    case HUNCH_INT8: return share_as<int8_t>(engine, elements, count);
    case HUNCH_UINT8: return share_as<uint8_t>(engine, elements, count);
    case HUNCH_INT16: return share_as<int16_t>(engine, elements, count);
    case HUNCH_UINT16: return share_as<uint16_t>(engine, elements, count);
    case HUNCH_INT32: return share_as<int32_t>(engine, elements, count);
    case HUNCH_UINT32: return share_as<uint32_t>(engine, elements, count);
    case HUNCH_INT64: return share_as<int64_t>(engine, elements, count);
    case HUNCH_UINT64: return share_as<uint64_t>(engine, elements, count);
    case HUNCH_FLOAT32: return share_as<float>(engine, elements, count);
    case HUNCH_FLOAT64: return share_as<double>(engine, elements, count);
    default: throw std::logic_error("There is no such type of element");
  }
}

hunch_type c_type_of(Value::Type type) {
  switch (type) {
    case Value::Type::Undefined: return HUNCH_UNDEFINED;
    case Value::Type::Null: return HUNCH_NULL;
    case Value::Type::Boolean: return HUNCH_BOOLEAN;
    case Value::Type::Number: return HUNCH_NUMBER;
    case Value::Type::BigInt: return HUNCH_BIGINT;
    case Value::Type::String: return HUNCH_STRING;
    case Value::Type::Symbol: return HUNCH_SYMBOL;
    case Value::Type::Object: return HUNCH_OBJECT;
    case Value::Type::Function: return HUNCH_FUNCTION;
  }
  __builtin_unreachable();
}

}  // namespace

hunch_status hunch_release(hunch_engine* engine, hunch_value* value) {
  return with_engine(engine, [&](HandledEngine& host) {
    host.value_of(value);  // Throws if there is none.
    host.release(value);
  });
}

hunch_status hunch_copy(hunch_engine* engine, hunch_value* value, hunch_value** copy) {
  return give_value(engine, copy, [&](HandledEngine& host) { return host.value_of(value); });
}

hunch_status hunch_type_of(hunch_engine* engine, hunch_value* value, hunch_type* type) {
  return with_engine(engine,
                     [&](HandledEngine& host) { *required(type, "type") = c_type_of(host.value_of(value).type()); });
}

hunch_status hunch_global(hunch_engine* engine, hunch_value** result) {
  return give_value(engine, result, [](HandledEngine& host) { return host.engine.global(); });
}

hunch_status hunch_make_null(hunch_engine* engine, hunch_value** result) { return make(engine, nullptr, result); }

hunch_status hunch_make_boolean(hunch_engine* engine, bool boolean, hunch_value** result) {
  return make(engine, boolean, result);
}

hunch_status hunch_make_number(hunch_engine* engine, double number, hunch_value** result) {
  return make(engine, number, result);
}

hunch_status hunch_make_integer(hunch_engine* engine, int64_t integer, hunch_value** result) {
  return make(engine, integer, result);
}

hunch_status hunch_make_string(hunch_engine* engine, const char* text, size_t length, hunch_value** result) {
  return give_value(engine, result, [&](HandledEngine& host) { return host.engine.make_value(text_of(text, length)); });
}

hunch_status hunch_make_object(hunch_engine* engine, hunch_value** result) {
  return give_value(engine, result, [](HandledEngine& host) { return host.engine.make_object(); });
}

hunch_status hunch_make_array(hunch_engine* engine, hunch_value* const* elements, size_t count, hunch_value** result) {
  return give_value(engine, result,
                    [&](HandledEngine& host) { return host.engine.make_value(host.values_of(elements, count)); });
}

hunch_status hunch_parse_json(hunch_engine* engine, const char* text, size_t length, hunch_value** result) {
  return give_value(engine, result, [&](HandledEngine& host) { return host.engine.parse_json(text_of(text, length)); });
}

hunch_status hunch_as_boolean(hunch_engine* engine, hunch_value* value, bool* boolean) {
  return read(engine, value, boolean);
}

hunch_status hunch_as_number(hunch_engine* engine, hunch_value* value, double* number) {
  return read(engine, value, number);
}

hunch_status hunch_as_integer(hunch_engine* engine, hunch_value* value, int64_t* integer) {
  return read(engine, value, integer);
}

hunch_status hunch_to_string(hunch_engine* engine, hunch_value* value, char** text, size_t* length) {
  return give_text(engine, value, text, length, [](const Value& found) { return found.to_string(); });
}

hunch_status hunch_to_json(hunch_engine* engine, hunch_value* value, char** text, size_t* length) {
  return give_text(engine, value, text, length, [](const Value& found) { return found.to_json(); });
}

void hunch_free_text(char* text) { delete[] text; }

hunch_status hunch_get(hunch_engine* engine, hunch_value* object, const char* name, hunch_value** result) {
  return give_value(engine, result,
                    [&](HandledEngine& host) { return host.value_of(object).get(required(name, "name")); });
}

hunch_status hunch_set(hunch_engine* engine, hunch_value* object, const char* name, hunch_value* value) {
  return with_engine(
      engine, [&](HandledEngine& host) { host.value_of(object).set(required(name, "name"), host.value_of(value)); });
}

hunch_status hunch_get_index(hunch_engine* engine, hunch_value* object, size_t index, hunch_value** result) {
  return give_value(engine, result, [&](HandledEngine& host) { return host.value_of(object).get(index); });
}

hunch_status hunch_set_index(hunch_engine* engine, hunch_value* object, size_t index, hunch_value* value) {
  return with_engine(engine, [&](HandledEngine& host) { host.value_of(object).set(index, host.value_of(value)); });
}

hunch_status hunch_keys(hunch_engine* engine, hunch_value* object, hunch_value** result) {
  return give_value(engine, result,
                    [&](HandledEngine& host) { return host.engine.make_value(host.value_of(object).keys()); });
}

hunch_status hunch_share(hunch_engine* engine, hunch_element type, void* elements, size_t count,
                         hunch_finalizer finalizer, hunch_value** result) {
  return give_value_owning(engine, elements, finalizer, result, [&](HandledEngine& host, const auto& owned) {
    return share(host.engine, type, owned, count);
  });
}

hunch_status hunch_bytes_of(hunch_engine* engine, hunch_value* view, void** bytes, size_t* length) {
  return with_engine(engine, [&](HandledEngine& host) {
    std::span<std::byte> found = host.value_of(view).span<std::byte>();
    *required(bytes, "bytes") = found.data();
    if (length) *length = found.size();
  });
}
