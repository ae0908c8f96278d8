#include "runtime/intl/segmentation.h"

#include "runtime/intl/locales.h"

namespace hunch::intl {
namespace {

constexpr uint32_t usual_piece_length = 1 << 14;
// No rule, and no choice among a dictionary's words, looks further ahead than this in real text.
constexpr uint32_t lookahead = 1 << 10;

}  // namespace

Completion<Shared<Breaker>> Breaker::of(Realm& realm, const std::string& locale, std::string_view granularity) {
  auto make = [&](Breaker& breaker, UErrorCode& status) {
    auto* create = icu::BreakIterator::createCharacterInstance;
    if (granularity == "word") create = icu::BreakIterator::createWordInstance;
    if (granularity == "sentence") create = icu::BreakIterator::createSentenceInstance;
    breaker.of_icu.reset(create(to_icu_locale(locale), status));
  };
  return find_or_make<Breaker>(realm, locale + ' ' + std::string(granularity), make);
}

Completion<> Segmentation::read_piece(Realm& realm, String* input, uint32_t start, uint32_t length) {
  TRY(realm.vm.poll_interrupts());
  TRY(require_memory(realm.vm, (sizeof(char16_t) + sizeof(Boundary)) * length));
  std::u16string units = input->substring(start, start + length)->to_utf16();
  icu::UnicodeString text(false, units.data(), length);
  bool reaches_end = start + length == input->length();
  uint32_t last_certain = reaches_end ? length : length - lookahead;

  icu::BreakIterator& iterator = *breaker_->of_icu;
  iterator.setText(text);
  boundaries_ = {{start, false}};
  for (int32_t next = iterator.next(); next != icu::BreakIterator::DONE; next = iterator.next()) {
    auto offset = static_cast<uint32_t>(next);
    if (offset > last_certain) break;
    boundaries_.push_back({start + offset, iterator.getRuleStatus() >= UBRK_WORD_NONE_LIMIT});
    // A piece that had to grow for one long segment ends with it.
    if (length > usual_piece_length) break;
  }
  charge_.emplace(realm.heap, sizeof(Boundary) * boundaries_.capacity());
  return {};
}

Completion<> Segmentation::add_piece(Realm& realm, String* input) {
  uint32_t start = start_of_piece(pieces_.size());
  for (uint32_t wanted = usual_piece_length;; wanted *= 2) {
    uint32_t length = std::min(wanted, input->length() - start);
    TRY(read_piece(realm, input, start, length));
    if (boundaries_.size() == 1) continue;
    pieces_.push_back({boundaries_.back().position, length});
    return {};
  }
}

Completion<Segment> Segmentation::find(Realm& realm, String* input, uint32_t index) {
  while (start_of_piece(pieces_.size()) <= index) TRY(add_piece(realm, input));
  if (index < boundaries_.front().position || index >= boundaries_.back().position) {
    auto piece = std::ranges::upper_bound(pieces_, index, {}, &Piece::end);
    TRY(read_piece(realm, input, start_of_piece(piece - pieces_.begin()), piece->length_read));
  }
  auto end = std::ranges::upper_bound(boundaries_, index, {}, &Boundary::position);
  return Segment{end[-1].position, end->position, end->ends_word};
}

}  // namespace hunch::intl
