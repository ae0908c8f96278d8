// reports/profile/account.h: divides all of a run's time among a few parts.
// Invariant: each sample is in one part, and the parts add up to the summary's `total_ms`.
#pragma once

#include "reports/text.h"

namespace hunch {

// clang-format off
#define HUNCH_RUN_PARTS(PART)                \
  PART(Optimized,   "optimized code")        \
  PART(Interpreter, "interpreter")           \
  PART(Builtins,    "builtins")              \
  PART(Patterns,    "regular expressions")   \
  PART(Jobs,        "promise jobs")          \
  PART(Collector,   "collector")             \
  PART(Loading,     "loading")               \
  PART(Compiler,    "compiler")              \
  PART(Host,        "host")
// clang-format on

enum class RunPart : uint8_t {
#define HUNCH_ENUMERATOR(enumerator, name) enumerator,
  HUNCH_RUN_PARTS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};
const char* name_of(RunPart part);

// Empty for the recorder's own time.
std::optional<RunPart> part_of(const Recording& recording, const Recording::Sample& sample);

struct Account {
  struct Entry {
    RunPart part;
    double ms;
  };
  double total_ms = 0;
  std::vector<Entry> parts;  // The largest first, and none that is empty.
  double awaited_ms = 0;     // The part of the compiler's that no sample saw, as the program waited for its threads.
  // These are beside the total.
  double compile_threads_ms = 0;
  double recorder_ms = 0;
  uint64_t allocated_bytes = 0;
};
Account account_for(const Recording& recording);

// A few lines. Nothing if the log has no times.
void write_account(Text& text, const Account& account);

}  // namespace hunch
