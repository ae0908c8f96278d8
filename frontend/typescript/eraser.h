// frontend/typescript/eraser.h: reads TypeScript once, without building a tree, and erases each type that it meets.
//
// It follows JavaScript's grammar only as far as finding the types needs. A pattern is read as a literal, and an arrow
// function's parameters as expressions, which may have annotations. The real parser finds the remaining errors.
// Invariant: only a type is ever read on trial, so nothing that was erased has to be put back.
#pragma once

#include "frontend/typescript/output.h"
#include "frontend/typescript/types.h"

namespace hunch::typescript {

// Thrown for syntax that has an effect at run time.
struct Unsupported {
  std::string message;
  uint32_t position;
};

// Where an expression stands.
struct Context {
  bool allows_in = true;
  bool awaits_colon = false;  // After `?` or `case`.
};

class Eraser {
 public:
  Eraser(Tokens& tokens, Output& output) : tokens_(tokens), output_(output), types_(tokens) {}

  void program();

 private:
  // What a statement is at run time, and a member of a class.
  enum class Effect : bool { None, Code };
  enum class Member : uint8_t { Nothing, Field, Other };
  // What has been read of an expression that might have been an arrow function.
  enum class Start : uint8_t { Nothing, Operand, WholeArrow };

  // statements.cpp
  Effect listed_statement();
  void nested_statement();
  Effect statement();
  void code_statement();
  void block();
  void parenthesized_head();
  void if_statement();
  void for_statement();
  void switch_statement();
  void try_statement();
  bool at_variables();
  void variables(Context context);
  void end_statement();
  bool could_continue_expression() const;

  // declarations.cpp
  std::optional<Effect> declaration();
  bool at_ambient_declaration();
  void type_alias();
  void interface();
  void enumeration(uint32_t start);
  void name_space();
  Effect import_declaration();
  Effect export_declaration();
  Effect export_default();
  void specifiers();
  void module_source();

  // functions.cpp
  struct Modifiers;
  Effect function();
  Effect signature_and_body();
  void parameters();
  void class_definition();
  Modifiers member_modifiers();
  Member class_member();
  void field(const Token& name);

  // expressions.cpp
  void expression(Context context = {});
  void assignment(Context context = {});
  bool at_optional_mark();
  Start arrow_or_start(Context context);
  Start generic_arrow(Context context, bool must_stay_on_line);
  Start parenthesized_or_arrow(Context context);
  bool typed_arrow(Context context);
  void arrow_body(Context context);
  std::optional<uint32_t> parenthesized_list();
  void binary_operations(Context context);
  [[noreturn]] void refuse_assertion(uint32_t position) const;
  void unary();
  void suffixes();
  bool type_arguments_in_expression();
  void primary();
  void array_literal();
  void object_literal();
  void object_member();
  void template_literal();
  void property_name();

  // These erase what they read, if it is there.
  void erase_token();
  void annotation();
  void type_parameters();

  void erase_from(uint32_t start);
  void require(bool fits) const;
  [[noreturn]] void refuse(uint32_t position, std::string_view what, std::string_view advice) const;

  Tokens& tokens_;
  Output& output_;
  Types types_;
  bool is_ambient_ = false;  // Inside a declaration that will be erased whole.
  bool is_in_namespace_ = false;
  // Where the bodies end that were read to settle what a `:` before their arrow means, by the position of the arrow.
  std::unordered_map<uint32_t, uint32_t> ends_of_bodies_;
  uint32_t end_of_restricted_word_ = 0;  // Of the last `return`, `throw` or `yield`, which a line break would cut off.
};

inline void Eraser::erase_from(uint32_t start) {
  if (!is_ambient_) output_.erase(start, tokens_.previous_end());
}

inline void Eraser::require(bool fits) const {
  if (!fits) types_.fail();
}

inline void Eraser::erase_token() {
  uint32_t start = tokens_.start();
  tokens_.advance();
  erase_from(start);
}

inline void Eraser::annotation() {
  uint32_t start = tokens_.start();
  if (!tokens_.accept(TokenType::Colon)) return;
  require(types_.return_type());
  erase_from(start);
}

inline void Eraser::type_parameters() {
  uint32_t start = tokens_.start();
  if (!tokens_.at(TokenType::Less)) return;
  require(types_.parameters());
  erase_from(start);
}

inline void Eraser::refuse(uint32_t position, std::string_view what, std::string_view advice) const {
  std::string message = "TypeScript " + std::string(what) + " is not supported in strip-only mode: ";
  throw Unsupported{message + std::string(advice), position};
}

}  // namespace hunch::typescript
