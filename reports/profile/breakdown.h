// reports/profile/breakdown.h: a run's time or bytes as a table, with one row for each function, line or builtin.
// Invariant: the rows' own amounts add up to the whole, as what fits no row of that sort gets a row too.
#pragma once

#include "reports/selection.h"

namespace hunch {

enum class ProfileView : uint8_t { Function, Line, Builtin, Allocation };
inline constexpr const char* profile_view_names[] = {"function", "line", "builtin", "allocation"};

struct ProfileRow {
  enum class Sort : uint8_t { Function, Line, Builtin, Pattern, Engine, Allocation };
  struct Caller {
    Location at;
    double amount = 0;
  };

  Sort sort{};
  std::string name;  // Of an allocation: its shape.
  Location at;
  std::string builtin;  // Through which an allocation was made.
  // In milliseconds, or for allocations in bytes.
  double own = 0;
  double total = 0;     // With all that it called.
  double survived = 0;  // Of `judged`, which is the part of the bytes whose fate is known.
  double judged = 0;
  std::vector<Caller> callers;  // Their shares of `total`, the largest first.
  const event::Profile::Pattern* pattern = nullptr;
};
const char* name_of(ProfileRow::Sort sort);

struct Breakdown {
  ProfileView view{};
  double whole = 0;
  std::vector<ProfileRow> rows;  // The largest own amount first.
};

// With a selection, the whole is what ran in those functions and in all that they called.
Breakdown break_down(const Recording& recording, ProfileView view, const Selection& selection);

}  // namespace hunch
