// runtime/intl/segmentation.h: where a string's graphemes, words or sentences end.
// ICU cannot be interrupted, so it is shown one piece of the string at a time.
// Invariant: a piece starts at a boundary, and ICU sees some text past its end.
#pragma once

#include <unicode/brkiter.h>

#include "runtime/intl/cache.h"

namespace hunch::intl {

struct Breaker {
  static constexpr size_t bytes = 4 << 10;
  static Completion<Shared<Breaker>> of(Realm& realm, const std::string& locale, std::string_view granularity);

  std::unique_ptr<icu::BreakIterator> of_icu;
};

struct Segment {
  uint32_t start = 0;
  uint32_t end = 0;
  bool is_word = false;
};

// Only a cell may own one.
class Segmentation {
 public:
  explicit Segmentation(Shared<Breaker> breaker) : breaker_(std::move(breaker)) {}

  // `input` is the same in every call, and `index` lies inside it.
  Completion<Segment> find(Realm& realm, String* input, uint32_t index);

 private:
  Completion<> add_piece(Realm& realm, String* input);
  Completion<> read_piece(Realm& realm, String* input, uint32_t start, uint32_t length);
  uint32_t start_of_piece(size_t number) const { return number == 0 ? 0 : pieces_[number - 1].end; }

  struct Piece {
    uint32_t end;
    uint32_t length_read;
  };
  struct Boundary {
    uint32_t position;
    bool ends_word;
  };

  Shared<Breaker> breaker_;
  std::vector<Piece> pieces_;  // As far as they have been found.
  // Those of one piece, from its start to its end.
  std::vector<Boundary> boundaries_;
  std::optional<MemoryCharge> charge_;
};

}  // namespace hunch::intl
