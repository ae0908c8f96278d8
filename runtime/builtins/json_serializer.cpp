// runtime/builtins/json_serializer.cpp: JSON.stringify.
#include <unicode/utf16.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "runtime/builtins/json.h"
#include "runtime/builtins/text.h"
#include "runtime/limits.h"
#include "runtime/number_text.h"
#include "runtime/objects/primitive_wrapper.h"
#include "runtime/objects/unit_search.h"
#include "runtime/operations/call.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/protocol_lookup.h"

namespace hunch {
namespace {

bool wraps_number(Value value) { return value.is_object() && PrimitiveWrapper::unwrap(value).is_number(); }

// Number and String objects are converted, which scripts can observe; Boolean and BigInt objects are only opened.
Completion<Value> unwrap(Realm& realm, Value value) {
  if (wraps_number(value)) return Value::number(TRY(to_number(realm, value)));
  if (value.is(CellKind::StringObject)) return to_string(realm, value);
  Value primitive = PrimitiveWrapper::unwrap(value);
  return primitive.is_symbol() ? value : primitive;
}

constexpr std::array<bool, 256> is_escaped = [] {
  std::array<bool, 256> table{};
  for (size_t unit = 0; unit < table.size(); unit++) table[unit] = unit < ' ' || unit == '"' || unit == '\\';
  return table;
}();

bool needs_escapes(std::span<const Latin1> text) {
  using Vector = UnitVector<Latin1>;
  auto is_any_escaped = [](const Latin1* start) {
    Vector::Type units = Vector::load(start);
    return Vector::is_any((units < Latin1{' '}) | (units == Latin1{'"'}) | (units == Latin1{'\\'}));
  };
  if (text.size() < vector_bytes) return std::ranges::any_of(text, [](Latin1 unit) { return is_escaped[unit]; });
  for (size_t start = 0; start + vector_bytes < text.size(); start += vector_bytes) {
    if (is_any_escaped(&text[start])) return true;
  }
  return is_any_escaped(text.last(vector_bytes).data());
}

class Serializer {
 public:
  explicit Serializer(Realm& realm)
      : realm_(realm), allowed_keys_(realm.heap), open_objects_(realm.heap), fields_(realm.heap) {}

  Completion<Value> serialize(Value value, Value replacer, Value space) {
    TRY(read_replacer(replacer));
    TRY(read_gap(space));
    PropertyKey key = PropertyKey::from_string(realm_.vm.empty_string);
    Object* holder = nullptr;
    if (replacer_) {
      holder = realm_.make_object();
      holder->put_own(key, value);
    }
    value = TRY(prepare(holder, key, value));
    if (value.is_undefined()) return value;
    TRY(write(value));
    TRY(realm_.vm.poll_interrupts());  // A long string may have been cut short.
    TRY(finish_part());
    return earlier_text_;
  }

 private:
  Completion<> read_replacer(Value replacer) {
    if (replacer.is_callable()) replacer_ = replacer.as_object();
    has_allowed_keys_ = !replacer_ && TRY(is_array(realm_, replacer));
    if (!has_allowed_keys_) return {};
    Object* seen = realm_.make_object(nullptr);
    uint64_t count = TRY(length_of_array_like(realm_, replacer.as_object()));
    for (uint64_t index = 0; index < count; index++) {
      TRY(realm_.vm.poll_interrupts());
      Value item = TRY(get(realm_, replacer.as_object(), PropertyKey::from_integer(realm_.vm, index)));
      if (!item.is_string() && !item.is_number() && !wraps_number(item) && !item.is(CellKind::StringObject)) continue;
      PropertyKey key = PropertyKey::from_string(TRY(to_string(realm_, item)));
      if (!seen->find_own(key)) allowed_keys_.push_back(key);
      seen->put_own(key, Value::null(), Attributes::all(), KeyOrigin::Computed);
    }
    return {};
  }

  Completion<> read_gap(Value space) {
    constexpr uint32_t longest_gap = 10;
    space = TRY(unwrap(realm_, space));
    if (space.is_number() && space.as_number() >= 1) {
      gap_ = realm_.string(std::string(std::min<double>(space.as_number(), longest_gap), ' '));
    } else if (space.is_string() && space.as_string()->length() > 0) {
      gap_ = space.as_string()->substring(0, std::min(space.as_string()->length(), longest_gap));
    }
    return {};
  }

  // The value to write, after `toJSON` and the replacer: undefined if there is none.
  Completion<Value> prepare(Object* holder, PropertyKey key, Value value) {
    return !replacer_ && (!value.is_cell() || value.is_string()) ? value : transform(holder, key, value);
  }

  [[gnu::noinline]] Completion<Value> transform(Object* holder, PropertyKey key, Value value) {
    if (value.is_object() || value.is_bigint()) {
      Value method = TRY(get_by_protocol(realm_, value, realm_.names.toJSON));
      if (method.is_callable()) value = TRY(call(realm_, method, value, {key.to_value(realm_.vm)}));
    }
    if (replacer_) value = TRY(call(realm_, replacer_, holder, {key.to_value(realm_.vm), value}));
    if (value.is(CellKind::CustomObject) || value.is(CellKind::StringObject)) return unwrap(realm_, value);
    return value.is_callable() || value.is_symbol() ? Value::undefined() : value;
  }

  Completion<> write(Value value) {
    if (value.is_string()) {
      write_quoted(value.as_string());
    } else if (value.is_int32()) {
      NumberBuffer buffer;
      text_.append_ascii({buffer, std::to_chars(buffer, std::end(buffer), value.as_int32()).ptr});
    } else if (value.is_number() && std::isfinite(value.as_number())) {
      NumberBuffer buffer;
      text_.append_ascii(format_number(value.as_number(), buffer));
    } else if (auto* raw = value.try_as<RawJson>()) {
      text_.append(raw->text);
    } else if (value.is_object()) {
      return write_container(value.as_object());
    } else if (value.is_bigint()) {
      return throw_type_error(realm_, "Do not know how to serialize a BigInt");
    } else {
      text_.append_ascii(!value.is_boolean() ? "null" : value.is_true() ? "true" : "false");
    }
    return {};
  }

  [[gnu::always_inline]] void write_quoted(String* string) {
    if (string->is_wide() || needs_escapes(string->latin1())) return write_escaped(string);
    text_.append_between('"', string->latin1(), '"');
  }

  [[gnu::noinline]] void write_escaped(String* string) {
    text_.append('"');
    string->visit([&](auto units) {
      size_t copied = 0;
      for (size_t index = 0; index < units.size(); index++) {
        char16_t unit = units[index];
        if (unit >= ' ' && unit != '"' && unit != '\\' && !is_surrogate(unit)) continue;
        if (U16_IS_LEAD(unit) && index + 1 < units.size() && U16_IS_TRAIL(units[index + 1])) {
          index++;
          continue;
        }
        if (is_told_to_stop(realm_.vm)) return;
        text_.append(units.subspan(copied, index - copied));
        write_escape(unit);
        copied = index + 1;
      }
      text_.append(units.subspan(copied));
    });
    text_.append('"');
  }

  void write_escape(char16_t unit) {
    text_.append('\\');
    size_t index = std::u16string_view(u"\"\\\b\f\n\r\t").find(unit);
    text_.append(index == std::u16string_view::npos ? 'u' : "\"\\bfnrt"[index]);
    if (index == std::u16string_view::npos) append_hexadecimal(text_, unit, 4);
  }

  size_t length() const { return earlier_text_->length() + text_.length(); }

  // A long text becomes a rope of small parts. Then the builder stays in the cache, and needs no fresh pages.
  [[gnu::noinline]] Completion<> finish_part() {
    constexpr size_t longest_later_part = 3000;
    String* part = TRY(text_.finish(realm_));
    earlier_text_ = TRY(concat_strings(realm_, earlier_text_, part));
    text_.clear();
    longest_part_ = longest_later_part;
    return {};
  }

  void start_line() {
    text_.append('\n');
    for (size_t depth = 0; depth < open_objects_.size(); depth++) text_.append(gap_);
  }

  [[gnu::always_inline]] Completion<> start_member(size_t container_start) {
    if (text_.has_overflowed()) return throw_range_error(realm_, "Invalid string length");
    if (length() > container_start) text_.append(',');
    if (text_.length() > longest_part_) TRY(finish_part());
    if (gap_) start_line();
    return realm_.vm.poll_interrupts();
  }

  Completion<> write_container(Object* object) {
    TRY(check_stack(realm_));
    if (std::ranges::find(open_objects_, object) != open_objects_.end()) {
      return throw_type_error(realm_, "Converting circular structure to JSON");
    }
    bool has_elements = TRY(is_array(realm_, object));
    text_.append(has_elements ? '[' : '{');
    size_t start = length();
    open_objects_.push_back(object);
    TRY(has_elements ? write_elements(object, start) : write_properties(object, start));
    open_objects_.pop_back();
    if (gap_ && length() > start) start_line();
    text_.append(has_elements ? ']' : '}');
    return {};
  }

  Completion<> write_elements(Object* object, size_t start) {
    auto* array = object->try_as<Array>();
    uint64_t count = array ? array->length() : TRY(length_of_array_like(realm_, object));
    if (count > String::max_length / 2 && !replacer_ && array)
      return throw_range_error(realm_, "Invalid string length");
    for (uint64_t index = 0; index < count; index++) {
      bool is_stored = array && is_dense(array->elements_kind()) && index < array->length();
      Value value = is_stored ? array->dense_elements()->at(index) : Value::hole();
      PropertyKey key = is_stored ? PropertyKey::from_index(index) : PropertyKey::from_integer(realm_.vm, index);
      if (value.is_hole()) value = TRY(get(realm_, object, key));
      value = TRY(prepare(object, key, value));
      TRY(start_member(start));
      TRY(write(value));
    }
    return {};
  }

  Completion<> write_property(Object* object, PropertyKey key, Value value, size_t start) {
    value = TRY(prepare(object, key, value));
    if (value.is_undefined()) return {};
    TRY(start_member(start));
    write_quoted(key.is_string() ? key.as_string() : key.to_value(realm_.vm).as_string());
    text_.append(':');
    if (gap_) text_.append(' ');
    return write(value);
  }

  Completion<> write_properties(Object* object, size_t start) {
    Shape* shape = object->shape();
    bool has_only_fields = object->kind() == CellKind::Object && shape->mode() == ShapeMode::Shared &&
                           shape->elements_kind() == ElementsKind::None;
    if (has_only_fields && !has_allowed_keys_) return write_fields(object, start);
    KeyList own(realm_.heap);
    if (!has_allowed_keys_) TRY(append_json_keys(realm_, object, own));
    for (PropertyKey key : has_allowed_keys_ ? allowed_keys_ : own) {
      TRY(write_property(object, key, TRY(get(realm_, object, key)), start));
    }
    return {};
  }

  // Reads straight from the slots, for as long as no `toJSON` or replacer has changed the object's shape.
  Completion<> write_fields(Object* object, size_t start) {
    Shape* shape = object->shape();
    size_t base = fields_.size();
    for (Shape* field = shape; field; field = field->parent()) {
      if (field->key() && field->key().is_string() && field->attributes().is_enumerable()) fields_.push_back(field);
    }
    while (fields_.size() > base) {
      Shape* field = fields_.back();
      fields_.pop_back();
      bool is_in_place = object->shape_id() == shape->id() && !field->attributes().is_accessor();
      Value value = is_in_place ? object->field(field->offset()) : TRY(get(realm_, object, field->key()));
      TRY(write_property(object, field->key(), value, start));
    }
    return {};
  }

  Realm& realm_;
  Object* replacer_ = nullptr;
  String* gap_ = nullptr;
  bool has_allowed_keys_ = false;
  KeyList allowed_keys_;
  RootedVector<Object*> open_objects_;
  RootedVector<Shape*> fields_;  // Those of the open objects that are yet to be written, the next one last.
  String* earlier_text_ = realm_.vm.empty_string;
  StringBuilder text_{realm_.vm};
  size_t longest_part_ = 60'000;
};

}  // namespace

Completion<Value> stringify_json(Realm& realm, Value value, Value replacer, Value space) {
  return Serializer(realm).serialize(value, replacer, space);
}

}  // namespace hunch
