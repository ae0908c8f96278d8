// runtime/regexp/translation.h: a hot program as machine code, which a later folder makes on another thread.
#pragma once

#include <atomic>
#include <memory>

#include "runtime/regexp/matcher.h"

namespace hunch::regexp {

// One program, for subjects of one width.
struct Translation {
  static constexpr size_t most_instructions = 1000;

  std::shared_ptr<const Program> program;
  bool is_wide = false;
  std::shared_ptr<void> memory;      // The translator sets this,
  std::atomic<MachineSearch> entry;  // and then this. It stays null if there is no memory for code.
};

class Translator {
 public:
  virtual void translate(std::shared_ptr<Translation> translation) = 0;

  bool is_eager = false;  // For tests: a program is hot after a few matches.

 protected:
  ~Translator() = default;
};

// The steps that machine code leaves to C++, and shares with the matcher.

// For a character beyond Latin-1.
bool contains_wide(const CharacterClass& members, char32_t character);
// The position after the text of the group, or -1. Defined for both widths.
template <typename Unit>
int32_t consume_group(const Instruction& reference, const Unit* subject, int32_t length, const int32_t* registers,
                      int32_t position);
// Drops a lookaround's mark and the choices above it, and gives the new top. A negated one also undoes its captures.
Backtrack* drop_choices(Backtrack* mark, Backtrack* top, int32_t* registers, bool is_negated);

}  // namespace hunch::regexp
