// deopt/effort.h: how much time the optimizing tier spends on a function.
#pragma once

#include <cstdint>

namespace hunch {

enum class Effort : uint8_t { Quick, Thorough };
constexpr const char* name_of(Effort effort) { return effort == Effort::Quick ? "quick" : "thorough"; }

}  // namespace hunch
