#include "runtime/objects/intern_table.h"

#include <bit>
#include <optional>

#include "runtime/objects/string_hash.h"
#include "runtime/vm.h"

namespace hunch {

static std::optional<uint32_t> parse_index(String* string) {
  constexpr uint32_t longest_index = 10;
  uint32_t length = string->length();
  if (length == 0 || length > longest_index || (length > 1 && string->at(0) == '0')) return {};
  uint64_t value = 0;
  for (uint32_t i = 0; i < length; i++) {
    uint32_t digit = string->at(i) - '0';
    if (digit > 9) return {};
    value = value * 10 + digit;
  }
  return value <= PropertyKey::max_index ? std::optional<uint32_t>(value) : std::nullopt;
}

template <class Character>
String* InternTable::find(std::span<const Character> characters, uint32_t hash) const {
  size_t mask = entries_.size() - 1;
  for (size_t i = hash & mask; String* string = entries_[i].string; i = (i + 1) & mask) {
    if (entries_[i].hash != hash || string->length() != characters.size()) continue;
    if (string->visit([characters](auto theirs) { return same_characters(characters, theirs); })) return string;
  }
  return nullptr;
}

String* InternTable::intern(String* string) {
  if (string->is_interned()) return string;
  bool is_indirect = string->flags_ & (String::slice | String::rope);
  if (string->flags_ & String::slice && string->base_->is_interned() && string->base_->length() == string->length()) {
    return string->base_;
  }
  uint32_t hash = string->hash();
  String* interned = string->visit([&](auto characters) {
    if (String* found = find(characters, hash)) return found;
    // A slice would keep alive all that it was cut from.
    return add(is_indirect ? String::create(string->vm(), characters) : string);
  });
  if (is_indirect && interned->is_wide() == string->is_wide()) {
    // Now a slice of all of the interned string, it finds that at once next time.
    string->base_ = interned;
    string->characters_ = interned->characters_;
    string->write_barrier();
  }
  return interned;
}

String* InternTable::intern(Vm& vm, std::span<const Latin1> characters) {
  String* found = find(characters, hash_characters(characters));
  return found ? found : add(String::create(vm, characters));
}

String* InternTable::intern(Vm& vm, std::span<const char16_t> characters) {
  String* found = find(characters, hash_characters(characters));
  return found ? found : add(String::create(vm, characters));
}

String* InternTable::add(String* string) {
  string->flags_ |= String::interned | (parse_index(string) ? String::index : 0);
  string->heap().tenure(string);
  if (++count_ * 2 > entries_.size()) rebuild(entries_.size() * 2);
  insert({string, string->hash()});
  return string;
}

void InternTable::insert(Entry entry) {
  size_t mask = entries_.size() - 1;
  size_t i = entry.hash & mask;
  while (entries_[i].string) i = (i + 1) & mask;
  entries_[i] = entry;
}

void InternTable::rebuild(size_t capacity) {
  std::vector<Entry> previous(capacity);
  previous.swap(entries_);
  for (Entry entry : previous) {
    if (entry.string) insert(entry);
  }
}

// In place, so that only the entries behind a dead one move. It starts where no run of entries is cut in two.
void InternTable::prune() {
  size_t mask = entries_.size() - 1;
  size_t start = std::ranges::find(entries_, nullptr, &Entry::string) - entries_.begin();
  bool has_gap_in_run = false;
  for (size_t step = 1; step < entries_.size(); step++) {
    Entry& entry = entries_[(start + step) & mask];
    if (!entry.string) {
      has_gap_in_run = false;
    } else if (!entry.string->is_marked()) {
      entry = {};
      count_--;
      has_gap_in_run = true;
    } else if (has_gap_in_run) {
      Entry moved = entry;
      entry = {};
      insert(moved);
    }
  }
  size_t ample_capacity = std::bit_ceil(count_ * 4 + 4096);
  if (entries_.size() > ample_capacity) rebuild(ample_capacity);
}

PropertyKey PropertyKey::intern(String* string) {
  if (std::optional<uint32_t> index = parse_index(string)) return from_index(*index);
  return from_bits(reinterpret_cast<uintptr_t>(string->vm().interned.intern(string)));
}

PropertyKey PropertyKey::from_integer(Vm& vm, uint64_t integer) {
  return integer <= max_index ? from_index(static_cast<uint32_t>(integer)) : from_utf8(vm, std::to_string(integer));
}

PropertyKey PropertyKey::from_utf8(Vm& vm, std::string_view text) {
  char all_bits = 0;
  for (char byte : text) all_bits |= byte;
  if (all_bits & 0x80) return from_string(String::from_utf8(vm, text));
  return from_string(vm.interned.intern(vm, std::span(reinterpret_cast<const Latin1*>(text.data()), text.size())));
}

Value PropertyKey::to_value(Vm& vm) const {
  return is_index() ? String::from_utf8(vm, std::to_string(as_index())) : as_cell();
}

std::string PropertyKey::to_utf8() const {
  if (is_index()) return std::to_string(as_index());
  if (is_string()) return as_string()->to_utf8();
  String* description = as_symbol()->description();
  std::string text = description ? description->to_utf8() : "";
  return is_private() ? text : "Symbol(" + text + ")";
}

void PropertyKey::trace(Tracer& tracer) const {
  if (!is_index()) tracer.visit(as_cell());
}

}  // namespace hunch
