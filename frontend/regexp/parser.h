// frontend/regexp/parser.h: checks or parses the pattern of a regular expression.
// `stack_limit` is the lowest address that the native stack may reach; a pattern nested too deeply is an error.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "frontend/regexp/flags.h"

namespace hunch {

// The whole message of the SyntaxError, if there is one. Loads no Unicode sets.
std::optional<std::string> check_regexp_syntax(std::u16string_view pattern, std::u16string_view flags,
                                               uintptr_t stack_limit);

namespace regexp {

struct Tree;

struct SyntaxError {
  const char* reason;
  std::string message(std::u16string_view pattern, Flags flags) const;
};

// Told, again and again, about how many bytes the tree has taken so far. If it answers false, parsing fails.
using MayGoOn = std::function<bool(size_t bytes)>;

std::variant<Tree, SyntaxError> parse(std::u16string_view pattern, Flags flags, uintptr_t stack_limit,
                                      const MayGoOn& may_go_on = {});

}  // namespace regexp
}  // namespace hunch
