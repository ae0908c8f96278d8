// runtime/work_kind.h: the kinds of work whose amount a program's data decides, with their names in the log.
#pragma once

#include <cstdint>

// clang-format off
#define HUNCH_WORK_KINDS(KIND)                                                                          \
  /* The size of each of these is a number of elements or characters. */                                \
  KIND(Loop,            "loop")              /* In optimized code. */                                   \
  KIND(Search,          "search")            /* Also a loop that changes nothing but its index. */      \
  KIND(Copy,            "copy")                                                                         \
  KIND(Move,            "move")              /* Within an array, to open or close a gap. */             \
  KIND(ListKeys,        "list-keys")                                                                    \
  KIND(Shift,           "shift")             /* The array's length, although nothing is moved. */       \
  KIND(ReadGrowingText, "read-growing-text") /* The string's length, although only its end is copied. */\
  /* These have the size 1. */                                                                          \
  KIND(MakeError,       "make-error")                                                                   \
  KIND(MakePattern,     "make-pattern")      /* By the RegExp constructor. */                           \
  KIND(AwaitReady,      "await-ready")       /* A plain value, or a promise that has settled. */        \
  KIND(AwaitPending,    "await-pending")
// clang-format on

namespace hunch {

enum class Work : uint8_t {
#define HUNCH_ENUMERATOR(enumerator, name) enumerator,
  HUNCH_WORK_KINDS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

#define HUNCH_NAME(enumerator, name) name,
inline constexpr const char* work_names[] = {HUNCH_WORK_KINDS(HUNCH_NAME)};
#undef HUNCH_NAME

// Work on fewer elements is not reported.
inline constexpr int64_t fewest_reported_elements = 48;

}  // namespace hunch
