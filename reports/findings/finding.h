// reports/findings/finding.h: one root cause of lost time, and the search for them all.
#pragma once

#include "reports/selection.h"

// clang-format off
#define HUNCH_FINDING_KINDS(KIND)                                                                                    \
  KIND(ShapeOrder,          "shape-order",          Jit,  "The same properties were added in different orders")      \
  KIND(MegamorphicProperty, "megamorphic-property", Jit,  "Too many shapes or names meet at one access")             \
  KIND(MegamorphicCall,     "megamorphic-call",     Jit,  "Too many targets meet at one call")                       \
  KIND(DictionaryObject,    "dictionary-object",    Jit,  "An object lost its shape")                                \
  KIND(PrototypeChanged,    "prototype-changed",    Jit,  "A prototype changed in hot code, or under it")            \
  KIND(FieldTypeChanged,    "field-type-changed",   Jit,  "A field has a wider type than its values need")           \
  KIND(ElementsChanged,     "elements-changed",     Jit,  "An array took a wider type, or holes")                    \
  KIND(IntOverflow,         "int-overflow",         Jit,  "Integer arithmetic left 32 bits")                         \
  KIND(RepeatedDeopt,       "repeated-deopt",       Jit,  "A function kept losing its optimized code")               \
  KIND(NotOptimized,        "not-optimized",        Jit,  "A hot function could not be optimized")                   \
  KIND(NotInlined,          "not-inlined",          Jit,  "A hot call was not inlined")                              \
  KIND(OutOfBounds,         "out-of-bounds",        Jit,  "An array is read outside its bounds")                     \
  KIND(ExoticObject,        "exotic-object",        Jit,  "Hot code goes through a Proxy or a mapped arguments object") \
  KIND(RepeatedScan,        "repeated-scan",        Work, "A loop scans the same or growing data again and again")   \
  KIND(RepeatedCopy,        "repeated-copy",        Work, "A loop copies the same or growing data again and again")  \
  KIND(RegexpBacktracking,  "regexp-backtracking",  Work, "A regular expression takes many steps for each character") \
  KIND(RegexpRebuilt,       "regexp-rebuilt",       Work, "A regular expression is made again on each call")         \
  KIND(FrequentExceptions,  "frequent-exceptions",  Work, "Exceptions serve as control flow")                        \
  KIND(NeedlessAwait,       "needless-await",       Work, "Hot code awaits values that are ready")                   \
  KIND(Temporaries,         "temporaries",          Work, "A function allocates much that is garbage at once")       \
  KIND(BuiltinReplaced,     "builtin-replaced",     Work, "A replaced builtin slows the code that uses it")          \
  KIND(SlowInV8,            "slow-in-v8",           Work, "Code that is cheap in Hunch takes quadratic time in V8")
// clang-format on

namespace hunch {

enum class FindingKind : uint8_t {
#define HUNCH_ENUMERATOR(enumerator, ...) enumerator,
  HUNCH_FINDING_KINDS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

#define HUNCH_NAME(enumerator, name, ...) name,
inline constexpr const char* finding_kind_names[] = {HUNCH_FINDING_KINDS(HUNCH_NAME)};
#undef HUNCH_NAME
constexpr const char* name_of(FindingKind kind) { return finding_kind_names[raw(kind)]; }
const char* describe(FindingKind kind);
// Otherwise it is about how the optimizer fares with the work.
bool is_about_work(FindingKind kind);

struct Finding {
  // A line of evidence, such as `cause  boxes.js:3:3  delete result.scratch`.
  struct Note {
    std::string title;
    Location at;
    std::string text;
  };

  void add_site(const Location& at);
  void add_cause(const Location& at);
  double estimated_ms() const { return running_ms + recovery_ms; }

  FindingKind kind{};
  std::string message;  // What goes wrong at the first site.
  std::string fix;
  std::vector<Location> sites;  // Never empty. The costliest first.
  std::vector<Location> causes;
  std::vector<Note> notes;
  std::vector<ShapeNumber> shapes;  // Those that conflict, for drawing.

  double running_ms = 0;    // Lost a little at a time, for as long as the code runs.
  double recovery_ms = 0;   // Lost once: in the interpreter after an exit, and in compiling again.
  double compiling_ms = 0;  // The part of that in which the program waited for the compiler, as with --deterministic.
  uint64_t weight = 0;      // Ranks findings of equal cost, and all of them if there are no samples.
  bool is_worth_fixing = true;
  bool widens_integers = false;  // Its cause stored a double among integers, which an overflow may explain.
  bool matters = false;          // Shown without `--all`.
};

// Every finding, the costliest first.
std::vector<Finding> diagnose(const Recording& recording);
bool concerns(const Finding& finding, const Selection& selection);

}  // namespace hunch
