// frontend/syntax/summary.h: what outlives the first parse of a source.
// Invariant: a function's summary tells its parent all that the parent would learn by parsing it.
#pragma once

#include <memory>
#include <span>

#include "frontend/source.h"
#include "frontend/syntax/arena.h"
#include "frontend/syntax/atoms.h"
#include "frontend/syntax/lexer.h"

namespace hunch::syntax {

enum class FunctionSyntax : uint8_t {
  Script,
  Eval,
  Module,
  Declaration,
  Expression,
  Arrow,
  Method,
  Getter,
  Setter,
  BaseConstructor,
  DerivedConstructor,
  StaticBlock,
  FieldInitializer,
};

// What a function's surroundings permit. Arrow functions and direct eval inherit it.
struct Permissions {
  bool is_strict = false;
  bool has_undefined_this = false;  // At the top level of a module.
  bool allows_super_property = false;
  bool allows_super_call = false;
  bool allows_new_target = false;
  bool forbids_arguments = false;
};

struct FunctionHead {
  FunctionSyntax syntax = FunctionSyntax::Expression;
  bool is_async = false;
  bool is_generator = false;
  bool allows_in = true;  // In an arrow function's expression body.
  uint32_t start = 0;
  Atom* name = nullptr;
};

// A name that a function uses and does not declare.
struct FreeName {
  Atom* name = nullptr;
  uint32_t position = 0;  // Of the first use.
  bool is_written = false;
};

struct FunctionSummary {
  FunctionHead head;
  Permissions permissions;
  bool contains_eval = false;
  bool uses_home_object = false;
  uint16_t length = 0;
  uint32_t parameters_start = 0;
  uint32_t end = 0;
  std::span<const FreeName> free_names;
  std::span<const FunctionSummary* const> children;  // In source order.
};

// Shared by every function of one source.
struct SourceUnit {
  std::shared_ptr<const Source> source;
  std::shared_ptr<const Source> referrer;
  Goal goal = Goal::Script;
  std::shared_ptr<AtomTable> atoms;
  Arena summaries;
};

}  // namespace hunch::syntax
