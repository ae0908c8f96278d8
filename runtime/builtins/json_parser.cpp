// runtime/builtins/json_parser.cpp: JSON.parse.
#include <algorithm>

#include "runtime/builtins/json.h"
#include "runtime/number_text.h"
#include "runtime/objects/string_builder.h"
#include "runtime/objects/string_hash.h"
#include "runtime/operations/call.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "runtime/operations/properties.h"

namespace hunch {
namespace {

// Where a value came from, which a reviver is told.
struct ParseRecord : CustomCell {
  void trace(Tracer& tracer) { tracer.visit_all(value, source, children); }

  void add_child(PropertyKey key, ParseRecord* child) {
    if (!children) children.set(this, Dictionary::create(heap(), 4));
    if (Dictionary::Entry* entry = children->find(key)) return children->set(*entry, child);
    children.set(this, children->add(key, child, Attributes::none()));
  }
  ParseRecord* child(PropertyKey key) const {
    Dictionary::Entry* entry = children ? children->find(key) : nullptr;
    return entry ? entry->value.as<ParseRecord>() : nullptr;
  }

  HeapField<Value> value;
  HeapField<String*> source;  // Of a primitive.
  HeapField<Dictionary*> children;
};

template <class Unit>
class Parser {
 public:
  Parser(Realm& realm, String* text, std::span<const Unit> units)
      : realm_(realm),
        text_(text),
        begin_(units.data()),
        cursor_(begin_),
        end_(begin_ + units.size()),
        pending_(realm.heap) {}

  // `record` is null unless there is a reviver.
  Completion<Value> parse(ParseRecord* record) {
    Value value = TRY(parse_recorded(record));
    if (peek_token() != end_of_text) return fail("Unexpected non-whitespace character after JSON");
    return value;
  }

 private:
  static constexpr int end_of_text = -1;
  // Members wait on a stack, so that a small object or array is made at its final size. Every collection scans that
  // stack, so the members of a large one go straight into it.
  static constexpr size_t most_pending = 128;

  int peek() const { return cursor_ < end_ ? *cursor_ : end_of_text; }
  int peek_token() {
    while (cursor_ < end_ && *cursor_ <= ' ' &&
           (*cursor_ == ' ' || *cursor_ == '\n' || *cursor_ == '\r' || *cursor_ == '\t'))
      cursor_++;
    return peek();
  }
  bool accept(char unit) { return peek() == unit && ++cursor_; }
  bool accept_token(char unit) { return peek_token() == unit && ++cursor_; }

  [[gnu::cold]] Thrown fail(const std::string& problem) {
    if (cursor_ == end_) return throw_syntax_error(realm_, "Unexpected end of JSON input");
    const Unit* line_start = cursor_;
    while (line_start > begin_ && line_start[-1] != '\n') line_start--;
    return throw_syntax_error(realm_, problem + " at position " + std::to_string(cursor_ - begin_) + " (line " +
                                          std::to_string(std::count(begin_, cursor_, '\n') + 1) + " column " +
                                          std::to_string(cursor_ - line_start + 1) + ")");
  }
  [[gnu::cold]] Thrown fail_on_token() {
    return fail("Unexpected token '" + String::from_code_unit(realm_.vm, peek())->to_utf8() + "' in JSON");
  }

  Completion<Value> parse_recorded(ParseRecord* record) {
    peek_token();
    const Unit* start = cursor_;
    Value value = TRY(parse_value(record));
    if (!record) return value;
    record->value.set(record, value);
    if (!value.is_object()) record->source.set(record, text_->substring(start - begin_, cursor_ - begin_));
    return value;
  }

  Completion<Value> parse_member(ParseRecord* parent, PropertyKey key) {
    TRY(realm_.vm.poll_interrupts());
    if (!parent) return parse_value(nullptr);
    auto* record = realm_.heap.make<ParseRecord>();
    parent->add_child(key, record);
    return parse_recorded(record);
  }

  Completion<Value> parse_value(ParseRecord* record) {
    switch (peek_token()) {
      case '"': return parse_string<false>();
      case '{': return parse_object(record);
      case '[': return parse_array(record);
      case 't': return parse_word("true", Value::boolean(true));
      case 'f': return parse_word("false", Value::boolean(false));
      case 'n': return parse_word("null", Value::null());
      default: return parse_number();
    }
  }

  Completion<Value> parse_word(std::string_view word, Value value) {
    for (char letter : word) {
      if (!accept(letter)) return fail_on_token();
    }
    return value;
  }

  bool at_digit() const { return peek() >= '0' && peek() <= '9'; }
  bool skip_digits() {
    const Unit* start = cursor_;
    while (at_digit()) cursor_++;
    return cursor_ != start;
  }

  Completion<Value> parse_number() {
    constexpr ptrdiff_t longest_exact = 15;
    const Unit* start = cursor_;
    bool is_negative = accept('-');
    if (!at_digit()) return fail_on_token();
    uint64_t whole = 0;
    if (!accept('0')) {
      while (at_digit()) whole = whole * 10 + (*cursor_++ - '0');
    }
    const Unit* end_of_whole = cursor_;
    if (accept('.') && !skip_digits()) return fail("Unterminated fractional number in JSON");
    if (accept('e') || accept('E')) {
      if (!accept('+')) accept('-');
      if (!skip_digits()) return fail("Exponent part is missing a number in JSON");
    }
    if (cursor_ == end_of_whole && cursor_ - start <= longest_exact) {
      return Value::number(is_negative ? -static_cast<double>(whole) : static_cast<double>(whole));
    }
    if constexpr (sizeof(Unit) == 1) {
      return Value::number(
          decimal_to_number({reinterpret_cast<const char*>(start), reinterpret_cast<const char*>(cursor_)}));
    }
    digits_.assign(start, cursor_);
    return Value::number(decimal_to_number(digits_));
  }

  std::span<const Unit> read_plain_text() {
    const Unit* start = cursor_;
    const Unit* cursor = start;
    while (cursor < end_ && *cursor != '"' && *cursor != '\\' && *cursor >= ' ') cursor++;
    cursor_ = cursor;
    return {start, cursor};
  }

  template <bool is_key>
  Completion<String*> parse_string() {
    cursor_++;
    std::span<const Unit> plain = read_plain_text();
    if (!accept('"')) return parse_escaped_string(plain);
    return is_key ? intern_key(plain) : String::create(realm_.vm, plain);
  }

  // A document repeats a few keys, and comparing with one is cheaper than hashing.
  String* intern_key(std::span<const Unit> text) {
    if (text.empty()) return realm_.vm.empty_string;
    String*& recent = recent_keys_[(text.front() * 7 + text.back() * 3 + text.size()) % std::size(recent_keys_)];
    bool is_same =
        recent && recent->length() == text.size() && !recent->is_wide() && same_characters(recent->latin1(), text);
    return is_same ? recent : recent = realm_.vm.interned.intern(realm_.vm, text);
  }

  [[gnu::noinline]] Completion<String*> parse_escaped_string(std::span<const Unit> start) {
    StringBuilder text(realm_.vm);
    for (text.append(start); !accept('"'); text.append(read_plain_text())) {
      if (!accept('\\')) return fail("Bad control character in string literal in JSON");
      text.append(TRY(parse_escape()));
    }
    return text.finish(realm_);
  }

  Completion<char16_t> parse_escape() {
    if (size_t index = std::u16string_view(u"\"\\/bfnrt").find(peek()); index != std::u16string_view::npos) {
      cursor_++;
      return u"\"\\/\b\f\n\r\t"[index];
    }
    if (!accept('u')) return fail("Bad escaped character in JSON");
    char16_t unit = 0;
    for (int digits = 0; digits < 4; digits++) {
      if (digit_value(peek()) >= 16) return fail("Bad Unicode escape in JSON");
      unit = unit * 16 + digit_value(*cursor_++);
    }
    return unit;
  }

  Array* array_of_pending(size_t base) {
    Array* array = realm_.make_array(std::span(pending_).subspan(base));
    pending_.resize(base);
    return array;
  }

  Completion<Value> parse_array(ParseRecord* record) {
    TRY(check_stack(realm_));
    cursor_++;
    if (accept_token(']')) return realm_.make_array();
    size_t base = pending_.size();
    Array* array = nullptr;
    uint32_t index = 0;
    do {
      Value element = TRY(parse_member(record, PropertyKey::from_index(index++)));
      array ? array->push(element) : pending_.push_back(element);
      if (index == most_pending) array = array_of_pending(base);
    } while (accept_token(','));
    if (!accept_token(']')) return fail("Expected ',' or ']' after array element in JSON");
    return array ? array : array_of_pending(base);
  }

  // Keys, as their bits, and values take turns on the stack.
  Object* move_pending_into(Object* object, size_t base) {
    KeyOrigin origin = object ? KeyOrigin::Computed : KeyOrigin::Literal;
    if (!object) object = Object::create(realm_.object_shape((pending_.size() - base) / 2));
    for (size_t index = base; index < pending_.size(); index += 2) {
      object->put_own(PropertyKey::from_bits(pending_[index].bits()), pending_[index + 1], Attributes::all(), origin);
    }
    pending_.resize(base);
    return object;
  }

  Completion<Value> parse_object(ParseRecord* record) {
    TRY(check_stack(realm_));
    cursor_++;
    if (accept_token('}')) return realm_.make_object();
    size_t base = pending_.size();
    Object* object = nullptr;
    do {
      if (peek_token() != '"') return fail("Expected double-quoted property name in JSON");
      PropertyKey key = PropertyKey::from_string(TRY(parse_string<true>()));
      if (!accept_token(':')) return fail("Expected ':' after property name in JSON");
      pending_.push_back(Value::from_bits(key.bits()));
      pending_.push_back(TRY(parse_member(record, key)));
      if (pending_.size() - base == 2 * most_pending) object = move_pending_into(object, base);
    } while (accept_token(','));
    if (!accept_token('}')) return fail("Expected ',' or '}' after property value in JSON");
    return move_pending_into(object, base);
  }

  Realm& realm_;
  String* text_;
  const Unit* begin_;
  const Unit* cursor_;
  const Unit* end_;
  RootedVector<Value> pending_;
  String* recent_keys_[64] = {};
  std::string digits_;
};

Completion<Value> revive(Realm& realm, Value reviver, Object* holder, PropertyKey key, ParseRecord* record);

Completion<> revive_members(Realm& realm, Value reviver, Object* object, ParseRecord* record) {
  KeyList keys(realm.heap);
  bool has_elements = TRY(is_array(realm, object));
  if (!has_elements) TRY(append_json_keys(realm, object, keys));
  uint64_t count = has_elements ? TRY(length_of_array_like(realm, object)) : keys.size();
  for (uint64_t index = 0; index < count; index++) {
    TRY(realm.vm.poll_interrupts());
    PropertyKey key = has_elements ? PropertyKey::from_integer(realm.vm, index) : keys[index];
    Value value = TRY(revive(realm, reviver, object, key, record ? record->child(key) : nullptr));
    TRY(value.is_undefined() ? delete_property(realm, object, key) : create_data_property(realm, object, key, value));
  }
  return {};
}

// https://tc39.es/ecma262/#sec-internalizejsonproperty
Completion<Value> revive(Realm& realm, Value reviver, Object* holder, PropertyKey key, ParseRecord* record) {
  TRY(check_stack(realm));
  Value value = TRY(get(realm, holder, key));
  if (record && !same_value(record->value, value)) record = nullptr;
  Object* context = realm.make_object();
  if (record && record->source) context->put_own(realm.names.source, record->source.get());
  if (value.is_object()) TRY(revive_members(realm, reviver, value.as_object(), record));
  return call(realm, reviver, holder, {key.to_value(realm.vm), value, context});
}

}  // namespace

Completion<Value> parse_json(Realm& realm, String* text, Value reviver) {
  ParseRecord* record = reviver.is_callable() ? realm.heap.make<ParseRecord>() : nullptr;
  Value value = TRY(text->visit([&](auto units) { return Parser(realm, text, units).parse(record); }));
  if (!record) return value;
  Object* root = realm.make_object();
  PropertyKey key = PropertyKey::from_string(realm.vm.empty_string);
  root->put_own(key, value);
  return revive(realm, reviver, root, key, record);
}

}  // namespace hunch
