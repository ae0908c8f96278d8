// frontend/typescript/types.h: finds where a type ends.
// Each function returns whether the tokens had its form. If not, the current token is the one that did not fit. None
// has another effect, so a caller can try one and seek back.
#pragma once

#include <unordered_map>

#include "frontend/typescript/tokens.h"

namespace hunch::typescript {

class Types {
 public:
  explicit Types(Tokens& tokens) : tokens_(tokens) {}

  bool type() { return type(Conditional::Allowed); }
  // Also `x is T` and `asserts x`.
  bool return_type();
  bool type_list();
  // `<A, B>`
  bool arguments();
  // `<const A extends B = C>`
  bool parameters();
  // `{a: A; b(): B}`
  bool object();
  // `[key: K]: V`, or another member of an object type.
  bool member();

  // Throws the error for the last form that did not fit.
  [[noreturn]] void fail() const;

 private:
  // After the `extends` of a conditional type, another `extends` belongs to the outer one.
  enum class Conditional : bool { Forbidden, Allowed };

  bool type(Conditional conditional);
  bool starts_function();
  bool function();
  bool union_or_intersection(Conditional conditional);
  bool operand(Conditional conditional);
  bool primary();
  bool reference();
  bool import_type();
  bool template_literal();
  bool tuple();
  bool bracketed_key();
  bool function_parameters();
  bool binding();
  bool property_name();
  template <class Item>
  bool list_until(TokenType closer, Item item);

  Tokens& tokens_;
  // By the position of a `<` inside other type arguments, where its own end, or 0 if there are none. Without this,
  // `a < b < c < ...` would be read once for each `<`.
  std::unordered_map<uint32_t, uint32_t> ends_of_arguments_;
  int depth_of_arguments_ = 0;
  std::optional<uint32_t> too_deep_at_;
};

}  // namespace hunch::typescript
