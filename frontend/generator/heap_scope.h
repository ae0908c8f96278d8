// frontend/generator/heap_scope.h: the layout of a scope that exists at run time, kept for the code compiled later.
// Invariant: the chain of HeapScopes matches the chain of run-time scopes, link for link.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "frontend/bytecode/function_code.h"
#include "frontend/syntax/scopes.h"

namespace hunch::syntax {

struct HeapScope {
  struct Entry {
    const Atom* name;
    VariableFacts facts;
  };

  std::shared_ptr<const HeapScope> parent;
  std::shared_ptr<const SourceUnit> unit;  // Owns the names.
  uint32_t position_in_parent = 0;         // The earliest place in the parent's source from which this can run.
  std::vector<Entry> entries;
  std::optional<uint32_t> object_index;  // Of the `with` object, or of the object for variables that eval declares.
  bool is_with = false;
  bool holds_only_parameters = false;
  bool is_within_dynamic_scope = false;  // This or an ancestor has an object.

  void build_index();
  // Compares text, because eval code may have atoms of its own.
  std::optional<uint32_t> find(const Atom& name) const;

 private:
  std::vector<uint32_t> buckets_;  // Entry numbers, counting from 1. Empty if there are few entries.
};

}  // namespace hunch::syntax

namespace hunch {

struct ReparseData {
  std::shared_ptr<syntax::SourceUnit> unit;
  std::shared_ptr<const syntax::HeapScope> outer;
  uint32_t position_in_outer = 0;
  const syntax::FunctionSummary* summary = nullptr;  // Null for a default constructor and for a call of `eval`.
  syntax::Permissions permissions;                   // Only for a call of `eval`.
  bool class_has_fields = false;                     // In a constructor, and in its arrow functions and evals.
  const syntax::Atom* class_name = nullptr;          // Only for a method.
  std::shared_ptr<const FunctionCode> code;          // If it could not wait for the first call.
  bool is_shared = false;                            // Several engines use this, so each takes a copy of `code`.
};

}  // namespace hunch
