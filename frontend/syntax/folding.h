// frontend/syntax/folding.h: arithmetic on number literals, done while parsing.
#pragma once

#include <optional>

#include "frontend/syntax/token.h"

namespace hunch::syntax {

std::optional<double> fold_unary(TokenType operation, double operand);
std::optional<double> fold_binary(TokenType operation, double left, double right);

}  // namespace hunch::syntax
