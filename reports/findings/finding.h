// reports/findings/finding.h: one root cause of lost time, and the search for them all.
#pragma once

#include "reports/selection.h"

// clang-format off
#define HUNCH_FINDING_KINDS(KIND)                   \
  KIND(ShapeOrder,          "shape-order")          \
  KIND(MegamorphicProperty, "megamorphic-property") \
  KIND(MegamorphicCall,     "megamorphic-call")     \
  KIND(DictionaryObject,    "dictionary-object")    \
  KIND(PrototypeChanged,    "prototype-changed")    \
  KIND(FieldTypeChanged,    "field-type-changed")   \
  KIND(ElementsChanged,     "elements-changed")     \
  KIND(IntOverflow,         "int-overflow")         \
  KIND(RepeatedDeopt,       "repeated-deopt")       \
  KIND(NotOptimized,        "not-optimized")        \
  KIND(NotInlined,          "not-inlined")
// clang-format on

namespace hunch {

enum class FindingKind : uint8_t {
#define HUNCH_ENUMERATOR(enumerator, name) enumerator,
  HUNCH_FINDING_KINDS(HUNCH_ENUMERATOR)
#undef HUNCH_ENUMERATOR
};

#define HUNCH_NAME(enumerator, name) name,
inline constexpr const char* finding_kind_names[] = {HUNCH_FINDING_KINDS(HUNCH_NAME)};
#undef HUNCH_NAME
constexpr const char* name_of(FindingKind kind) { return finding_kind_names[raw(kind)]; }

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
